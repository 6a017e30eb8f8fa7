"""Slipping out of ropes."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import signed
from rulespkg.pf1 import d20
from rulespkg.pf1.maneuvers.grapple import escape_chance, escape_dc
from widgets.framework.answer import Answer, Working, amount, chance, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number

BINDER = number("binder_cmb", "CMB of whoever tied the ropes", -20, 200)
CMB = number("cmb", "The captive's CMB", -50, 200, saved="character")


def answer(given: Given) -> Answer:
    dc, bonus = escape_dc(given[BINDER]), given[CMB]
    odds = escape_chance(bonus, dc.value)
    hopeless = [
        Step(f"At {signed(bonus)} even a natural 20 falls short, and here it is no sure success", "core-tie-up")
    ]
    return Answer(
        ("DC ", amount("dc", dc.value), ": each try works ", chance("chance", odds), " of the time"),
        [
            total_working("The DC", dc),
            Working("The roll", d20.explained(bonus, dc.value, "core-tie-up") if odds else hopeless),
        ],
        tone="plain" if odds else "bad",
    )


CALCULATOR = Calculator(
    "escape-bonds",
    "Escaping from ropes",
    "Can a tied-up captive get free?",
    (BINDER, CMB),
    answer,
    {"binder_cmb": "4", "cmb": "7"},
)
