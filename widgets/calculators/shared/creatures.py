"""The inputs that give a calculator whole creatures, and the effects on them."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import tidy
from rulespkg.pf1.armor_class import with_ac_to_beat
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.effects.catalogue import effect_named
from rulespkg.pf1.reading.typed import split_choices
from rulespkg.pf1.ready_made import CHARACTERS, MONSTERS
from widgets.calculators.shared.by_edition import by_edition
from widgets.calculators.shared.naming import block_for, name_typed, on_the_shelf, read_printed
from widgets.framework.bindings import CHOSEN, circumstance, describing, split_name, stated
from widgets.framework.edition import EditionLike
from widgets.framework.inputs import Input, T, Whose, line, state

Number = TypeVar("Number", int, int | None)

_FOLD = "Spells and other effects"
_WHOLE = (
    "A stat block or a ready-made creature's name, which may end in lines such as “Effects: rage, haste” and "
    "“Routine: 2”. It takes the place of the inputs that describe the {}. @FILE reads it, or its effects, from a file"
)


def ready_made(edition: EditionLike) -> Mapping[str, Mapping[str, str]]:
    """The stat blocks of each kind, by name. The edition's come first, and replace the book's of the same name."""
    return {
        "character": {**edition.characters, **CHARACTERS, **edition.characters},
        "monster": {**edition.monsters, **MONSTERS, **edition.monsters},
    }


def on_offer(edition: EditionLike, kind: str) -> dict[str, str]:
    """The ready-made creatures of one kind, and then all of those on the reader's shelf."""
    own = ready_made(edition)[kind]
    return {**own, **on_the_shelf(edition, kind), **own}


def name_in(edition: EditionLike, typed: str) -> str:
    """Blank if it gives none. It raises ValueError for text that is no creature under any rules."""
    written = read_printed(split_choices(block_for(edition, typed))[0]).name
    return name_typed(edition, typed) or written


def or_ready_made(field: Input[T]) -> Input[T]:
    """A box for a stat block, which then takes the name of a ready-made creature, or of one on the shelf, too."""

    def make(edition: EditionLike) -> Input[T]:
        spelt_out = partial(block_for, edition, kind=field.look.get("saved", ""))
        return field._replace(read=lambda typed, rules: field.read(spelt_out(typed), rules), spelt_out=spelt_out)

    return by_edition(make)


def read_creature(typed: str, rules: Ruleset) -> Creature | None:
    if not tidy(typed):
        return None
    printed, effects, routine = split_choices(typed)
    creature = replace(read_printed(printed), routine_number=routine).with_effects(*effects)
    read_effects(", ".join(map(str, creature.effects)), rules)
    return creature


def read_character(typed: str, rules: Ruleset) -> Creature | None:
    creature = read_creature(typed, rules)
    return creature and replace(creature, tier="pc")


def _chosen(whose: Whose, label: str, read: Callable[[str, Ruleset], Creature | None]) -> Input[Creature | None]:
    def make(edition: EditionLike) -> Input[Creature | None]:
        def read_named(typed: str, rules: Ruleset) -> Creature | None:
            name, text = split_name(typed)
            creature = read(block_for(edition, text), rules)
            if creature and creature.routine_number > max(len(creature.routines), 1):
                raise ValueError(f"It has no routine number {creature.routine_number}.")
            return creature and replace(creature, name=name or creature.name)

        field = state(CHOSEN[whose], label, read_named, hint=_WHOLE.format(whose))
        return field._replace(spelt_out=partial(block_for, edition))

    return by_edition(make)


def read_effects(typed: str, rules: Ruleset) -> list[str]:
    names = [str(each) for each in ANYONE.with_effects(typed).effects]
    for name in names:
        effect_named(rules, name)
    return names


def put_effects(creature: Creature, names: list[str]) -> Creature:
    return creature.with_effects(*names)


def on_attack(field: Input[T], put: Callable[[Attack, T], Attack]) -> Input[T]:
    """Part of the example's first attack. A chosen character that has attacks uses its own."""

    def put_first(creature: Creature, value: T) -> Creature:
        first, *others = creature.routine
        return creature.with_attacks(put(first, value), *others)

    return describing(field, "character", put_first, unless=lambda creature: creature.routines)


def of_typed_attacks(field: Input[T]) -> Input[T]:
    """It has no meaning for the attacks that a chosen character brings."""
    return describing(field, "character", unless=lambda creature: creature.routines)


def as_foes_ac(field: Input[Number]) -> Input[Number]:
    """A number that any attack must reach, unless a chosen foe gives its own."""
    return stated(field, "foe", lambda _, foe: foe.ac, with_ac_to_beat)


def feat(field: Input[bool], name: str, whose: Whose = "character") -> Input[bool]:
    """A chosen creature has the feats that its stat block lists."""

    def put(creature: Creature, has: bool) -> Creature:
        return replace(creature, feats=(*creature.feats, name)) if has else creature

    return describing(field, whose, put)


AS_CHARACTER = _chosen("character", "The character to answer for", read_character)
AGAINST = _chosen("foe", "The foe to answer against", read_creature)
EFFECTS = circumstance(
    line(
        "effects",
        "Effects on you",
        read_effects,
        hint="With commas between: haste, barkskin (CL 9)",
        fold=_FOLD,
    ),
    "character",
    put_effects,
)
TARGET_EFFECTS = circumstance(
    line("target_effects", "Effects on the target", read_effects, hint="With commas between: blur, prone", fold=_FOLD),
    "foe",
    put_effects,
)
# A calculator that takes a creature lists these last.
CHARACTER_INPUTS = (EFFECTS, AS_CHARACTER)
FOE_INPUTS = (TARGET_EFFECTS, AGAINST)
