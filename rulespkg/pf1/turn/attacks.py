"""Which of its attacks a creature gets to make in one turn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.layers import rule
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.effect import Effect
from rulespkg.pf1.effects.in_force import effects_on, has_effect


class Volley(NamedTuple):
    swings: Sequence[Swing]
    why: Step
    grounds: Sequence[Step] = ()  # the numbers that `why` rests on


def slowed_by(rules: Ruleset, creature: Creature) -> Effect | None:
    """What leaves it only one action, if anything does."""
    return next((each for each in effects_on(rules, creature) if each.actions == "one"), None)


def without(swing: Swing, *effects: str) -> Swing:
    return replace(swing, without=swing.without.union(effects))


@rule("attacks-in-turn")
def attacks_in_turn(rules: Ruleset, creature: Creature, moves: int = 0) -> Volley:
    """The attacks of a turn spent on `moves` moves and otherwise on attacking."""
    swings, charging = wield(rules, creature), has_effect(rules, creature, "charging")
    one = [replace(swings[0], alone=True)]
    if slowed := slowed_by(rules, creature):
        why = Step(f"{slowed.title}: one action, so a move or a single attack", slowed.rule)
        return Volley([] if moves and not charging else one, why)
    if charging and has_effect(rules, creature, "pounce"):
        return Volley(swings, Step("A pounce ends the charge with a full attack", "core-monster-rules"))
    if charging:
        return Volley(one, Step("A charge ends in one attack", "core-charge"))
    if moves > 1:
        return Volley([], Step("Two moves leave no action to attack with", "core-actions"))
    if moves:
        return Volley(one, Step("After a move there is time for one attack", "core-actions"))
    return Volley(swings, Step("Standing still, a full attack", "core-full-attack"))
