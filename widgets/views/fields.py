"""Which controls a calculator shows, and in what state. The site draws them as HTML, JupyterLab as ipywidgets."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from rulespkg.games import PATHFINDER, layer, read_rules
from rulespkg.kernel.words import items, key
from widgets.framework.calculator import Calculator
from widgets.framework.inputs import ControlKind, Input
from widgets.framework.running import Result, rules_choices

TABLE_RULES = "table-rules"  # the calculator whose switches are the table's own
_FOLD_OF_RULINGS = "Rulings"
_FOLD_OF_RULES = "Your table’s rules"


class FormField(NamedTuple):
    """All that decides how one control looks, so that an unchanged one is never drawn twice."""

    name: str
    label: str
    control: ControlKind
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


def folds_of(result: Result, hidden: Collection[str]) -> dict[str, list[FormField]]:
    """The controls under each fold, the unfolded ones first. One that is at fault is shown even if it is `hidden`."""
    errors = {error.name: error.cause for error in result.errors}
    folds: dict[str, list[FormField]] = {"": []}
    for field in _fields(result):
        error = errors.get(field.name, "")
        out_of_sight = (field.hidden or field.name in hidden) and not error
        folds.setdefault(field.fold, []).append(field._replace(error=error, hidden=out_of_sight))
    return folds


def bearing_on(calculator: Calculator, choices: Mapping[str, str]) -> dict[str, str]:
    """Those of the table's choices that a calculator takes. Layers mean nothing to a game that has none."""
    names = set(calculator.rulings)
    if calculator.id == TABLE_RULES:
        names |= {field.name for field in calculator.inputs}
    if read_rules(calculator.rules)[0] == PATHFINDER:
        names.add("rules")
    return {name: text for name, text in choices.items() if name in names}


def rules_title(rules: str) -> str:
    game, layers = read_rules(rules)
    return " + ".join(layer(id).title for id in layers or (game,))


def _fields(result: Result) -> Iterator[FormField]:
    sets_table = result.calculator.id == TABLE_RULES
    choices = rules_choices(result.calculator, result.always)
    options = tuple((rules, rules_title(rules)) for rules in choices)
    picker = FormField("rules", "Rules", "choice", result.typed["rules"], "", options, is_rule=True)
    if result.calculator.folds_rules:
        picker = picker._replace(fold=_FOLD_OF_RULES)
    inputs = [_input(each, result)._replace(is_rule=sets_table) for each in result.calculator.inputs]
    yield from (picker, *inputs) if sets_table else (*inputs, picker._replace(hidden=len(choices) == 1))
    for ruling in result.rulings:
        yield FormField(
            ruling.id,
            ruling.question,
            "number" if ruling.numbers else "choice",
            result.typed[ruling.id],
            ruling.reason,
            tuple(ruling.options.items()),
            (ruling.numbers[0], ruling.numbers[-1]) if ruling.numbers else None,
            fold="" if sets_table else picker.fold or _FOLD_OF_RULINGS,
            is_rule=True,
        )


def _input(field: Input[object], result: Result) -> FormField:
    text, options = result.typed[field.name], field.choices(result.rules)
    return FormField(
        field.name,
        field.label,
        field.control,
        _as_offered(field, text, options, result),
        field.look.get("hint", ""),
        tuple(options.items()),
        field.span,
        field.look.get("suggestions", ()),
        field.look.get("saved", ""),
        field.look.get("fold", ""),
        hidden=not result.shows(field),
    )


def _as_offered(field: Input[object], text: str, options: Collection[str], result: Result) -> str:
    """A preset or a link may spell an option its own way: "Two handed", "2h", "on"."""
    if field.control == "several":
        names = {key(name): name for name in options}
        return ",".join(names.get(key(entry), entry) for entry in items(text))
    if field.control not in ("choice", "switch") or text in options:
        return text
    try:
        meant = field.read(text, result.rules)
    except ValueError:
        return text
    names_offered = options if field.control == "choice" else ("yes", "no")
    return next((name for name in names_offered if field.read(name, result.rules) == meant), text)
