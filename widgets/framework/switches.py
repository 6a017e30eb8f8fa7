"""Switching a creature's effects on and off. They are kept in its own text, so they go wherever it goes."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.catalogue import effect_in
from rulespkg.pf1.reading.typed import split_choices, with_choices
from widgets.framework.bindings import CHOSEN, TYPED_EFFECTS
from widgets.framework.calculator import Given
from widgets.framework.inputs import Input, Whose


def switching(given: Given, whose: Whose, on: Sequence[str] = (), off: Collection[str] = ()) -> dict[str, str]:
    """The inputs to rewrite. What is switched `off` goes from wherever it is, and the rest is left as it was typed."""
    creature = given.character if whose == "character" else given.foe
    fields = [field for field in given.in_use if field.binding and field.binding.whose == whose]
    changes = {field.name: text for field in fields if (text := _without(given, field, creature, off)) is not None}
    added = [name for name in on if name not in _names(given.rules, creature.effects)]
    if holder := _holder(given, whose, fields):
        printed, effects, routine = split_choices(given.typed[holder])
        return changes | {holder: with_choices(printed, [*_kept(given.rules, effects, off), *added], routine)}
    typed = TYPED_EFFECTS[whose]
    return changes | {typed: ", ".join([*_kept(given.rules, given.values[typed], off), *added])}


def _holder(given: Given, whose: Whose, fields: Sequence[Input[Any]]) -> str | None:
    """The input that holds the creature's text, unless plain fields make it."""
    boxes = (field.name for field in fields if field.control == "paste" and given[field])
    return next(boxes, CHOSEN[whose] if given.chosen(whose) else None)


def _without(given: Given, field: Input[Any], creature: Creature, off: Collection[str]) -> str | None:
    """The field's text without those effects, or None if it gives none of them."""
    if field.control == "paste" or not (field.binding and field.binding.put):
        return None
    brought = field.binding.put(replace(creature, effects=()), given[field]).effects
    if _names(given.rules, brought).isdisjoint(off):
        return None
    return ", ".join(_kept(given.rules, given[field], off)) if isinstance(given[field], list) else field.default


def _kept(rules: Ruleset, effects: Iterable[str], off: Collection[str]) -> list[str]:
    return [each for each in effects if _names(rules, [each]).isdisjoint(off)]


def _names(rules: Ruleset, effects: Iterable[object]) -> set[str]:
    """One that these rules do not know goes by its own text, so that it can still be switched off."""
    typed = (each for each in effects if isinstance(each, str))
    return {effect.name if (effect := effect_in(rules, each)) else each.casefold() for each in typed}
