"""From text typed in any front end to an answer."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple

from rulespkg.games import LAYERS, PATHFINDER, every_ruling, read_rules
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.doubts import Doubt, Unclear
from rulespkg.kernel.layers import HouseRule, Ruling
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import key, listed, unknown
from rulespkg.pf1.free_feats import FREE_FEATS
from widgets.framework.answer import Answer, Button, Working
from widgets.framework.bindings import CHOSEN, answered_by
from widgets.framework.calculator import Calculator, Given
from widgets.framework.edition import EditionLike
from widgets.framework.figures import Figure, Passage
from widgets.framework.inputs import LONGEST_LINE, LONGEST_PASTE, Input, InputError

if TYPE_CHECKING:
    from widgets.framework.placing import PlacedDoubt

_MOST_DOUBTS = 5  # that an answer puts to the reader at one time


class UnplacedError(InputError):
    """One that the rules raised without saying which input is at fault. It stands by the first."""


class Result(NamedTuple):
    """An answer, or the reasons why there is none, with the inputs that led to it."""

    edition: EditionLike
    calculator: Calculator
    always: tuple[str, ...]  # the layers that its chapter keeps on
    typed: Mapping[str, str]  # every input and offered ruling, and `rules`, as text
    rules: Ruleset
    given: Given
    answer: Answer | None
    errors: tuple[InputError, ...] = ()
    doubts: "tuple[PlacedDoubt, ...]" = ()  # the errors' and the answer's, each found in an input's text
    forgiving: bool = False  # whether a screen stands despite bad typing in its own fields, as in a form
    mistyped: tuple[InputError, ...] = ()  # that typing; the answer has those inputs' defaults in its place

    @property
    def rules_title(self) -> str:
        return (self.answer and self.answer.rules_title) or self.rules.title

    @property
    def rulings(self) -> list[Ruling]:
        """The switches to show beside it."""
        return _switches(self.calculator, self.rules)

    def shows(self, field: Input[Any]) -> bool:
        """Not if these rules have no use for it, or a chosen creature has taken its place."""
        return field.offered(self.rules) and any(each.name == field.name for each in self.given.in_use)

    @property
    def spoiling(self) -> tuple[InputError, ...]:
        """The bad typing that the answer has made use of."""
        return tuple(error for error in self.mistyped if error.name in self.given.consulted)

    def edited(self, changes: Mapping[str, str]) -> "Result":
        return run(self.edition, self.calculator, {**self.typed, **changes}, self.always, self.forgiving)

    def answer_or_raise(self) -> Answer:
        """For callers with no field to put a message by."""
        if not self.answer:
            raise self.errors[0]
        return self.answer

    def as_data(self) -> dict[str, Any]:
        """What `widgets.calculate` returns."""
        answer = self.answer_or_raise()
        return {
            "calculator": self.calculator.id,
            "answer": answer.sentence,
            "values": {value.key: value.data for value in answer.values},
            "notes": list(answer.notes),
            "steps": [{"part": part.title, **vars(step)} for part in answer.working for step in part.steps],
            "rules": self.typed["rules"],
            "rulings": {ruling.id: self.rules.ruling(ruling) for ruling in self.rulings},
        }


def run(
    edition: EditionLike,
    calculator: Calculator,
    inputs: Mapping[str, str],
    always: tuple[str, ...] = (),
    forgiving: bool = False,
) -> Result:
    """Read every input, and answer if all of them read. `always` names the layers that a chapter keeps on."""
    result = _with_doubts_placed(_attempt(edition, calculator, inputs, always))
    return _forgiven(result)._replace(forgiving=True) if forgiving else result


def _forgiven(result: Result) -> Result:
    defaults = {field.name: field.default for field in result.calculator.inputs if field.look.get("on_screen")}
    mended = {error.name: defaults[error.name] for error in result.errors if error.name in defaults}
    if result.answer or any(error.name not in mended for error in result.errors):
        return result
    if all(result.typed[name] == default for name, default in mended.items()):
        return result
    standing = _forgiven(result.edited(mended))
    if not (standing.answer and standing.answer.screens):
        return result
    standing.given.typed = result.typed
    mistyped, doubts = result.errors + standing.mistyped, result.doubts + standing.doubts
    return standing._replace(typed=result.typed, mistyped=mistyped, doubts=doubts)


def _attempt(
    edition: EditionLike, calculator: Calculator, inputs: Mapping[str, str], always: tuple[str, ...]
) -> Result:
    fields = [field.remake(edition) if field.remake else field for field in calculator.inputs]
    calculator = calculator._replace(inputs=fields)
    errors: list[InputError] = []
    typed = _named(calculator, inputs, errors)
    rules = _ruleset(edition, calculator, typed, always, errors)
    typed |= {field.name: field.default for field in fields if field.name not in typed}
    given = Given(edition, rules, typed, calculator)
    if calculator.house_rule and not errors and not rules.has(calculator.house_rule):
        return Result(edition, calculator, always, typed, rules, given, _left_out(calculator, rules))
    # The chosen creatures come first, since they take the place of some of the others.
    for field in sorted(fields, key=lambda field: field.name not in CHOSEN.values()):
        try:
            _read(field, typed[field.name], given)
        except ValueError as error:
            errors.append(field.error(error))
    answer = None
    if not errors:
        try:
            answer = _citing_house_rules(edition, calculator.answer(given), rules)
            answer = answer._replace(
                notes=(*answer.notes, *_set_aside(calculator, given)),
                glance=cache(partial(_unless_unclear, answer.glance)),
                figures=partial(_unless_unclear, answer.figures),
            )
        except ValueError as error:
            errors.append(_as_input_error(calculator, error))
    return Result(edition, calculator, always, typed, rules, given, answer, tuple(errors))


def _as_input_error(calculator: Calculator, error: ValueError) -> InputError:
    """A refusal that a calculator has put in its own words keeps its doubt."""
    doubt = next((each.doubt for each in (error, error.__context__) if isinstance(each, Unclear)), None)
    if not isinstance(error, InputError):
        return UnplacedError(calculator.inputs[0].name, str(error), doubt)
    error.doubt = error.doubt or doubt
    return error


def _unless_unclear(figures: Callable[[], Sequence[Figure]]) -> Sequence[Figure]:
    """A chart may need a part of a creature that the headline did not."""
    try:
        return figures()
    except Unclear as error:
        return [Passage("Not worked out", [(str(error), "")])]


def _with_doubts_placed(result: Result) -> Result:
    """Each error that has a doubt goes to the input whose text holds the words."""
    aired = result.answer.doubts[:_MOST_DOUBTS] if result.answer else ()
    if not (aired or any(error.doubt for error in result.errors)):
        return result
    from widgets.framework.placing import placed

    def remaining(changes: Mapping[str, str]) -> list[Doubt | None]:
        after = _attempt(result.edition, result.calculator, {**result.typed, **changes}, result.always)
        return [*(error.doubt for error in after.errors), *(after.answer.doubts if after.answer else ())]

    errors, places = [], []
    for error in result.errors:
        named = InputError("", error.cause, error.doubt) if isinstance(error, UnplacedError) else error
        place = placed(result.given, named, remaining) if error.doubt else None
        errors.append(InputError(place.name, error.cause, error.doubt) if place else error)
        places.append(place)
    places += (placed(result.given, InputError("", each.cause, each), remaining) for each in aired)
    distinct = {str(error): error for error in errors}  # several fields may ask one chosen creature for a figure
    return result._replace(errors=tuple(distinct.values()), doubts=tuple(filter(None, places)))


def _read(field: Input[Any], text: str, given: Given) -> None:
    chosen = field.binding and given.chosen(field.binding.whose)
    answered, value = answered_by(chosen, field, given.rules) if chosen else (False, None)
    if not answered:
        given.in_use.append(field)
        longest = field.look.get("longest", LONGEST_PASTE if field.control in ("paste", "state") else LONGEST_LINE)
        if len(text) > longest:
            raise ValueError(f"That is too long: the limit is {longest:,} characters.")
        value = field.read(text if field.offered(given.rules) else field.default, given.rules)
    given.values[field.name] = value


def press(result: Result, button_id: str) -> Result:
    """The result after a button is pressed. A press that fails keeps the inputs and the answer, and adds its error."""
    button = result.answer and result.answer.button(button_id)
    if not button:
        return result
    try:
        after = result.edited(_changes(result, button))
    except (InputError, Unclear) as error:
        return _with_doubts_placed(result._replace(errors=(_as_input_error(result.calculator, error),)))
    return after if after.answer else result._replace(errors=after.errors)


def _changes(result: Result, button: Button) -> Mapping[str, str]:
    """A press never acts on the default that stands in for what is mistyped."""
    before = set(result.given.consulted)
    try:
        changes = button.press()
    finally:
        spoiling, result.given.consulted = result.spoiling, before
        if spoiling:
            raise spoiling[0]
    return changes


def rules_choices(calculator: Calculator, always: tuple[str, ...] = ()) -> list[str]:
    """The values that `rules` can take here."""
    game, _ = read_rules(calculator.rules)
    if game != PATHFINDER:
        return [game]
    needed = {*calculator.needs, *always}
    subsets = [(), *((id,) for id in LAYERS), LAYERS]
    return [",".join(ids) or game for ids in subsets if needed <= set(ids)]


def _left_out(calculator: Calculator, rules: Ruleset) -> Answer:
    every = (each for layer in rules.layers for each in layer.house_rules)
    name, anchor = next((each.name, each.anchor) for each in every if each.id == calculator.house_rule)
    return Answer(
        [f"Our table leaves out this rule: {name}."],
        [Working("The rule", [Step(name, anchor)])],
        hidden=[*(field.name for field in calculator.inputs), *calculator.rulings],
    )


def _set_aside(calculator: Calculator, given: Given) -> list[str]:
    """A note for each input that the reader gave but that only other rules use."""
    return [
        f"“{field.label}” belongs to house rules that are not in use here, so it does not count."
        for field in given.in_use
        if not field.offered(given.rules)
        and given.typed[field.name] not in (field.default, calculator.example.get(field.name))
    ]


def _switches(calculator: Calculator, rules: Ruleset) -> list[Ruling]:
    asked = (rules.rulings[id] for id in calculator.rulings if id in rules.rulings)
    return [ruling for ruling in asked if not ruling.needs or rules.has(ruling.needs)]


def _named(calculator: Calculator, inputs: Mapping[str, str], errors: list[InputError]) -> dict[str, str]:
    """The inputs under their declared names. Any ruling of the book is allowed, so a table's can go everywhere."""
    declared = ["rules", *(field.name for field in calculator.inputs), *calculator.rulings]
    if set(declared).issuperset(inputs):
        return dict(inputs)
    names = {key(name): name for name in declared}
    if any(key(name) not in names for name in inputs):
        names = {key(id): id for id in every_ruling()} | names
    for name in inputs:
        if key(name) not in names:
            errors.append(InputError(name[:40], str(unknown(name, f"input of {calculator.id}", declared))))
    return {names[key(name)]: text for name, text in inputs.items() if key(name) in names}


