"""What each action costs out of the turn's three."""

from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.layers import Parameter, Slot
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.pf1.turn import actions as core
from rulespkg.pf1.turn.actions import Action
from rulespkg.pf1.turn.record import Price
from rulespkg.three_action.rulings import CASTING_COST

ACTIONS_A_TURN = Parameter("three-action.actions-a-turn", "Actions in a turn", 3, 1, 10, "three-action-actions")


def cost_parameter(name: str, label: str, default: int, anchor: str) -> Parameter[int]:
    return Parameter(f"three-action.{name}-cost", f"Actions for {label}", default, 1, 10, anchor)


MOVE_COST = cost_parameter("move", "a Move", 1, "three-action-move")
STRIKE_COST = cost_parameter("strike", "a Strike", 1, "three-action-strike")
SKILL_COST = cost_parameter("skill", "a Skill", 1, "three-action-skill")
RAPID_SHOT_COST = cost_parameter("rapid-shot", "Rapid Shot", 2, "three-action-rapid-shot")
SPELLSTRIKE_COST = cost_parameter("spellstrike", "Spellstrike", 2, "three-action-spellstrike")
READY_COST = cost_parameter("ready", "readying an action", 1, "three-action-other-actions")
ABILITY_COST = cost_parameter("special-ability", "a special ability", 1, "three-action-other-actions")
SWIFT_SPELL_COST = cost_parameter("swift-spell", "a swift spell", 1, CASTING_COST.anchor)
CAST_COST = cost_parameter("cast", "a standard spell", 1, CASTING_COST.anchor)
LONG_CAST_COST = cost_parameter("full-round-cast", "a full-round spell", 2, CASTING_COST.anchor)
TABLE_CAST_COST = cost_parameter("table-cast", "a standard spell, by the table's reading", 2, CASTING_COST.anchor)
TABLE_LONG_CAST_COST = cost_parameter(
    "table-full-round-cast", "a full-round spell, by the table's reading", 3, CASTING_COST.anchor
)

SING = Action(
    "sing", "none", "no", "three-action-singing", (), ("singing", "song", "raging song", "perform"), ("bard", "skald")
)


class Cost(NamedTuple):
    action: str
    actions: Parameter[int]
    by_the_table: Parameter[int] | None = None  # where the quick-reference table disagrees with the text
    why: Step | None = None  # where it borrows another action's cost


COSTS: Slot[Cost] = Slot(
    "three-action-costs",
    (
        *(Cost(action.name, MOVE_COST) for action in (core.MOVE, core.CRAWL, core.CLIMB, core.SWIM)),
        *(Cost(action.name, STRIKE_COST) for action in (core.STRIKE, core.SHOOT, core.UNARMED)),
        Cost(core.RAPID_SHOT.name, RAPID_SHOT_COST),
        Cost(core.SPELLSTRIKE.name, SPELLSTRIKE_COST),
        Cost(core.CAST.name, CAST_COST, TABLE_CAST_COST),
        Cost(core.LONG_CAST.name, LONG_CAST_COST, TABLE_LONG_CAST_COST),
        Cost(core.SWIFT_SPELL.name, SWIFT_SPELL_COST),
        Cost(core.READY.name, READY_COST),
        Cost(core.ABILITY.name, ABILITY_COST),
    ),
)


def listed_cost(rules: Ruleset, action: Action) -> Cost | None:
    if action.takes != core.actions(rules).get(action.name, action).takes:
        return None  # the player has said that this time it is, say, a free action
    skill = Cost(action.name, SKILL_COST) if "skill" in action.traits else None
    return next((cost for cost in rules.all(COSTS) if cost.action == action.name), skill)


def is_free(action: Action) -> bool:
    """Drawing a weapon is the turn's free action, as it is for the Fighter in the glade."""
    return action.cost is None and (action.takes == "free" or action.name == core.DRAW.name)


def is_swift(action: Action) -> bool:
    return action.cost is None and action.takes == "swift" and "spell" not in action.traits


def price(rules: Ruleset, action: Action) -> Price | None:
    if action.cost is not None:
        return Price(action.cost, f"{counted(action.cost, 'action')}, as your table rules", READY_COST.anchor)
    if cost := listed_cost(rules, action):
        reading = rules.ruling(CASTING_COST)
        parameter = cost.by_the_table if cost.by_the_table and reading == "table" else cost.actions
        ruled = f" (ruling on spell costs: the {reading})" if cost.by_the_table else ""
        amount = rules.value(parameter)
        return Price(amount, counted(amount, "action") + ruled, parameter.anchor)
    if is_free(action) or is_swift(action):
        return Price(0, f"the turn's {'free' if is_free(action) else 'swift'} action", "three-action-free-actions")
    if action.takes == "none" and action.name != core.STEP.name:
        return Price(0, "no action", action.anchor)
    return None


def usual_actions(rules: Ruleset) -> tuple[Action, ...]:
    everyone = (core.MOVE, core.STRIKE, core.SKILL, core.CAST, core.LONG_CAST, core.SWIFT_SPELL)
    return (*everyone, core.RAPID_SHOT, core.SPELLSTRIKE)
