"""Which controls a calculator shows, and in what state. The site draws them as HTML, JupyterLab as ipywidgets."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from rulespkg.games import layer, read_rules
from rulespkg.kernel.words import items, key
from widgets.framework.inputs import Control, Input
from widgets.framework.running import Outcome, rules_choices

TABLE_RULES = "table-rules"  # the calculator whose switches are the table's own
_FOLD_OF_RULINGS = "Rulings"
_FOLD_OF_RULES = "Your table’s rules"


class Field(NamedTuple):
    """All that decides how one control looks, so that an unchanged one is never drawn twice."""

    name: str
    label: str
    control: Control
    text: str
    hint: str = ""
    options: tuple[tuple[str, str], ...] = ()
    span: tuple[int, int] | None = None
    suggestions: tuple[str, ...] = ()
    saved: str = ""
    fold: str = ""
    is_rule: bool = False
    error: str = ""
    hidden: bool = False

    def with_strays(self, chosen: list[str]) -> dict[str, str]:
        """The options, and any choice that these rules lack: it stays in sight beside its error."""
        options = dict(self.options)
        return options | {name: name[:60] for name in chosen if name not in options}


def folds_of(outcome: Outcome, always: tuple[str, ...], hidden: Collection[str]) -> dict[str, list[Field]]:
    """The controls under each fold, the unfolded ones first. One that is at fault is shown even if it is `hidden`."""
    errors = {error.name: error.cause for error in outcome.errors}
    folds: dict[str, list[Field]] = {"": []}
    for field in _fields(outcome, always):
        error = errors.get(field.name, "")
        out_of_sight = (field.hidden or field.name in hidden) and not error
        folds.setdefault(field.fold, []).append(field._replace(error=error, hidden=out_of_sight))
    return folds


def rules_title(rules: str) -> str:
    game, layers = read_rules(rules)
    return " + ".join(layer(id).title for id in layers or (game,))


def _fields(outcome: Outcome, always: tuple[str, ...]) -> Iterator[Field]:
    sets_table = outcome.calculator.id == TABLE_RULES
    choices = rules_choices(outcome.calculator, always)
    options = tuple((rules, rules_title(rules)) for rules in choices)
    picker = Field("rules", "Rules", "choice", outcome.typed["rules"], "", options, is_rule=True)
    if outcome.calculator.folds_rules:
        picker = picker._replace(fold=_FOLD_OF_RULES)
    inputs = [_input(each, outcome)._replace(is_rule=sets_table) for each in outcome.calculator.inputs]
    yield from (picker, *inputs) if sets_table else (*inputs, picker._replace(hidden=len(choices) == 1))
    for ruling in outcome.rulings:
        yield Field(
            ruling.id,
            ruling.question,
            "number" if ruling.numbers else "choice",
            outcome.typed[ruling.id],
            ruling.reason,
            tuple(ruling.options.items()),
            (ruling.numbers[0], ruling.numbers[-1]) if ruling.numbers else None,
            fold="" if sets_table else picker.fold or _FOLD_OF_RULINGS,
            is_rule=True,
        )


def _input(field: Input[object], outcome: Outcome) -> Field:
    text, options = outcome.typed[field.name], field.choices(outcome.rules)
    return Field(
        field.name,
        field.label,
        field.control,
        _as_offered(field, text, options, outcome),
        field.look.get("hint", ""),
        tuple(options.items()),
        field.span,
        field.look.get("suggestions", ()),
        field.look.get("saved", ""),
        field.look.get("fold", ""),
        hidden=not field.offered(outcome.rules),
    )


def _as_offered(field: Input[object], text: str, options: Collection[str], outcome: Outcome) -> str:
    """A preset or a link may spell an option its own way: "Two handed", "2h", "on"."""
    if field.control == "several":
        names = {key(name): name for name in options}
        return ",".join(names.get(key(entry), entry) for entry in items(text))
    if field.control not in ("choice", "switch") or text in options:
        return text
    try:
        meant = field.read(text, outcome.rules)
    except ValueError:
        return text
    names_offered = options if field.control == "choice" else ("yes", "no")
    return next((name for name in names_offered if field.read(name, outcome.rules) == meant), text)
