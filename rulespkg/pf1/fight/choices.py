"""What a creature may do next. Whether it fits in the turn is for the turn check to say."""

from collections.abc import Sequence

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.fight.fighters import Fighter
from rulespkg.pf1.options import Trade, fighting_defensively, power_attack, total_defense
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
from rulespkg.pf1.turn.check import check_turn, price
from rulespkg.pf1.turn.record import Turn, title

ACTIONS = (STRIKE, MOVE, CHARGE, FULL_ATTACK, POWER_ATTACK, DEFENSIVELY, TOTAL_DEFENSE)


def trade_of(rules: Ruleset, who: Fighter, action: Action) -> Trade:
    """What Power Attack, fighting defensively or total defense costs and gains."""
    if action == POWER_ATTACK:
        return power_attack(rules, who.attacker.bab or 0, who.attacker.attacks[0].grip)
    return fighting_defensively(rules) if action == DEFENSIVELY else total_defense(rules)


def offered(rules: Ruleset, who: Fighter) -> list[Action]:
    """The actions that are ever of use to this creature under these rules."""
    useless = [FULL_ATTACK] if len(who.attacker.attacks) == 1 else []
    return [each for each in ACTIONS if each not in useless and not _never(rules, who, each)]


def turn_so_far(rules: Ruleset, who: Fighter, plan: Sequence[Action]) -> Turn:
    """A way of fighting that has been declared counts from the first attack, since until then one may still come."""
    attacked = any("attacks" in each.traits for each in plan)
    counted = (each for each in plan if attacked or "declared" not in each.traits)
    return check_turn(rules, as_played(rules, counted), who.actor)


def faults(rules: Ruleset, who: Fighter, plan: Sequence[Action], action: Action, in_reach: bool) -> tuple[Step, ...]:
    """Why `action` cannot follow `plan`. There are no faults if it can."""
    if never := _never(rules, who, action):
        return (never,)
    if "declared" in action.traits:
        if action in plan:
            return (Step(f"{title(action)} is already declared, and lasts until your next turn.", action.anchor),)
        found = check_turn(rules, as_played(rules, [*plan, action, STRIKE]), who.actor).faults
        return tuple(each for each in found if each.rule in (action.anchor, TOTAL_DEFENSE.anchor)) or found
    if "moves" in action.traits and in_reach:
        return (Step("A foe is already within your reach, so there is no gap to close.", "core-reach"),)
    if action == TOTAL_DEFENSE and DEFENSIVELY in plan:
        return check_turn(rules, as_played(rules, [*plan, action]), who.actor).faults
    found = turn_so_far(rules, who, [*plan, action]).faults
    if not found and action in (STRIKE, FULL_ATTACK) and not in_reach:
        return (Step("No foe is within your reach. Move up to one first.", "core-reach"),)
    return found


def plainest(rules: Ruleset, who: Fighter, plan: Sequence[Action], in_reach: bool) -> Action | None:
    """Close in, then attack as often as the turn allows. It is all that a foe ever thinks of."""
    wishes = (each for each in (FULL_ATTACK, STRIKE, MOVE) if each in offered(rules, who))
    return next((each for each in wishes if not faults(rules, who, plan, each, in_reach)), None)


def _never(rules: Ruleset, who: Fighter, action: Action) -> Step | None:
    if not price(rules, *as_played(rules, [action])):
        return Step(f"These rules give {action.name} no cost, so it is left out of this fight.", action.anchor)
    if action != POWER_ATTACK:
        return None
    trade = trade_of(rules, who, action)
    if trade.needs and not who.block.has_feat(trade.name):
        return Step(f"{trade.name} needs {trade.needs}.", trade.rule)
    return Step(f"{trade.refusal}.", trade.rule) if trade.refusal else None
