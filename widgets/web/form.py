"""A calculator as a prerendered form: the answer, the controls, the buttons, then the working."""

import json
from collections.abc import Callable

import htpy as h
from markupsafe import Markup

from rulespkg.games import GAMES, PATHFINDER, layer
from widgets.chapter import LiveCalculator
from widgets.framework.calculator import Calculator
from widgets.views.answer import buttons_html, details_html, head_html
from widgets.views.fields import TABLE_RULES
from widgets.web.controls import controls_html


def form_html(live: LiveCalculator, link: Callable[[str], str], uid: str) -> Markup:
    """`link` gives an anchor's address, and `uid` is unique on the page. The page's scripts bring the form to life."""
    calculator, result = live.calculator, live.opening()
    parts = controls_html(result, uid, result.answer.hidden if result.answer else ())
    setup: dict[str, object] = {"presets": dict(live.inputs), "always": live.always, "remember": calculator.remember}
    setup |= {"shared": calculator.shared, "opening": calculator.opening}
    return Markup(
        h.form(
            ".rb-form",
            id=uid,
            data_calculator=calculator.id,
            data_setup=json.dumps(setup, ensure_ascii=False),
            data_sets_table=calculator.id == TABLE_RULES,
            data_prints=calculator.prints,
            data_scene=calculator.scene,
            aria_labelledby=f"{uid}--title",
            autocomplete="off",
            method="dialog",  # submitting never leaves the page, even with no scripts
            novalidate=True,
        )[
            h.div(".rb-form-top")[
                h.p(".rb-form-title", id=f"{uid}--title")[calculator.title],
                h.p(".rb-status", data_part="status", role="status"),
            ],
            h.div(data_part="head", aria_live="polite", aria_atomic="true")[head_html(result, link)],
            h.noscript[h.p(".rb-notice")["This is a worked example. Turn on JavaScript to change it."]],
            h.div(data_part="controls")[parts["controls"]],
            h.div(data_part="buttons")[buttons_html(result)],
            h.div(data_part="more")[parts["more"]],
            h.div(".rb-tools")[_tools(calculator, live.edition.game, link)],
            h.div(data_part="notices", role="status"),
            h.div(data_part="details")[details_html(result, link)],
        ]
    )


def _tools(calculator: Calculator, played: str, link: Callable[[str], str]) -> list[h.Element]:
    def tool(name: str, words: str, hidden: bool = False, game: str | None = None) -> h.Element:
        return h.button(type="button", data_tool=name, data_game=game, hidden=hidden)[words]

    if calculator.id == TABLE_RULES:
        others = (id for id in GAMES if id not in (PATHFINDER, played) and link(f"learn-{id}"))
        return [
            tool("table-link", "Copy a link for your players"),
            *(tool("table-link", f"Copy a link for {layer(id).title} players", game=id) for id in others),
            tool("edition", "Export as an edition file"),
            tool("table-reset", "Back to the book’s rules"),
        ]
    return [
        *(h.button(type="button", data_shelf=kind)[f"Use a {kind}…"] for kind in _kinds_that_fill(calculator)),
        *([tool("print", "Print")] if calculator.prints else []),
        tool("link", "Copy link"),
        tool("reset", "Reset"),
        tool("adopt", "Use these rules everywhere", hidden=True),
    ]


def _kinds_that_fill(calculator: Calculator) -> list[str]:
    """The kinds of creature whose numbers fit its plain fields. A paste box has a button of its own."""
    plain = (field for field in calculator.inputs if field.control != "paste")
    return sorted({field.look["saved"] for field in plain if "saved" in field.look})
