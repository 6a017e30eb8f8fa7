"""What the worker does for the page. Requests and replies are JSON, and js/form.js is the other end."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from widgets.calculators import find
from widgets.framework.calculator import Calculator
from widgets.framework.inputs import InputError
from widgets.framework.running import Result, press, rules_choices, run
from widgets.views.answer import buttons_html, details_html, head_html
from widgets.views.fields import TABLE_RULES
from widgets.web.controls import controls_html


class Answerer:
    def __init__(self, anchors: Mapping[str, str], root: str) -> None:
        self._link: Callable[[str], str] = lambda anchor: f"{root}{anchors.get(anchor, '')}#{anchor}"
        self._latest: Result

    def reply(self, method: str, arguments: str) -> str:
        return json.dumps(getattr(self, method)(**json.loads(arguments)), ensure_ascii=False)

    def answer(
        self,
        id: str,
        uid: str,
        presets: Mapping[str, str],
        always: Sequence[str],
        table: Mapping[str, str],
        own: Mapping[str, str],
        events: Sequence[Mapping[str, Any]],
        hidden: Sequence[str],
    ) -> dict[str, Any]:
        """Play the reader's `events` in order. Their `own` inputs outrank the `table`'s rules, and those the `presets`.

        `hidden` is what the last answer hid: it stays so while a half-typed input leaves no answer.
        """
        calculator, kept_on = find(id), tuple(always)
        given, edits = {**presets, **_following(calculator, table)}, dict(own)
        result: Result | None = None
        refused: tuple[InputError, ...] = ()
        for event in events:
            if "press" not in event:
                edits |= event["set"]
                result = None
                continue
            before = result._replace(errors=()) if result and result.answer else None
            before = before or run(calculator, given | edits, kept_on)
            result = press(before, event["press"] or _main_button(before), kept_on)
            edits |= {name: text for name, text in result.typed.items() if text != before.typed.get(name)}
            refused = result.errors or refused
        result = result or run(calculator, given | edits, kept_on)
        self._latest = result = result._replace(errors=result.errors or refused)
        hidden = list(result.answer.hidden if result.answer else hidden)
        return {
            "own": edits,
            "hidden": hidden,
            "answered": result.answer is not None,
            "parts": {
                "head": head_html(result, self._link),
                **controls_html(result, kept_on, uid, hidden),
                "buttons": buttons_html(result),
            },
        }

    def details(self) -> str:
        """The working and the charts of the latest answer. They take longer, so the headline does not wait for them."""
        return details_html(self._latest, self._link)

    def prepare(self, id: str) -> None:
        """Import a calculator before the reader reaches it."""
        find(id)

    def ready_made(self, kind: str) -> dict[str, str]:
        from widgets.calculators.shared.ready_made import ready_made

        return dict(ready_made()[kind])

    def inputs_from(self, text: str, id: str, kind: str) -> dict[str, object]:
        """A creature's numbers for a calculator's plain fields, or why there are none."""
        from widgets.calculators.shared.autofill import inputs_from

        try:
            return {"inputs": inputs_from(text, find(id), kind)}
        except ValueError as error:
            return {"problem": str(error)}

    def edition_file(self, table: Mapping[str, str]) -> dict[str, object]:
        calculator = find(TABLE_RULES)
        result = run(calculator, _following(calculator, table))
        if not result.answer:
            return {"problem": result.errors[0].cause}
        return {"text": next(value.data for value in result.answer.values if value.key == "edition")}


def _main_button(result: Result) -> str:
    return next((each.id for each in result.answer.buttons if each.main), "") if result.answer else ""


def _following(calculator: Calculator, table: Mapping[str, str]) -> dict[str, str]:
    """Those of the table's choices that bear on a calculator. Layers mean nothing to a game that has none."""
    names = set(calculator.rulings)
    if calculator.id == TABLE_RULES:
        names |= {field.name for field in calculator.inputs}
    if calculator.needs or len(rules_choices(calculator)) > 1:
        names.add("rules")
    return {name: text for name, text in table.items() if name in names}
