"""Armor Class: normal, touch and flat-footed, with the bonuses that did not stack."""

from dataclasses import replace
from functools import partial

from rulespkg.pf1.armor_class import armor_class, concealment_steps, miss_chance
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.in_force import switched
from rulespkg.pf1.turn.attacks import FEINTED
from widgets.calculators.pf1._ac_bonuses import AC_MODIFIERS
from widgets.calculators.shared.conditions import conditions_input
from widgets.calculators.shared.creatures import AGAINST, CHARACTER_INPUTS
from widgets.calculators.shared.d20 import not_counted
from widgets.calculators.shared.d20_inputs import SIZE, abilities, not_printed, score_warnings
from widgets.framework.answer import Answer, Value, Working, amount, total_working
from widgets.framework.bindings import describing
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import Input, number, optional_number


def _prints_ac(creature: Creature) -> bool:
    return creature.ac is not None


def _part(field: Input[int]) -> Input[int]:
    """One of the parts of an AC, under the name that a stat block gives it."""

    def put(creature: Creature, bonus: int) -> Creature:
        return replace(creature, ac_parts=(*creature.ac_parts, (field.name, bonus))) if bonus else creature

    return describing(field, "character", put, _prints_ac)


ARMOR = _part(number("armor", "Armor bonus", 0, 100, hint="With its enhancement"))
SHIELD = _part(number("shield", "Shield bonus", 0, 100, hint="With its enhancement"))
NATURAL = _part(number("natural", "Natural armor", 0, 100))
_, DEX = abilities(_prints_ac)
MAX_DEX = describing(
    optional_number("max_dex", "Armor's maximum Dexterity", 0, 50, hint="Optional"),
    "character",
    lambda creature, most: replace(creature, max_dex=most),
    _prints_ac,
)
CONDITIONS = conditions_input("ac", "melee-ac", "ranged-ac", "dex")


def answer(given: Given) -> Answer:
    rules, defender = given.rules, given.character
    against = partial(armor_class, rules, defender, given.foe)
    unready = partial(armor_class, rules, defender.with_effects("flat-footed"), given.foe)
    shot = partial(armor_class, rules, switched(rules, defender, off=[FEINTED]), given.foe, ranged=True)
    normal, touch, flat_footed, ranged = against(), against(touch=True), unready(), shot()
    shown = {"AC": normal, "Touch AC": touch, "Flat-footed AC": flat_footed}
    facts = [amount("flat_footed_touch", unready(touch=True).value, "Flat-footed touch")]
    notes = [*score_warnings(given), *not_counted(normal)]
    notes += not_printed(given, ac="AC", touch="touch AC", flat_footed="flat-footed AC")
    if ranged.value == normal.value:
        facts.append(Value("ranged", ranged.value, ""))
    else:
        shown["AC against ranged attacks"] = ranged
        facts.append(amount("ranged", ranged.value, "Against ranged attacks"))
        facts.append(amount("ranged_touch", shot(touch=True).value, "Against ranged touch"))
        notes.insert(0, "Those are against melee attacks.")
    ghostly = against(incorporeal=True)
    facts.append(amount("incorporeal_touch", ghostly.value, "Against an incorporeal touch"))
    if ghostly.value == touch.value:
        facts[-1] = facts[-1]._replace(text="")
    else:
        shown["Incorporeal touch AC"] = ghostly
    working = [total_working(title, each) for title, each in shown.items()]
    unseen, from_afar = (miss_chance(rules, given.foe, defender, at_range) for at_range in (False, True))
    if from_afar != unseen:
        facts.append(Value("ranged_miss_chance", from_afar, f"{from_afar}%", "Miss chance at range"))
    if unseen:
        facts.append(Value("miss_chance", unseen, f"{unseen}%", "Miss chance"))
        working.append(Working("Miss chance", concealment_steps(unseen)))
    return Answer(
        (
            *("AC ", amount("ac", normal.value)),
            *(", touch ", amount("touch", touch.value)),
            *(", flat-footed ", amount("flat_footed", flat_footed.value)),
        ),
        working,
        facts,
        notes,
    )


CALCULATOR = Calculator(
    "armor-class",
    "Armor Class",
    "What are my AC, touch AC and flat-footed AC, and which bonuses count?",
    (ARMOR, SHIELD, NATURAL, DEX, MAX_DEX, SIZE, AC_MODIFIERS, CONDITIONS, *CHARACTER_INPUTS, AGAINST),
    answer,
    {"armor": "5", "shield": "2", "dex": "2", "modifiers": "+1 dodge, +4 armor (mage armor)"},
)