def _ruleset(
    edition: EditionLike,
    calculator: Calculator,
    typed: dict[str, str],
    always: tuple[str, ...],
    errors: list[InputError],
) -> Ruleset:
    """The rules that the inputs ask for; writes them, and the offered rulings, back into `typed`."""
    game, layers = read_rules(calculator.rules)
    if game == PATHFINDER and edition.layers is not None:
        layers = edition.layers
    if "rules" in typed:
        try:
            asked_game, asked_layers = read_rules(typed["rules"])
            if asked_game != game:
                raise ValueError(f"This calculator runs under {listed(rules_choices(calculator), 'or')}.")
            layers = asked_layers
        except ValueError as error:
            errors.append(InputError("rules", str(error)))
    kept_on = (*calculator.needs, *always) if game == PATHFINDER else ()
    layers = tuple(id for id in LAYERS if id in layers + kept_on)
    typed["rules"] = ",".join(layers) or game
    rules = edition.ruleset(game, layers)
    for ruling in rules.rulings.values():
        try:
            if ruling.id in typed and ruling.read(typed[ruling.id]) != rules.ruling(ruling):
                rules = rules.with_ruling(ruling, typed[ruling.id])
        except ValueError as error:
            errors.append(InputError(ruling.id, str(error)))
    for ruling in _switches(calculator, rules):
        typed.setdefault(ruling.id, rules.ruling(ruling))
    return rules


def _citing_house_rules(edition: EditionLike, answer: Answer, rules: Ruleset) -> Answer:
    """Name each of the edition's own house rules that changes a section which the working cites."""
    own = [each for each in edition.house_rules if each.effects]
    cited = {step.rule for step in answer.steps} if own else set()
    bearing = [each for each in own if cited.intersection(each.changes) and not _speaks_for_itself(each)]
    steps = [Step(f"{each.name}: {each.text}", each.anchor) for each in bearing if rules.has(each.id)]
    return answer._replace(working=(*answer.working, Working("House rules at this table", steps))) if steps else answer


def _speaks_for_itself(house_rule: HouseRule) -> bool:
    """What a house rule adds makes its own steps, when it counts, unless it stands under an anchor of the book's."""
    own = house_rule.anchor
    added = [each.value for each in house_rule.effects if each.verb == "adds to" and each.target != FREE_FEATS.id]
    anchors = {getattr(each, "anchor", getattr(each, "rule", own)) for each in added}
    return len(added) == len(house_rule.effects) and anchors <= {own}
