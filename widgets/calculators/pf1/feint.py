"""The chance that a feint works."""

from rulespkg.kernel.derivation import Step
from rulespkg.pf1.d20 import check_chance
from rulespkg.pf1.skill_attacks import MINDS, feint_dc, skill_bonus
from widgets.framework.answer import Answer, Working, amount, bonus_working, chance, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number, optional_number

BLUFF = number("bluff", "Your Bluff bonus", -20, 100)
BAB = number("target_bab", "The foe's BAB", 0, 60)
WISDOM = number("target_wis", "Its Wisdom modifier", -5, 30)
SENSE_MOTIVE = optional_number("sense_motive", "Its Sense Motive bonus", -20, 100, hint="Only if it is trained")
MIND = choice("mind", "The foe is", MINDS, "humanoid", labels={"animal": "Of animal wits (Int 1 or 2)"})


def answer(given: Given) -> Answer:
    penalties = given[MIND]
    if penalties is None:
        why = Working("Why", [Step("A creature with no Intelligence score cannot be misled", "core-feint")])
        return Answer((chance("chance", 0), ": a feint cannot work"), [why], tone="bad")
    bonus = skill_bonus(given.rules, Step("Bluff", "core-feint", given[BLUFF]), penalties)
    dc = feint_dc(given[BAB], given[WISDOM], given[SENSE_MOTIVE])
    return Answer(
        (chance("chance", check_chance(bonus.value, dc.value)), " to feint, against DC ", amount("dc", dc.value)),
        [total_working("The DC", dc), bonus_working("Your check", bonus)],
    )


CALCULATOR = Calculator(
    "feint",
    "Feint",
    "How likely is a feint to fool this foe?",
    (BLUFF, BAB, WISDOM, SENSE_MOTIVE, MIND),
    answer,
    {"bluff": "8", "target_bab": "4", "target_wis": "1"},
)
