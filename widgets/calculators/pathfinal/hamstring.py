"""Hamstring: the odds, and how long the target is hobbled."""

from rulespkg.pathfinal.combat.maneuvers import HAMSTRING
from rulespkg.pf1.maneuvers.maneuver import rounds_lasting
from widgets.calculators.shared.d20_inputs import SIZE, TARGET_SIZE
from widgets.calculators.shared.maneuver_attempt import ABOUT_THE_TARGET, CMB, CMD, ROLL, tried
from widgets.framework.answer import Answer, Value
from widgets.framework.calculator import Calculator, Given


def answer(given: Given) -> Answer:
    found, attempt = tried(given, given.character, HAMSTRING)
    if not attempt:
        return found
    rounds = rounds_lasting(given.rules, attempt.margin) if attempt.succeeded else 0
    return found._replace(facts=[*found.facts, Value("rounds", rounds, "")])


CALCULATOR = Calculator(
    "hamstring",
    "Hamstring",
    "Will the hamstring work, and for how long is the target entangled?",
    (CMB, CMD, ROLL, SIZE, TARGET_SIZE, *ABOUT_THE_TARGET),
    answer,
    {"cmb": "9", "cmd": "17"},
    "pathfinal",
    needs=("pathfinal",),
    house_rule="hamstring",
    rulings=("maneuver-tie",),
)
