"""The chance that a feint works."""

from rulespkg.kernel.derivation import Step
from rulespkg.pf1.d20 import check_chance
from rulespkg.pf1.skill_attacks import MINDS, feint_dc, mind_of, skill_bonus
from widgets.calculators.shared.creatures import AGAINST, CHARACTER_INPUTS
from widgets.calculators.shared.d20_inputs import ability_input
from widgets.framework.answer import Answer, Working, amount, bonus_working, chance, total_working
from widgets.framework.bindings import figure, stated
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number, optional_number

BLUFF = stated(number("bluff", "Your Bluff bonus", -20, 100), "character", lambda _, you: you.skill("bluff"))
BAB = figure(number("target_bab", "The foe's BAB", 0, 60), "foe", "bab")
WISDOM = ability_input("target_wis", "Its Wisdom modifier", "foe", "wis")
_SENSE_MOTIVE = optional_number("sense_motive", "Its Sense Motive bonus", -20, 100, hint="Only if it is trained")
SENSE_MOTIVE = stated(_SENSE_MOTIVE, "foe", lambda _, foe: foe.skill("sense motive"))
_WITS = {"animal": "Of animal wits (Int 1 or 2)"}
_MIND = choice("mind", "The foe is", {name: name for name in MINDS}, "humanoid", labels=_WITS)
MIND = stated(_MIND, "foe", lambda _, foe: mind_of(foe))


def answer(given: Given) -> Answer:
    penalties = MINDS[given[MIND]]
    if penalties is None:
        why = Working("Why", [Step("A creature with no Intelligence score cannot be misled", "core-feint")])
        return Answer((chance("chance", 0), ": a feint cannot work"), [why], tone="bad")
    bonus = skill_bonus(given.rules, given.character, Step("Bluff", "core-feint", given[BLUFF]), penalties)
    dc = feint_dc(given.rules, given.foe, given[SENSE_MOTIVE])
    return Answer(
        (chance("chance", check_chance(bonus.value, dc.value)), " to feint, against DC ", amount("dc", dc.value)),
        [total_working("The DC", dc), bonus_working("Your check", bonus)],
    )


CALCULATOR = Calculator(
    "feint",
    "Feint",
    "How likely is a feint to fool this foe?",
    (BLUFF, BAB, WISDOM, SENSE_MOTIVE, MIND, *CHARACTER_INPUTS, AGAINST),
    answer,
    {"bluff": "8", "target_bab": "4", "target_wis": "1"},
)
