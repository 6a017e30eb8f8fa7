"""A saving throw: the bonus, and the chance to pass."""

from rulespkg.pf1 import d20
from rulespkg.pf1.saves import SAVES, save_bonus
from widgets.calculators.shared.conditions import conditions_input
from widgets.calculators.shared.d20 import die_value, not_counted
from widgets.calculators.shared.d20_inputs import MODIFIERS
from widgets.framework.answer import Answer, Working, bonus_working, chance, modifier
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number, optional_number
from widgets.framework.plots import faces_strip

SAVE = choice(
    "save",
    "Save",
    {save: save for save in SAVES},
    "fortitude",
    {"fort": "fortitude", "ref": "reflex"},
    labels={save: f"{save.capitalize()} ({ability})" for save, ability in SAVES.items()},
)
BASE = number("base", "Base save", 0, 100)
ABILITY = number("ability", "Ability modifier", -5, 50)
DC = optional_number("dc", "DC", 0, 200, hint="Optional")
CONDITIONS = conditions_input("saves", *SAVES, "dex")


def answer(given: Given) -> Answer:
    save, dc = given[SAVE], given[DC]
    bonus = save_bonus(
        given.rules, save, given[BASE], given[ABILITY], conditions=given[CONDITIONS], modifiers=given[MODIFIERS]
    )
    headline, working = (f"{save.capitalize()} ", modifier("bonus", bonus.value)), [bonus_working("Your bonus", bonus)]
    if dc is None:
        return Answer(headline, working, notes=not_counted(bonus))
    needed = d20.die_needed(bonus.value, dc)
    return Answer(
        (*headline, ": you need ", die_value(needed)),
        [*working, Working("The roll", d20.explained(bonus.value, dc, "core-saves"))],
        [chance("chance", d20.success_chance(bonus.value, dc), "Chance to save")],
        not_counted(bonus),
        lambda: [faces_strip(f"Your d20 against DC {dc}", d20.FACES, range(needed, 21), "Success", "Failure")],
    )


CALCULATOR = Calculator(
    "saving-throw",
    "Saving throw",
    "What do I add to this save, and how likely am I to pass?",
    (SAVE, BASE, ABILITY, DC, MODIFIERS, CONDITIONS),
    answer,
    {"save": "reflex", "base": "3", "ability": "2", "dc": "15", "modifiers": "+1 resistance (cloak)"},
)
