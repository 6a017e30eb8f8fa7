"""The toggles that a whole creature gives a calculator: its routines, its own abilities, and whatever is on it."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypedDict

from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import capitalised, items, listed
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.effects.catalogue import effect_in
from rulespkg.pf1.effects.effect import Effect
from rulespkg.pf1.effects.owned import abilities_of
from rulespkg.pf1.free_feats import is_free
from rulespkg.pf1.odds.switches import own_switches
from rulespkg.pf1.reading.typed import with_choices
from widgets.framework.bindings import ROUTINE, TYPED_EFFECTS, split_name
from widgets.framework.calculator import Given
from widgets.framework.creature_text import readable
from widgets.framework.inputs import Input, Whose
from widgets.framework.switches import brought_by, built, choices_in, held_text, switch_name, switching, without

_LONGEST_LABEL = 60


class Toggle(NamedTuple):
    id: str
    label: str
    on: bool
    press: Callable[[], Mapping[str, str]]


class Offered(TypedDict):
    """The toggles that a creature has had so far. None leaves or moves when it is switched off."""

    creature: str  # its text, without its choices
    entries: dict[str, list[str]]  # what switches each one on: "barkskin (CL 9)"


def creature_in(field: Input[Any], text: str, rules: Ruleset) -> Creature | None:
    """The one creature that a box would hold, before anything is switched on. None if it cannot be read."""
    with suppress(ValueError):
        found = field.read(choices_in(text)[0], rules)
        if isinstance(found, list):  # a box that takes several stat blocks keeps each as text
            return readable(found[0]) if len(found) == 1 else ANYONE
        return found or ANYONE
    return None


def toggles_for(given: Given, whose: Whose, before: Offered | None) -> "Toggles | None":
    """None unless the calculator takes effects and has a whole creature. A half-typed one keeps what it had."""
    holder = given.holder(whose)
    line = next((field for field in given.bound_to(whose) if field.name in TYPED_EFFECTS.values()), None)
    if not (holder and line):
        return None
    printed, effects, _ = choices_in(held_text(given, holder))
    creature = creature_in(holder, printed, given.rules)
    if before and before["creature"] != printed and (creature or holder.control == "state"):
        before = None
    if creature is None:
        shown = bool(before or effects)
    else:
        shown = holder.control == "state" or any((creature.routines, creature.ac, creature.hp, creature.cr))
    if not shown:
        return None
    return Toggles(given, whose, holder, line, creature or ANYONE, before or Offered(creature=printed, entries={}))


class Toggles:
    """`holder` has the creature's text, and `line` is where more effects are typed."""

    def __init__(
        self, given: Given, whose: Whose, holder: Input[Any], line: Input[Any], held: Creature, before: Offered
    ) -> None:
        self.whose, self.holder, self.line, self.name = whose, holder, line, held.name
        self._given, self._rules = given, given.rules
        self._printed, self._written, number = choices_in(held_text(given, holder))
        # A press made before Python had started must not land on a creature that the reader had not seen.
        self._id = f"{holder.name}|{split_name(self._printed)[0]}"
        whole = built(given, whose)
        creature = whole if whole and whole.routines else replace(held, routine_number=number)
        self._number = creature.routine_number
        self._creature = creature if self._number <= len(creature.routines) else replace(creature, routine_number=1)

        self._ticks = {
            field.name: effect
            for field in given.bound_to(whose)
            for entry in brought_by(field, field.control == "switch", self._creature)
            if (effect := effect_in(self._rules, entry))
        }
        feats = [field for field in given.bound_to(whose) if self._is_feat(field.name) and not field.look.get("fold")]
        entries = {name: [name] for name in self._own([self._ticks[field.name] for field in feats])}
        now = self._by_name([*self._written, *self._brought(feats)])
        entries = before["entries"] | {name: each for name, each in entries.items() if name not in before["entries"]}
        self.offered = Offered(creature=before["creature"], entries=entries | now)
        doubled = (name for name, effect in self._ticks.items() if effect.name in self.offered["entries"])
        self.replaced = {*(field.name for field in feats), *doubled, ROUTINE}  # inputs that need no control of theirs

    @property
    def effects(self) -> list[Toggle]:
        on = self._by_name([*self._written, *self._brought(self._given.bound_to(self.whose))])
        toggles = []
        for name, entries in self.offered["entries"].items():
            press = partial(switching, self._given, self.whose, *(([], [name]) if name in on else (entries, [])))
            toggles.append(Toggle(f"{self._id}|{name}", self._label(entries), name in on, press))
        return toggles

    @property
    def routines(self) -> list[Toggle]:
        routines = self._creature.routines
        if len(routines) < 2 and self._number == 1:
            return []
        labels = [listed(dict.fromkeys(attack.name for attack in routine)) for routine in routines]
        if len(set(labels)) < len(labels):
            labels = [", ".join(map(str, routine)) for routine in routines]
        used = routines.index(self._creature.routine) + 1 if self._creature.flurries else self._number
        return [
            Toggle(f"{self._id}||{at}", capitalised(label), at == used, partial(self._using, at))
            for at, label in enumerate(labels, 1)
        ]

    @property
    def automatic(self) -> list[str]:
        owned = abilities_of(self._rules, self._creature).values()
        return [f"{each.words} ({each.detail})" if each.detail else each.words for each in owned if each.automatic]

    @property
    def add_id(self) -> str:
        return f"{self._id}||add"

    def adding(self) -> dict[str, str]:
        """Move what is typed in the line to the creature's text."""
        return {self.holder.name: self._text_with([self.line]), self.line.name: ""}

    def text_to_save(self) -> str:
        """With what is still typed, or set by an input that has no control here."""
        fields = self._given.bound_to(self.whose)
        return self._text_with([each for each in fields if each.name in (*self.replaced, self.line.name)], self._number)

    def _text_with(self, fields: list[Input[Any]], routine: int | None = None) -> str:
        """A new size takes the old one's place."""
        added = [entry for field in fields for entry in self._as_typed(field)]
        named = (effect_in(self._rules, entry) for entry in added)
        once = [
            switch_name(self._rules, entry) for entry, effect in zip(added, named, strict=True) if not _mounts(effect)
        ]
        number = routine or choices_in(held_text(self._given, self.holder))[2]
        return with_choices(self._printed, [*without(self._rules, self._written, once), *added], number)

    def _as_typed(self, field: Input[Any]) -> list[str]:
        if field.name == self.line.name and field.name in self._given.values:
            return items(self._given.typed[field.name])
        return self._brought([field])

    def _using(self, number: int) -> dict[str, str]:
        """A flurry would choose its own routine over this one."""
        changes = switching(self._given, self.whose, off=["flurry of blows"], routine=number)
        return changes | {each.name: each.default for each in self._given.bound_to(self.whose) if each.name == ROUTINE}

    def _own(self, feats: list[Effect]) -> list[str]:
        """One that lists no feats, as an attack line does not, may have those that the form has tick boxes for."""
        own: dict[str, Effect] = {}
        with suppress(ValueError):  # these rules cannot read its weapon
            own = own_switches(self._rules, replace(self._creature, effects=()))
        lists_feats = self._creature.feats or any(
            each.kind == "feat" and not is_free(self._rules, each.name) for each in own.values()
        )
        return [*own, *([] if lists_feats else (each.name for each in feats))]

    def _is_feat(self, field: str) -> bool:
        return field in self._ticks and self._ticks[field].kind == "feat"

    def _brought(self, fields: list[Input[Any]]) -> list[str]:
        values = self._given.values
        return [entry for field in fields for entry in brought_by(field, values.get(field.name), self._creature)]

    def _by_name(self, entries: list[str]) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for entry in entries:
            found.setdefault(switch_name(self._rules, entry), []).append(entry)
        return found

    def _label(self, entries: list[str]) -> str:
        effect = effect_in(self._rules, entries[-1])
        words = capitalised(effect_words(self._rules, entries[-1]))[:_LONGEST_LABEL]
        return f"{words} ×{len(entries)}" if len(entries) > 1 and _mounts(effect) else words


def effect_words(rules: Ruleset, entry: str) -> str:
    """ "barkskin (CL 9)"."""
    effect = effect_in(rules, entry)
    if not effect:
        return entry
    return f"{effect.words} ({effect.detail.replace('cl ', 'CL ')})" if effect.detail else effect.words


def _mounts(effect: Effect | None) -> bool:
    """Whether naming it twice does more than naming it once."""
    return bool(effect and (effect.repeats or effect.worsens))
