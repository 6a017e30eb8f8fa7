"""Which controls a calculator shows, and in what state. The site draws them as HTML, JupyterLab as ipywidgets."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from rulespkg.games import PATHFINDER, layer, read_rules
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import items, key, listed
from rulespkg.pf1.effects.catalogue import every_effect
from widgets.framework.bindings import CHOSEN, TYPED_EFFECTS, is_box
from widgets.framework.calculator import Calculator
from widgets.framework.form_state import UNDO, FormState
from widgets.framework.inputs import ControlKind, Input, Whose
from widgets.framework.running import Result, rules_choices
from widgets.framework.toggles import Toggle, Toggles

TABLE_RULES = "table-rules"  # the calculator whose switches are the table's own
AFTER_BUTTONS = " "  # like "", it stands for no fold
_FOLD_OF_RULINGS = "Rulings"
_FOLD_OF_RULES = "Your table’s rules"


class FormField(NamedTuple):
    """All that decides how one control looks, so that an unchanged one is never drawn twice."""

    name: str
    label: str
    control: ControlKind | Literal["toggles", "notice"]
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
    key: str = ""  # where the form keeps its text, if not under its name
    on: tuple[str, ...] = ()  # of its toggles, whose options are presses
    button: tuple[str, str] | None = None  # a press that belongs to it, and the words on it

    def with_strays(self, chosen: list[str]) -> dict[str, str]:
        """The options, and any choice that these rules lack: it stays in sight beside its error."""
        options = dict(self.options)
        return options | {name: name[:60] for name in chosen if name not in options}


def folds_of(form: FormState) -> dict[str, list[FormField]]:
    """The controls under each fold, the unfolded ones first. One that is at fault is shown even if it is hidden."""
    errors = {error.name: error.cause for error in form.result.errors}
    hidden = form.layout["hidden"]
    fields = {}
    for field in _fields(form.result):
        key, out_of_sight = form.key_of(field.name), field.hidden or field.name in hidden
        fields[field.name] = field._replace(key="" if key == field.name else key, hidden=out_of_sight)
    for whose in CHOSEN:
        fields = _with_creature(fields, form, whose)
    folds: dict[str, list[FormField]] = {"": [], AFTER_BUTTONS: []}
    for field in fields.values():
        error = errors.get(field.name, "")
        folds.setdefault(field.fold, []).append(field._replace(error=error, hidden=field.hidden and not error))
    return folds


def _with_creature(fields: dict[str, FormField], form: FormState, whose: Whose) -> dict[str, FormField]:
    """A creature's toggles stand under its box, or where that would be, or else after the buttons."""
    boxes = (each for each in form.calculator.inputs if is_box(each) and each.binding and each.binding.whose == whose)
    box = next((fields[each.name] for each in boxes), None)
    if box and (box.name in form.layout["hidden"] or (box.hidden and box.fold)):
        box = None
    added = [_undo_field(form, whose, box)] if box else []
    toggles = form.toggles.get(whose)
    if toggles:
        added += _toggle_fields(toggles)
    if toggles and (whose not in form.set_aside or is_box(toggles.holder)):
        fields = fields | {each.name: _beside(fields[each.name], toggles) for each in form.result.given.bound_to(whose)}
        added.append(fields.pop(toggles.line.name)._replace(button=(toggles.add_id, "Add")))
    placed = {each.name: each._replace(fold=box.fold if box else AFTER_BUTTONS) for each in added}
    names = list(fields)
    at = names.index(box.name) + 1 if box else len(names)
    return {name: fields[name] for name in names[:at]} | placed | fields


def _undo_field(form: FormState, whose: Whose, box: FormField) -> FormField:
    """It is there even when hidden: ipywidgets would draw afresh all that follows one which comes or goes."""
    cleared = form.cleared(whose)
    labels = [f"“{field.label}”" for field in cleared if not is_box(field)]
    words = f"Cleared for the new creature: {listed(labels)}." if labels else "The last creature was replaced."
    undo = f"{UNDO}|{whose}", "Undo"
    return FormField(f"{whose}-{UNDO}", words, "notice", "", hidden=box.hidden or not cleared, button=undo)


def _toggle_fields(toggles: Toggles) -> Iterator[FormField]:
    def row(name: str, label: str, each: list[Toggle], hint: str = "") -> FormField:
        options, on = tuple((one.id, one.label) for one in each), tuple(one.id for one in each if one.on)
        name = f"{toggles.whose}-{name}"
        return FormField(name, label, "toggles", "", hint, options, on=on, hidden=not (options or hint))

    owner = f"{toggles.name}’s" if toggles.name else "Your" if toggles.whose == "character" else "The target’s"
    automatic = toggles.automatic
    yield row("routines", f"{owner} attack", toggles.routines)
    yield row("switches", f"{owner} switches", toggles.effects, f"Always on: {listed(automatic)}." if automatic else "")


def _beside(field: FormField, toggles: Toggles) -> FormField:
    """What has a toggle needs no tick box as well."""
    if field.control == "several":
        doubled = toggles.offered["entries"].keys() - items(field.text)
        return field._replace(options=tuple(option for option in field.options if option[0] not in doubled))
    return field._replace(hidden=True) if field.name in toggles.replaced else field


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
        _effect_names(result.rules) if field.name in TYPED_EFFECTS.values() else field.look.get("suggestions", ()),
        field.look.get("saved", ""),
        field.look.get("fold", ""),
        hidden=not result.shows(field),
    )


@lru_cache(maxsize=4)
def _effect_names(rules: Ruleset) -> tuple[str, ...]:
    """Each with an example of its size, if it needs one."""
    effects = sorted(every_effect(rules).items())
    return tuple(f"{name} ({effect.example})" if effect.example else name for name, effect in effects)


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
