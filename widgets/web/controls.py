"""A calculator's controls as HTML."""

from collections.abc import Collection
from functools import lru_cache

import htpy as h
from markupsafe import Markup

from rulespkg.kernel.words import items, key
from widgets.declaration.running import Outcome
from widgets.views.fields import Field, folds_of

_MOST_IN_HALF_A_ROW = 15  # letters of an option


def controls_html(outcome: Outcome, always: tuple[str, ...], uid: str, hidden: Collection[str]) -> Markup:
    """Every control, with its error."""
    return Markup().join(_fold(title, fields, uid) for title, fields in folds_of(outcome, always, hidden).items())


def _fold(title: str, fields: list[Field], uid: str) -> Markup:
    id = f"{uid}--fold-{key(title)}"
    grid = Markup('<div class="rb-fields" id="{}-fields">{}</div>').format(
        id, Markup().join(_field(field, uid) for field in fields)
    )
    if not title:
        return grid
    at_fault, empty = any(field.error for field in fields), all(field.hidden for field in fields)
    return Markup(h.details(".rb-more", id=id, open=at_fault, hidden=empty)[h.summary[title], grid])


@lru_cache(maxsize=256)
def _field(field: Field, uid: str) -> Markup:
    id = f"{uid}--{field.name}"
    notes = {f"{id}-error": field.error, f"{id}-hint": field.hint}
    described = {"aria-describedby": " ".join(note for note, text in notes.items() if text) or None}
    shared = {"id": id, "name": field.name, "aria-invalid": "true" if field.error else None, **described}
    wide = field.is_rule or any(len(words) > _MOST_IN_HALF_A_ROW for _, words in field.options)
    return Markup(
        h.div(
            id=f"{id}-field",
            class_=["rb-field", {"rb-whole-row": wide}],
            data_control=field.control,
            data_rule=field.is_rule,
            hidden=field.hidden or field.control == "state",
        )[
            _CONTROLS[field.control](field, shared),
            h.div[
                field.error and h.p(".rb-field-error", id=f"{id}-error")[field.error],
                field.hint and h.p(".rb-field-hint", id=f"{id}-hint")[field.hint],
            ],
        ]
    )


Shared = dict[str, str | None]
_AS_TYPED = {"autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}


def _label(field: Field, shared: Shared) -> h.Node:
    label = h.label(for_=shared["id"])[field.label]
    if not field.saved:
        return label
    shelf = h.button(type="button", data_shelf=field.saved, data_into=field.name)[f"{field.saved.title()}s…"]
    return h.div(".rb-label-row")[label, shelf]


def _number(field: Field, shared: Shared) -> h.Node:
    low, high = field.span or (0, 0)

    def nudge(how: str, sign: str, words: str) -> h.Node:
        # A keyboard has the arrow keys and a minus, so these stay out of its way.
        return h.button(type="button", tabindex=-1, data_nudge=how, aria_label=f"{words}: {field.label}")[sign]

    return _label(field, shared), h.div(".rb-number")[
        nudge("down", "−", "One less"),
        h.input(shared, type="text", inputmode="numeric", value=field.text, data_low=str(low), data_high=str(high)),
        nudge("up", "+", "One more"),
        low < 0 and nudge("sign", "±", "Change sign"),
    ]


def _choice(field: Field, shared: Shared) -> h.Node:
    options = field.with_strays([field.text]).items()
    return _label(field, shared), h.select(shared)[
        (h.option(value=name, selected=name == field.text)[words] for name, words in options)
    ]


def _several(field: Field, shared: Shared) -> h.Node:
    chosen = items(field.text)
    return h.fieldset(id=shared["id"], aria_describedby=shared["aria-describedby"])[
        h.legend[field.label],
        (
            h.label(".rb-tick")[h.input(type="checkbox", name=field.name, value=name, checked=name in chosen), words]
            for name, words in field.with_strays(chosen).items()
        ),
    ]


def _switch(field: Field, shared: Shared) -> h.Node:
    return h.label(".rb-tick")[h.input(shared, type="checkbox", value="yes", checked=field.text == "yes"), field.label]


def _line(field: Field, shared: Shared) -> h.Node:
    list_id = f"{shared['id']}-list" if field.suggestions else None
    return (
        _label(field, shared),
        h.input(shared, _AS_TYPED, type="text", value=field.text, list=list_id),
        list_id and h.datalist(id=list_id)[(h.option(value=entry) for entry in field.suggestions)],
    )


def _paste(field: Field, shared: Shared) -> h.Node:
    # HTML drops a line break that opens a textarea, so one is given to it.
    return _label(field, shared), h.textarea(shared, _AS_TYPED, rows=4)["\n", field.text]


def _state(field: Field, shared: Shared) -> h.Node:
    return h.input(type="hidden", id=shared["id"], name=field.name, value=field.text)


_CONTROLS = {
    "number": _number,
    "choice": _choice,
    "several": _several,
    "switch": _switch,
    "line": _line,
    "paste": _paste,
    "state": _state,
}
