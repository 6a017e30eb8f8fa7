"""A first Strike in Scentfinder."""

from rulespkg.scentfinder.attacks import strike
from widgets.calculators.learn._scentfinder import DAMAGE, DICE, tested
from widgets.framework.calculator import Calculator
from widgets.framework.inputs import number

VALUE = number("value", "Your skill", 1, 20, 12)

CALCULATOR = Calculator(
    "lesson-strike",
    "Try it: a Strike",
    "How does my Strike go?",
    (VALUE, DICE),
    lambda given: tested(given, strike, VALUE, f"You Strike a wolf with a {DAMAGE} spear.", "deal"),
    {},
    rules="scentfinder",
)
