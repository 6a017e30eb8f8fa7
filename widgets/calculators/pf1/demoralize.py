"""The chance to leave a foe shaken, and for how long."""

from dataclasses import replace
from itertools import groupby

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import counted, spanning
from rulespkg.pf1.d20 import FACES, check_chance
from rulespkg.pf1.effects.abilities import size_now
from rulespkg.pf1.skill_attacks import BULK, bulk_beside, demoralize_dc, rounds_shaken, skill_bonus
from widgets.calculators.shared.creatures import AGAINST, CHARACTER_INPUTS
from widgets.calculators.shared.d20_inputs import ability_input
from widgets.framework.answer import Answer, amount, bonus_working, chance, total_working
from widgets.framework.bindings import stated
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import DataGrid
from widgets.framework.inputs import choice, number

_INTIMIDATE = number("intimidate", "Your Intimidate bonus", -20, 100)
INTIMIDATE = stated(_INTIMIDATE, "character", lambda _, you: you.skill("intimidate"))
HIT_DICE = stated(
    number("target_hd", "The foe's Hit Dice", 1, 60, 1),
    "foe",
    lambda _, foe: foe.level or None,
    lambda foe, hit_dice: replace(foe, hit_dice=hit_dice),
)
WISDOM = ability_input("target_wis", "Its Wisdom modifier", "foe", "wis")
COMPARED = choice("compared", "Your size beside it", BULK, "same size")
TRIES = number("tries", "Earlier tries this hour", 0, 20, fold="Trying again")


def answer(given: Given) -> Answer:
    you, foe = given.character, given.foe
    both_sized = you.stated_size and foe.stated_size
    grown = (replace(each, stated_size=size_now(given.rules, each)) for each in (you, foe))
    bulk = BULK[bulk_beside(*grown)] if both_sized else given[COMPARED]
    bonus = skill_bonus(given.rules, you, Step("Intimidate", "core-demoralize", given[INTIMIDATE]), bulk)
    dc = demoralize_dc(given.rules, foe, given[TRIES])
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
        hidden=[COMPARED.name] if both_sized else [],
    )


CALCULATOR = Calculator(
    "demoralize",
    "Demoralize",
    "How likely is a threat to shake this foe, and for how long?",
    (INTIMIDATE, HIT_DICE, WISDOM, COMPARED, TRIES, *CHARACTER_INPUTS, AGAINST),
    answer,
    {"intimidate": "8", "target_hd": "4", "target_wis": "1"},
)
