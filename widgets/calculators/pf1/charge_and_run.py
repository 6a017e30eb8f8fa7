"""How far a charge, a run and the other ways of moving go."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import counted
from rulespkg.pf1.turn.actions import CHARGE, CLIMB, RUN, WITHDRAW
from rulespkg.pf1.turn.distance import running_dc
from rulespkg.pf1.turn.hampered import farthest_now
from rulespkg.pf1.turn.record import title
from widgets.calculators.pf1._pace import RESTRICTED, SPEED
from widgets.calculators.shared.creatures import CHARACTER_INPUTS
from widgets.framework.answer import Answer, Value, Working, amount
from widgets.framework.bindings import figure
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number, optional_number, switch

HEAVY_ARMOR = switch("heavy_armor", "Heavy armor")
CONSTITUTION = figure(
    optional_number("constitution", "Constitution score", 1, 100, fold="A long run"), "character", "constitution"
)
ROUND = number("round", "Round of running", 1, 1000, 1, fold="A long run")


def answer(given: Given) -> Answer:
    runner = given.character
    ways = {
        each: farthest_now(given.rules, runner, each, given[HEAVY_ARMOR]) for each in (CHARGE, RUN, WITHDRAW, CLIMB)
    }
    working = [Working(title(action), feet.steps, f"{feet.value} ft") for action, feet in ways.items()]
    facts = [
        Value(action.name, ways[action].value, f"{ways[action].value} ft", label)
        for action, label in ((WITHDRAW, "Withdraw"), (CLIMB, "Climb or swim"))
    ]
    if constitution := runner.constitution:
        dc = running_dc(constitution, given[ROUND])
        facts.append(Value("run_dc", dc, f"DC {dc}" if dc else "none yet", "Constitution check to keep running"))
        text = f"You run for {counted(constitution, 'round')} freely; each later round takes a harder check"
        working.append(Working("A long run", [Step(text, RUN.anchor)]))
    return Answer(
        ("Charge up to ", amount("charge", ways[CHARGE].value), " ft, run ", amount("run", ways[RUN].value), " ft"),
        working,
        facts,
    )


CALCULATOR = Calculator(
    "charge-and-run",
    "Charge and run",
    "How far can I get this turn?",
    (SPEED, HEAVY_ARMOR, RESTRICTED, CONSTITUTION, ROUND, *CHARACTER_INPUTS),
    answer,
    {"speed": "30"},
)
