"""Combat Maneuver Defense."""

from functools import partial

from rulespkg.pf1.combatant import DEFENSIVE_COMBAT_TRAINING
from rulespkg.pf1.maneuvers.bonus import cmb, cmd, extra_legs
from rulespkg.pf1.maneuvers.catalogue import TRIP
from rulespkg.pf1.modifiers import Modifier
from widgets.calculators.pf1._ac_bonuses import AC_MODIFIERS
from widgets.calculators.shared.conditions import conditions_input
from widgets.calculators.shared.d20 import not_counted
from widgets.calculators.shared.d20_inputs import BAB, DEX, SIZE, STR, combatant, score_warnings
from widgets.framework.answer import Answer, amount, modifier, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number, optional_number

_RARE = "Feats and anatomy"
HIT_DICE = optional_number("training_hd", "Hit Dice, if you have Defensive Combat Training", 1, 100, fold=_RARE)
BONUS = number("bonus", "Bonus to CMD alone", -100, 100, hint="A monk's Wisdom and class AC bonus, say", fold=_RARE)
LEGS = number("legs", "Legs", 0, 100, 2, fold=_RARE)
CONDITIONS = conditions_input("ac", "melee-ac", "cmd", "str", "dex")


def answer(given: Given) -> Answer:
    defender = combatant(given)
    if hit_dice := given[HIT_DICE]:
        defender = defender._replace(hit_dice=hit_dice, feats=frozenset([DEFENSIVE_COMBAT_TRAINING]))
    direct = [Modifier("Bonus to CMD", given[BONUS], rule="core-cmd")]
    defence = partial(cmd, given.rules, defender, given[AC_MODIFIERS], conditions=given[CONDITIONS])
    normal, flat_footed = defence(modifiers=direct), defence(modifiers=direct, denied=True)
    facts = [modifier("cmb", cmb(given.rules, defender, conditions=given[CONDITIONS]).value, "Your CMB")]
    shown = {"CMD": normal, "Flat-footed CMD": flat_footed}
    if (legs := extra_legs(TRIP, given[LEGS])).amount:
        shown["Against trip and overrun"] = footing = defence(modifiers=[*direct, legs])
        facts.append(amount("against_trip", footing.value, "Against trip and overrun"))
    return Answer(
        ("CMD ", amount("cmd", normal.value), ", or ", amount("flat_footed", flat_footed.value), " flat-footed"),
        [total_working(title, each) for title, each in shown.items()],
        facts,
        [*score_warnings(defender), *not_counted(normal)],
    )


CALCULATOR = Calculator(
    "cmd",
    "Combat Maneuver Defense",
    "What is my CMD, and which of my AC bonuses count toward it?",
    (BAB, STR, DEX, SIZE, AC_MODIFIERS, BONUS, HIT_DICE, LEGS, CONDITIONS),
    answer,
    {"bab": "4", "str": "3", "dex": "2", "modifiers": "+1 dodge, +6 armor"},
)
