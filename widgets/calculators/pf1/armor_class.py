"""Armor Class: normal, touch and flat-footed, with the bonuses that did not stack."""

from functools import partial

from rulespkg.pf1.armor_class import armor_class
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.conditions import concealment_steps, miss_chance
from rulespkg.pf1.modifiers import Modifier
from widgets.calculators.pf1._ac_bonuses import AC_MODIFIERS
from widgets.calculators.shared.conditions import conditions_input
from widgets.calculators.shared.d20 import not_counted
from widgets.calculators.shared.d20_inputs import DEX, SIZE, score_warnings
from widgets.framework.answer import Answer, Value, Working, amount, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number, optional_number

ARMOR = number("armor", "Armor bonus", 0, 100, hint="With its enhancement")
SHIELD = number("shield", "Shield bonus", 0, 100, hint="With its enhancement")
NATURAL = number("natural", "Natural armor", 0, 100)
MAX_DEX = optional_number("max_dex", "Armor's maximum Dexterity", 0, 50, hint="Optional")
CONDITIONS = conditions_input("ac", "melee-ac", "ranged-ac", "dex")


def answer(given: Given) -> Answer:
    defender = Combatant(dexterity=given[DEX], size=given[SIZE])
    worn = {"armor": given[ARMOR], "shield": given[SHIELD], "natural armor": given[NATURAL]}
    modifiers = [*(Modifier("", bonus, kind, "core-ac") for kind, bonus in worn.items() if bonus), *given[AC_MODIFIERS]]
    against = partial(
        armor_class, given.rules, defender, modifiers, max_dex=given[MAX_DEX], conditions=given[CONDITIONS]
    )
    normal, touch, flat_footed, ranged = against(), against(touch=True), against(denied=True), against(ranged=True)
    shown = {"AC": normal, "Touch AC": touch, "Flat-footed AC": flat_footed}
    facts = [amount("flat_footed_touch", against(touch=True, denied=True).value, "Flat-footed touch")]
    notes = [*score_warnings(defender), *not_counted(normal)]
    if ranged.value == normal.value:
        facts.append(Value("ranged", ranged.value, ""))
    else:
        shown["AC against ranged attacks"] = ranged
        facts.append(amount("ranged", ranged.value, "Against ranged attacks"))
        facts.append(amount("ranged_touch", against(ranged=True, touch=True).value, "Against ranged touch"))
        notes.insert(0, "Those are against melee attacks.")
    ghostly = against(incorporeal=True)
    facts.append(amount("incorporeal_touch", ghostly.value, "Against an incorporeal touch"))
    if ghostly.value == touch.value:
        facts[-1] = facts[-1]._replace(text="")
    else:
        shown["Incorporeal touch AC"] = ghostly
    working = [total_working(title, each) for title, each in shown.items()]
    if unseen := miss_chance(given.rules, target=given[CONDITIONS]):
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
    (ARMOR, SHIELD, NATURAL, DEX, MAX_DEX, SIZE, AC_MODIFIERS, CONDITIONS),
    answer,
    {"armor": "5", "shield": "2", "dex": "2", "modifiers": "+1 dodge, +4 armor (mage armor)"},
)
