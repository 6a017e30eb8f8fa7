"""Situations: where a creature stands and what it is doing. Each works as a condition does."""

from rulespkg.kernel.layers import Parameter, Slot
from rulespkg.pf1.conditions import Condition

FLANKING_BONUS = Parameter("flanking.bonus", "Attack bonus for flanking", 2, 0, 10, "core-flanking")
CHARGE_BONUS = Parameter("charge.attack-bonus", "Attack bonus on a charge", 2, 0, 10, "core-charge")
CHARGE_AC = Parameter("charge.ac-penalty", "AC penalty after a charge", -2, -10, 0, "core-charge")
COVER_AC = Parameter("cover.ac-bonus", "AC bonus from ordinary or soft cover", 4, 0, 20, "core-cover")
MISS_CHANCE = Parameter("concealment.miss-chance", "Miss chance from concealment (%)", 20, 0, 100, "core-concealment")
TOTAL_MISS_CHANCE = Parameter(
    "concealment.total-miss-chance", "Miss chance from total concealment (%)", 50, 0, 100, "core-concealment"
)

FLANKING = Condition("flanking", "", "core-flanking", {"melee": FLANKING_BONUS})
CHARGING = Condition("charging", "", "core-charge", {"melee": CHARGE_BONUS, "ac": CHARGE_AC})
HIGHER_GROUND = Condition("higher ground", "", "core-situations", {"melee": 1})
KNEELING = Condition("kneeling", "Sitting is the same.", "core-situations", {"melee-ac": -2, "ranged-ac": 2})
SQUEEZING = Condition("squeezing", "Each square costs double.", "core-squeezing", {"attack": -4, "ac": -4})

# Cover is a type of its own here, so that only the best grade counts.
COVERS = (
    Condition("partial cover", "More than half of it is exposed.", "core-cover", {"ac": 2, "reflex": 1}, "cover"),
    Condition("cover", "It may try Stealth.", "core-cover", {"ac": COVER_AC, "reflex": 2}, "cover"),
    Condition("soft cover", "A creature is in the way. No Stealth.", "core-cover", {"ranged-ac": COVER_AC}, "cover"),
    Condition(
        "improved cover",
        "An arrow slit, say. It gains +10 on Stealth, and improved evasion.",
        "core-cover",
        {"ac": 8, "reflex": 4},
        "cover",
    ),
)
CONCEALMENTS = (
    Condition("concealment", "It may try Stealth.", "core-concealment", miss_chance=MISS_CHANCE),
    Condition(
        "total concealment",
        "Attackers must pick a square, and get no attacks of opportunity against it.",
        "core-concealment",
        miss_chance=TOTAL_MISS_CHANCE,
    ),
)

SITUATIONS = Slot("situations", (FLANKING, CHARGING, HIGHER_GROUND, KNEELING, SQUEEZING, *COVERS, *CONCEALMENTS))
