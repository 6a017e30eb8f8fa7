"""How a calculator's inputs stand for parts of a creature.

A calculator asks for `given.character` and `given.foe`. Each is the creature that the reader has chosen to read the
book with, or else a small one that its plain fields make.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.creature import Creature
from widgets.framework.inputs import Binding, Input, T, Whose

# The inputs that hold the chosen creatures' text.
CHOSEN: dict[Whose, str] = {"character": "as_character", "foe": "against"}
# And those in which the reader types more effects.
TYPED_EFFECTS: dict[Whose, str] = {"character": "effects", "foe": "target_effects"}
ROUTINE = "routine"  # and the one that picks a routine by its number
# A calculator whose box takes several stat blocks has these, to pick one by its number and to correct it.
BLOCK, TYPED_CORRECTIONS = "block", "corrections"
_CALLED = "Called: "


def called(name: str, text: str) -> str:
    """A chosen creature's text, under the name that the reader knows it by."""
    return f"{_CALLED}{' '.join(name.split())}\n{text}"


def split_name(text: str) -> tuple[str, str]:
    """The reverse. The name is blank if the text gives none in this way."""
    first, _, rest = text.partition("\n")
    return (first.removeprefix(_CALLED).strip(), rest) if first.startswith(_CALLED) else ("", text)


def is_box(field: Input[Any]) -> bool:
    """Whether a whole creature can be pasted into it."""
    return field.control == "paste" and field.binding is not None


def holds_a_creature(field: Input[Any]) -> bool:
    return is_box(field) or field.name in CHOSEN.values()


def stated(
    field: Input[T],
    whose: Whose,
    get: Callable[[Ruleset, Creature], T | None],
    put: Callable[[Creature, T], Creature] | None = None,
) -> Input[T]:
    """A figure. Where a chosen creature gives it, the field is put away and `given[field]` is that creature's."""
    return field._replace(binding=Binding(whose, get, put))


def figure(field: Input[T], whose: Whose, name: str) -> Input[T]:
    """The same, for one that a creature holds under this name just as it is typed."""

    def put(creature: Creature, value: Any) -> Creature:
        return replace(creature, **{name: value})

    return stated(field, whose, lambda _, creature: getattr(creature, name), put)


def describing(
    field: Input[T],
    whose: Whose,
    put: Callable[[Creature, T], Creature] | None = None,
    unless: Callable[[Creature], object] = lambda _: True,
) -> Input[T]:
    """Part of the example's creature, such as its grip or a feat. It is put away for a chosen one that has its own."""
    return field._replace(binding=Binding(whose, None, put, unless))


def circumstance(field: Input[T], whose: Whose, put: Callable[[Creature, T], Creature]) -> Input[T]:
    """Something that befalls whoever the creature is, such as flanking."""
    return field._replace(binding=Binding(whose, None, put))


def effect_switch(field: Input[bool], whose: Whose, name: str) -> Input[bool]:
    return circumstance(field, whose, lambda creature, on: creature.with_effects(name) if on else creature)


def answered_by(creature: Creature, field: Input[Any], rules: Ruleset) -> tuple[bool, Any]:
    """Whether a chosen creature takes the field's place, and the field's value if so."""
    binding = field.binding
    if binding and binding.get:
        value = binding.get(rules, creature)
        return value is not None, value
    if not (binding and binding.replaced_for and binding.replaced_for(creature)):
        return False, None
    with suppress(ValueError):  # a field that must not be left blank has no neutral value
        return True, field.read(field.default, rules)
    return True, None
