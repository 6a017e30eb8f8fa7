"""Switching a creature's effects on and off. They are kept in its own text, so they go wherever it goes."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from typing import Any

from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.effects.catalogue import effect_in
from rulespkg.pf1.reading.typed import split_choices, with_choices
from widgets.framework.bindings import TYPED_EFFECTS
from widgets.framework.calculator import Given
from widgets.framework.inputs import Input, Whose


def switching(
    given: Given, whose: Whose, on: Sequence[str] = (), off: Collection[str] = (), routine: int | None = None
) -> dict[str, str]:
    """The inputs to rewrite. What is switched `off` goes from wherever it is, and the rest is left as it was typed."""
    rules, creature = given.rules, built(given, whose) or ANYONE
    changes, now = {}, []
    for field in given.bound_to(whose):
        effects = brought_by(field, given.values.get(field.name), creature)
        kept = without(rules, effects, off)
        now += kept
        if kept != effects:
            changes[field.name] = ", ".join(kept) if field.control in ("line", "several") else field.default
    holder = given.holder(whose)
    if not holder:
        typed = TYPED_EFFECTS[whose]
        return changes | {typed: ", ".join([*without(rules, given.values[typed], off), *_new(rules, on, now)])}
    printed, effects, number = choices_in(held_text(given, holder))
    effects = without(rules, effects, off)
    effects += _new(rules, on, [*now, *effects])
    return changes | {holder.name: with_choices(printed, effects, routine or number)}


def held_text(given: Given, holder: Input[Any]) -> str:
    """As typed; but the creature behind a name is spelt out if it has choices of its own, so that they can change."""
    typed = given.typed[holder.name]
    with suppress(ValueError):
        whole = holder.spelt_out(typed) if holder.spelt_out else typed
        return typed if choices_in(whole)[1:] == choices_in(typed)[1:] else whole
    return typed


def choices_in(text: str) -> tuple[str, list[str], int]:
    """As `split_choices`. A "Routine:" line that cannot be read stays in the text, where its error points."""
    try:
        return split_choices(text)
    except ValueError:
        return text, [], 1


def built(given: Given, whose: Whose) -> Creature | None:
    """The creature with all of its fields put in, unless one of them is at fault."""
    if all(field.name in given.values for field in given.in_use):
        with suppress(ValueError):
            return given.character if whose == "character" else given.foe
    return None


def brought_by(field: Input[Any], value: object, creature: Creature) -> list[str]:
    """The effects that a field with this value switches on."""
    if value and field.binding and field.binding.put and field.binding.is_circumstance:
        with suppress(ValueError):
            return [
                each
                for each in field.binding.put(replace(creature, effects=()), value).effects
                if isinstance(each, str)
            ]
    return []


def switch_name(rules: Ruleset, entry: str) -> str:
    """One that these rules do not know goes by its own text, so that it can still be switched off."""
    effect = effect_in(rules, entry)
    if not effect:
        return entry.casefold()
    return f"{effect.name} {effect.detail}" if effect.varies else effect.name


def without(rules: Ruleset, effects: Iterable[str], names: Collection[str]) -> list[str]:
    return [each for each in effects if switch_name(rules, each) not in names]


def _new(rules: Ruleset, effects: Iterable[str], now: Iterable[str]) -> list[str]:
    return without(rules, effects, [switch_name(rules, each) for each in now])
