"""The chance to leave a foe shaken, and for how long."""

from itertools import groupby

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import counted, spanning
from rulespkg.pf1.d20 import FACES, check_chance
from rulespkg.pf1.skill_attacks import BULK, demoralize_dc, rounds_shaken, skill_bonus
from widgets.framework.answer import Answer, amount, bonus_working, chance, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import DataGrid
from widgets.framework.inputs import choice, number

INTIMIDATE = number("intimidate", "Your Intimidate bonus", -20, 100)
HIT_DICE = number("target_hd", "The foe's Hit Dice", 1, 60, 1)
WISDOM = number("target_wis", "Its Wisdom modifier", -5, 30)
COMPARED = choice("compared", "Your size beside it", BULK, "same size")
TRIES = number("tries", "Earlier tries this hour", 0, 20, fold="Trying again")


def answer(given: Given) -> Answer:
    bonus = skill_bonus(given.rules, Step("Intimidate", "core-demoralize", given[INTIMIDATE]), given[COMPARED])
    dc = demoralize_dc(given[HIT_DICE], given[WISDOM], given[TRIES])
    runs = [
        (rounds, list(faces))
        for rounds, faces in groupby(FACES, lambda face: rounds_shaken(face + bonus.value, dc.value))
    ]
    rows = [
        (spanning(faces[0], faces[-1]), f"Shaken for {counted(rounds, 'round')}" if rounds else "Nothing")
        for rounds, faces in runs
    ]
    return Answer(
        (
            chance("chance", check_chance(bonus.value, dc.value)),
            " to leave it shaken, against DC ",
            amount("dc", dc.value),
        ),
        [total_working("The DC", dc), bonus_working("Your check", bonus)],
        figures=lambda: [DataGrid("What each roll does", ("The d20 shows", "Result"), rows)],
    )


CALCULATOR = Calculator(
    "demoralize",
    "Demoralize",
    "How likely is a threat to shake this foe, and for how long?",
    (INTIMIDATE, HIT_DICE, WISDOM, COMPARED, TRIES),
    answer,
    {"intimidate": "8", "target_hd": "4", "target_wis": "1"},
)
