"""Where pathFinal Fantasy and the three-action hybrid meet. Neither mentions the other: this is all our ruling."""

from rulespkg.kernel.layers import HouseRule, Layer, Ruling
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pathfinal.actions import HAMSTRING, SCAN, THROW
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.reductions import meets_dr
from rulespkg.pf1.damage.types import DamageType
from rulespkg.three_action.costs import COSTS, SKILL_COST, STRIKE_COST, Cost, cost_parameter
from rulespkg.three_action.house_dr import weapons_only

DR_AGAINST_SPELLS = Ruling(
    "dr-against-spells",
    "Does DR reduce a spell that deals physical damage?",
    {"applies": "Yes, as pathFinal Fantasy says", "never": "No, as the three-action hybrid says"},
    "applies",
    "The two disagree, and pathFinal Fantasy's rule is the more specific one.",
    "both-dr-against-spells",
)

THROW_COST = cost_parameter("throw", "a Throw, with pathFinal Fantasy", 1, "both-actions")


def _meets_dr(rules: Ruleset, hit: Hit, damage: DamageType) -> bool:
    reading = meets_dr.as_written if rules.ruling(DR_AGAINST_SPELLS) == "applies" else weapons_only
    return reading(rules, hit, damage)


HOUSE_RULES = (
    HouseRule(
        "both-dr-against-spells",
        "DR against physical spells",
        "DR, house DR included, reduces a spell that deals physical damage.",
        DR_AGAINST_SPELLS.anchor,
        ("three-action-what-dr-stops",),
        (meets_dr.replace(_meets_dr),),
        overrides=("no-dr-against-spells",),
        needs=("no-dr-against-spells",),
    ),
    HouseRule(
        "both-actions",
        "What Hamstring, Throw and scanning cost",
        "Hamstring replaces an attack within a Strike, scanning is a Skill, and Throw has a cost of its own.",
        THROW_COST.anchor,
        ("three-action-other-actions",),
        (
            COSTS.add(Cost(HAMSTRING.name, STRIKE_COST, anchor=THROW_COST.anchor)),
            COSTS.add(Cost(SCAN.name, SKILL_COST, anchor=THROW_COST.anchor)),
            COSTS.add(Cost(THROW.name, THROW_COST)),
        ),
        needs=("three-actions",),
    ),
    # The rest need no code: each layer's own stages already meet in this way.
    HouseRule(
        "both-combat-options",
        "Combat options take no action",
        "Declare Power Attack and fighting defensively before the turn's first attack. Fighting defensively needs a "
        "Strike.",
        "both-combat-options",
        ("three-action-strike",),
        needs=("three-actions",),
    ),
    HouseRule(
        "both-level-bonus",
        "The level bonus takes the hit's type",
        "It is added before Guard and interactions, so it is multiplied or absorbed with the main damage.",
        "both-level-bonus",
        ("three-action-level-bonus",),
        needs=("level-bonus",),
    ),
    HouseRule(
        "both-guard",
        "Guard against several Strikes",
        "Each hit that Guard stops uses one charge, before any DR.",
        "both-guard",
        needs=("three-actions",),
    ),
    HouseRule(
        "both-phys-elemental",
        "House DR against physElemental damage",
        "It applies, and competes with the target's other DRs.",
        "both-phys-elemental",
        ("three-action-house-dr",),
        needs=("house-dr",),
    ),
    HouseRule(
        "both-resistance",
        "House DR and energy resistance",
        "If house DR stops all damage, only the larger of it and a numbered resistance counts.",
        "both-resistance",
        needs=("house-dr",),
    ),
)

LAYER = Layer("combined", "Both layers", HOUSE_RULES, (DR_AGAINST_SPELLS,), joins=("pathfinal", "three-action"))
