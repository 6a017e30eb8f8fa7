"""Slipping out of ropes."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import signed
from rulespkg.pf1 import d20
from rulespkg.pf1.maneuvers.bonus import cmb
from rulespkg.pf1.maneuvers.grapple import escape_chance, escape_dc
from widgets.calculators.shared.creatures import CHARACTER_INPUTS, FOE_INPUTS
from widgets.calculators.shared.maneuvers import maneuver_figure
from widgets.calculators.shared.one_attack import unless_plain
from widgets.framework.answer import Answer, Working, amount, bonus_working, chance, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number

BINDER = maneuver_figure(number("binder_cmb", "CMB of whoever tied the ropes", -20, 200), "foe", "cmb")
CMB = maneuver_figure(number("cmb", "The captive's CMB", -50, 200), "character", "cmb")


def answer(given: Given) -> Answer:
    binder, captive = cmb(given.rules, given.foe), cmb(given.rules, given.character)
    dc, bonus = escape_dc(binder.value), captive.value
    odds = escape_chance(bonus, dc.value)
    hopeless = [
        Step(f"At {signed(bonus)} even a natural 20 falls short, and here it is no sure success", "core-tie-up")
    ]
    return Answer(
        ("DC ", amount("dc", dc.value), ": each try works ", chance("chance", odds), " of the time"),
        [
            *unless_plain(
                bonus_working("The CMB of whoever tied them", binder), bonus_working("The captive's CMB", captive)
            ),
            total_working("The DC", dc),
            Working("The roll", d20.explained(bonus, dc.value, "core-tie-up") if odds else hopeless),
        ],
        tone="plain" if odds else "bad",
    )


CALCULATOR = Calculator(
    "escape-bonds",
    "Escaping from ropes",
    "Can a tied-up captive get free?",
    (BINDER, CMB, *CHARACTER_INPUTS, *FOE_INPUTS),
    answer,
    {"binder_cmb": "4", "cmb": "7"},
)
