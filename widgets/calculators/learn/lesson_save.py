"""A first Save in Scentfinder."""

from rulespkg.scentfinder.attacks import save
from widgets.calculators.learn._scentfinder import DAMAGE, DICE, tested
from widgets.framework.calculator import Calculator
from widgets.framework.inputs import number

VALUE = number("value", "Your Save", 1, 20, 12)

CALCULATOR = Calculator(
    "lesson-save",
    "Try it: a Save",
    "Do I get out of the way?",
    (VALUE, DICE),
    lambda given: tested(given, save, VALUE, f"The wolf bites for {DAMAGE}. You roll, not the wolf.", "take"),
    {},
    rules="scentfinder",
)
