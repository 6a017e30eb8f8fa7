"""Situations: where a creature stands and what it is doing."""

from functools import partial

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.bonus import into_melee
from rulespkg.pf1.attack.grips import MOUNTED_LANCE
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.effects.effect import Context, Effect, bonus
from rulespkg.pf1.effects.in_force import has_effect

FLANKING_BONUS = Parameter("flanking.bonus", "Attack bonus for flanking", 2, 0, 10, "core-flanking")
CHARGE_BONUS = Parameter("charge.attack-bonus", "Attack bonus on a charge", 2, 0, 10, "core-charge")
CHARGE_AC = Parameter("charge.ac-penalty", "AC penalty after a charge", -2, -10, 0, "core-charge")
COVER_AC = Parameter("cover.ac-bonus", "AC bonus from ordinary or soft cover", 4, 0, 20, "core-cover")
MISS_CHANCE = Parameter("concealment.miss-chance", "Miss chance from concealment (%)", 20, 0, 100, "core-concealment")
TOTAL_MISS_CHANCE = Parameter(
    "concealment.total-miss-chance", "Miss chance from total concealment (%)", 50, 0, 100, "core-concealment"
)

_situation = partial(Effect, kind="situation")
# Cover is a type of its own here, so that only the best grade counts.
_cover = partial(bonus, type="cover")


def unflankable(rules: Ruleset, creature: Creature) -> bool:
    wary = has_effect(rules, creature, "improved uncanny dodge", "all-around vision")
    return wary or defences_of(rules, creature).immune_to("flanking")


def _can_be_flanked(flanking: Effect, context: Context) -> str:
    return "this target cannot be flanked" if unflankable(context.rules, context.foe) else ""


def _on_foot(charging: Effect, context: Context, hit: Hit) -> Hit:
    rules, creature, _, swing = context
    mounted = swing.grip == MOUNTED_LANCE or has_effect(rules, creature, "spirited charge")
    if mounted or "lance" not in swing.attack.name.lower():
        return hit
    return hit.plus(Step("A lance's double damage: it takes the grip of a mounted lance", charging.rule, counts=False))


FLANKING = _situation("flanking", "", "core-flanking", bonus(FLANKING_BONUS, "melee"), when=(_can_be_flanked,))
CHARGING = _situation(
    "charging",
    "",
    "core-charge",
    bonus(CHARGE_BONUS, "melee") + bonus(CHARGE_AC, "ac"),
    aliases=("charge",),
    on_hit=_on_foot,
)
INTO_MELEE = _situation(
    "shooting into melee", "", "core-range", bonus(into_melee().amount, "ranged"), aliases=("into melee",)
)
COVERS = (
    _situation(
        "partial cover", "More than half of it is exposed.", "core-cover", _cover(2, "ac") + _cover(1, "reflex")
    ),
    _situation("cover", "It may try Stealth.", "core-cover", _cover(COVER_AC, "ac") + _cover(2, "reflex")),
    _situation("soft cover", "A creature is in the way. No Stealth.", "core-cover", _cover(COVER_AC, "ranged-ac")),
    _situation(
        "improved cover",
        "An arrow slit, say. It gains +10 on Stealth, and improved evasion.",
        "core-cover",
        _cover(8, "ac") + _cover(4, "reflex"),
    ),
)
CONCEALMENTS = (
    _situation("concealment", "It may try Stealth.", "core-concealment", miss_chance=MISS_CHANCE),
    _situation(
        "total concealment",
        "Attackers must pick a square, and get no attacks of opportunity against it.",
        "core-concealment",
        miss_chance=TOTAL_MISS_CHANCE,
    ),
)
SITUATIONS = (
    FLANKING,
    CHARGING,
    INTO_MELEE,
    _situation("higher ground", "", "core-situations", bonus(1, "melee"), aliases=("high ground",)),
    _situation(
        "kneeling",
        "Sitting is the same.",
        "core-situations",
        bonus(-2, "melee-ac") + bonus(2, "ranged-ac"),
        aliases=("sitting",),
    ),
    _situation("feinted", "Against the feinter's next melee attack.", "core-feint", denies_dex=True),
    _situation("squeezing", "Each square costs double.", "core-squeezing", bonus(-4, "attack", "ac")),
    *COVERS,
    *CONCEALMENTS,
)
