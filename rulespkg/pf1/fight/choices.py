"""What a creature may do next. Whether it fits in the turn is for the turn check to say."""

from collections.abc import Sequence
from dataclasses import replace

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.trades import Trade
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.effects import options
from rulespkg.pf1.effects.in_force import switched
from rulespkg.pf1.effects.situations import CHARGING
from rulespkg.pf1.fight.fighters import Fighter
from rulespkg.pf1.turn.actions import (
    CHARGE,
    DEFENSIVELY,
    FULL_ATTACK,
    MOVE,
    POWER_ATTACK,
    STRIKE,
    TOTAL_DEFENSE,
    Action,
    as_played,
)
from rulespkg.pf1.turn.attacks import full_attack
from rulespkg.pf1.turn.check import check_turn, price
from rulespkg.pf1.turn.record import Turn, title

ACTIONS = (STRIKE, MOVE, CHARGE, FULL_ATTACK, POWER_ATTACK, DEFENSIVELY, TOTAL_DEFENSE)
FLAT_FOOTED = "flat-footed"
# What each action leaves on a creature until its next turn begins.
_STANCES = {
    POWER_ATTACK: options.POWER_ATTACK,
    DEFENSIVELY: options.FIGHTING_DEFENSIVELY,
    TOTAL_DEFENSE: options.TOTAL_DEFENSE,
    CHARGE: CHARGING,
}


def trade_for(rules: Ruleset, who: Fighter, action: Action) -> Trade:
    """What Power Attack, fighting defensively or total defense costs and gains."""
    creature = replace(who.creature, bab=who.creature.bab or 0)
    return options.trade_of(rules, creature, _STANCES[action], wield(rules, creature)[0].grip)


def in_stance(rules: Ruleset, who: Fighter, plan: Sequence[Action] = ()) -> Fighter:
    """With the effects of its turn so far, in place of those of the last."""
    on = [effect.name for action, effect in _STANCES.items() if action in _counted(plan)]
    off = [FLAT_FOOTED, *(effect.name for effect in _STANCES.values())]
    return who._replace(creature=switched(rules, who.creature, on, off))


def offered(rules: Ruleset, who: Fighter) -> list[Action]:
    """The actions that are ever of use to this creature under these rules."""
    useless = [FULL_ATTACK] if len(full_attack(rules, who.creature)) == 1 else []
    return [each for each in ACTIONS if each not in useless and not _never(rules, who, each)]


def turn_so_far(rules: Ruleset, who: Fighter, plan: Sequence[Action]) -> Turn:
    return _checked(rules, who, _counted(plan))


def faults(rules: Ruleset, who: Fighter, plan: Sequence[Action], action: Action, in_reach: bool) -> tuple[Step, ...]:
    """Why `action` cannot follow `plan`. There are no faults if it can."""
    if never := _never(rules, who, action):
        return (never,)
    if "declared" in action.traits:
        if action in plan:
            return (Step(f"{title(action)} is already declared, and lasts until your next turn.", action.anchor),)
        found = _checked(rules, who, [*plan, action, STRIKE]).faults
        return tuple(each for each in found if each.rule in (action.anchor, TOTAL_DEFENSE.anchor)) or found
    if "moves" in action.traits and in_reach:
        return (Step("A foe is already within your reach, so there is no gap to close.", "core-reach"),)
    if action == TOTAL_DEFENSE and DEFENSIVELY in plan:
        return _checked(rules, who, [*plan, action]).faults
    found = turn_so_far(rules, who, [*plan, action]).faults
    if not found and action in (STRIKE, FULL_ATTACK) and not in_reach:
        return (Step("No foe is within your reach. Move up to one first.", "core-reach"),)
    return found


def plainest(rules: Ruleset, who: Fighter, plan: Sequence[Action], in_reach: bool) -> Action | None:
    """Close in, then attack as often as the turn allows. It is all that a foe ever thinks of."""
    wishes = (each for each in (FULL_ATTACK, STRIKE, MOVE) if each in offered(rules, who))
    return next((each for each in wishes if not faults(rules, who, plan, each, in_reach)), None)


def _counted(plan: Sequence[Action]) -> list[Action]:
    """A way of fighting that has been declared counts from the first attack, since until then one may still come."""
    attacked = any("attacks" in each.traits for each in plan)
    return [each for each in plan if attacked or "declared" not in each.traits]


def _checked(rules: Ruleset, who: Fighter, plan: Sequence[Action]) -> Turn:
    """The whole plan is judged as the turn began, before any stance that it brings."""
    creature = in_stance(rules, who).creature
    # The first release left a staggered creature all three of its actions.
    if who.health.state != "active" and not (who.as_printed and rules.has("three-actions")):
        creature = creature.with_effects("staggered")
    return check_turn(rules, as_played(rules, plan), creature)


def _never(rules: Ruleset, who: Fighter, action: Action) -> Step | None:
    if not price(rules, *as_played(rules, [action])):
        return Step(f"These rules give {action.name} no cost, so it is left out of this fight.", action.anchor)
    if action != POWER_ATTACK:
        return None
    trade = trade_for(rules, who, action)
    if trade.needs and not who.creature.has_feat(trade.name):
        return Step(f"{trade.name} needs {trade.needs}.", trade.rule)
    return Step(f"{trade.refusal}.", trade.rule) if trade.refusal else None
