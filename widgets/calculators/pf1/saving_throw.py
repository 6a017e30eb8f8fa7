"""A saving throw: the bonus, and the chance to pass."""

from dataclasses import replace
from typing import Any

from rulespkg.pf1 import d20
from rulespkg.pf1.combatant import ABILITIES
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.modifiers import score_for
from rulespkg.pf1.saves import SAVES, save_bonus
from widgets.calculators.shared.conditions import conditions_input
from widgets.calculators.shared.creatures import AGAINST, CHARACTER_INPUTS
from widgets.calculators.shared.d20 import die_value, not_counted
from widgets.calculators.shared.d20_inputs import modifiers_input
from widgets.framework.answer import Answer, Working, bonus_working, chance, modifier
from widgets.framework.bindings import describing
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number, optional_number
from widgets.framework.plots import faces_strip


def _prints_saves(creature: Creature) -> bool:
    return None not in (creature.fortitude, creature.reflex, creature.will)


def _with_ability(creature: Creature, modifier: int) -> Creature:
    unknown = (ABILITIES[each].lower() for each in SAVES.values() if creature.score(each) is None)
    scores: dict[str, Any] = dict.fromkeys(unknown, score_for(modifier))
    return replace(creature, **scores)


SAVE = choice(
    "save",
    "Save",
    {save: save for save in SAVES},
    "fortitude",
    {"fort": "fortitude", "ref": "reflex"},
    labels={save: f"{save.capitalize()} ({ABILITIES[ability]})" for save, ability in SAVES.items()},
)
BASE = describing(
    number("base", "Base save", 0, 100),
    "character",
    lambda creature, base: replace(creature, base_saves=(base, base, base)),
    unless=_prints_saves,
)
ABILITY = describing(number("ability", "Ability modifier", -5, 50), "character", _with_ability, unless=_prints_saves)
MODIFIERS = modifiers_input("saves")
DC = optional_number("dc", "DC", 0, 200, hint="Optional")
CONDITIONS = conditions_input("saves", *SAVES, "dex")


def answer(given: Given) -> Answer:
    save, dc = given[SAVE], given[DC]
    bonus = save_bonus(given.rules, given.character, save, given.foe)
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
    (SAVE, BASE, ABILITY, DC, MODIFIERS, CONDITIONS, *CHARACTER_INPUTS, AGAINST),
    answer,
    {"save": "reflex", "base": "3", "ability": "2", "dc": "15", "modifiers": "+1 resistance (cloak)"},
)
