"""The turn card for the reader's own rules and rulings."""

from rulespkg.kernel.derivation import Step
from rulespkg.pf1.turn.check import check_turn
from rulespkg.pf1.turn.record import Actor
from widgets.calculators.learn._card import card
from widgets.declaration.answer import Answer, Value, Working
from widgets.declaration.calculator import Calculator, Given


def answer(given: Given) -> Answer:
    allowance = check_turn(given.rules, [], Actor()).allowance
    return Answer(
        [given.rules.title],
        [Working("A turn holds", [Step(allowance.words.capitalize(), allowance.anchor)])],
        [Value("turn", allowance.words, "")],
        glance=lambda: card(given.rules),
    )


CALCULATOR = Calculator(
    "turn-card",
    "Turn card",
    "What can I do on my turn? The whole of it on one sheet, under your table's rules.",
    (),
    answer,
    {},
    rulings=("damage-order", "massive-damage", "casting-cost", "third-attack-penalty", "dr-stops", "average-damage"),
)
