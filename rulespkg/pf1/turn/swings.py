"""The attack rolls that one action of a turn holds."""

from dataclasses import replace

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.bonus import attack_bonus
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.routines import RAPID_SHOT
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.modifiers import stacked
from rulespkg.pf1.turn import actions
from rulespkg.pf1.turn.actions import Action


def routine_for(rules: Ruleset, creature: Creature, action: Action) -> tuple[Swing, ...]:
    """The full attack in use, unless the action is a shot and it has to take up a ranged weapon."""
    ranged = [number for number, routine in enumerate(creature.routines, 1) if routine[0].ranged]
    if action.name in (actions.SHOOT.name, actions.RAPID_SHOT.name) and ranged and not creature.routine[0].ranged:
        creature = replace(creature, routine_number=ranged[0])
    return wield(rules, creature)


def alone(routine: tuple[Swing, ...]) -> Swing:
    return replace(routine[0], alone=True)


def further(swing: Swing, *steps: Step) -> Swing:
    """With more that its place in the turn adds to the roll."""
    return replace(swing, place=swing.place + steps)


def rapidly(*shots: Swing) -> tuple[Swing, ...]:
    return tuple(further(shot, *stacked([RAPID_SHOT])) for shot in shots)


def setback(rules: Ruleset, creature: Creature, action: Action, swing: Swing) -> Derivation:
    """Whatever sets a roll below the first of its routine, made alone."""
    penalty = None if swing.alone and swing.paired else swing.attack.penalty
    named = Derivation((*stacked([penalty] if penalty else []), *swing.place))
    best = attack_bonus(rules, creature, alone(routine_for(rules, creature, action)))
    gap = attack_bonus(rules, creature, swing).value - best.value
    if gap == named.value:
        return named
    return named.becomes(gap, "Its printed bonus, against that of your first attack made alone", "core-full-attack")
