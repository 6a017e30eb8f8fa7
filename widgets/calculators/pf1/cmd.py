"""Combat Maneuver Defense."""

from dataclasses import replace

from rulespkg.pf1.creature import Creature
from rulespkg.pf1.maneuvers.bonus import DEFENSIVE_COMBAT_TRAINING, cmb, cmd, extra_legs
from rulespkg.pf1.maneuvers.catalogue import TRIP
from rulespkg.pf1.modifiers import Modifier
from widgets.calculators.pf1._ac_bonuses import AC_MODIFIERS
from widgets.calculators.shared.conditions import conditions_input
from widgets.calculators.shared.creatures import AGAINST, CHARACTER_INPUTS
from widgets.calculators.shared.d20 import not_counted
from widgets.calculators.shared.d20_inputs import BAB, SIZE, abilities, not_printed, score_warnings
from widgets.framework.answer import Answer, amount, modifier, total_working
from widgets.framework.bindings import describing
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number, optional_number

_RARE = "Feats and anatomy"


def _trained(creature: Creature, hit_dice: int | None) -> Creature:
    return replace(creature, hit_dice=hit_dice, feats=(DEFENSIVE_COMBAT_TRAINING,)) if hit_dice else creature


HIT_DICE = describing(
    optional_number("training_hd", "Hit Dice, if you have Defensive Combat Training", 1, 100, fold=_RARE),
    "character",
    _trained,
)
BONUS = describing(
    number("bonus", "Bonus to CMD alone", -100, 100, hint="A monk's Wisdom and class AC bonus, say", fold=_RARE),
    "character",
    lambda creature, bonus: creature.with_modifiers("cmd", Modifier("Bonus to CMD", bonus, rule="core-cmd")),
)
LEGS = describing(number("legs", "Legs", 0, 100, 2, fold=_RARE), "character")
STR, DEX = abilities(lambda creature: creature.cmd is not None)
CONDITIONS = conditions_input("ac", "melee-ac", "cmd", "str", "dex")


def answer(given: Given) -> Answer:
    rules, defender, legs = given.rules, given.character, extra_legs(TRIP, given[LEGS])
    normal, flat_footed = (cmd(rules, each, foe=given.foe) for each in (defender, defender.with_effects("flat-footed")))
    footing = cmd(rules, defender.with_modifiers("cmd", legs), TRIP, given.foe)
    facts = [modifier("cmb", cmb(rules, defender, foe=given.foe).value, "Your CMB")]
    shown = {"CMD": normal, "Flat-footed CMD": flat_footed}
    if footing.value != normal.value:
        title = "Against trip and overrun" if legs.amount else "Against trip"
        shown[title] = footing
        facts.append(amount("against_trip", footing.value, title))
    return Answer(
        ("CMD ", amount("cmd", normal.value), ", or ", amount("flat_footed", flat_footed.value), " flat-footed"),
        [total_working(title, each) for title, each in shown.items()],
        facts,
        [*score_warnings(given), *not_counted(normal), *not_printed(given, cmd="CMD")],
    )


CALCULATOR = Calculator(
    "cmd",
    "Combat Maneuver Defense",
    "What is my CMD, and which of my AC bonuses count toward it?",
    (BAB, STR, DEX, SIZE, AC_MODIFIERS, BONUS, HIT_DICE, LEGS, CONDITIONS, *CHARACTER_INPUTS, AGAINST),
    answer,
    {"bab": "4", "str": "3", "dex": "2", "modifiers": "+1 dodge, +6 armor"},
)
