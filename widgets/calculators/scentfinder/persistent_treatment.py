"""Whether treating persistent damage is worth the action."""

from fractions import Fraction

from rulespkg.games import SCENTFINDER
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import counted
from rulespkg.scentfinder.degrees import Degree
from rulespkg.scentfinder.pacing import BASIC_DIE, typical_damage
from rulespkg.scentfinder.persistent import average_spared, damage_spared, damage_to_come, treated
from widgets.framework.answer import Answer, Working, amount, average, decimal, percent, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Chart, Series
from widgets.framework.inputs import number, optional_number

_ANCHOR = "scentfinder-treatment"

VALUE = number("value", "The current value", 0, 100)
SUCCESS = number("success", "Plain Success, %", 0, 100, hint="Estimate your chances: the post gives no dice")
TRIUMPH = number("triumph", "Triumph, %", 0, 100)
INSTEAD = number(
    "instead", "Damage you would deal instead", 0, 1000, typical_damage(BASIC_DIE), hint="On average, with that action"
)
TURNS = optional_number("turns", "Count only this many turns", 1, 100, fold="If help is on its way")


def answer(given: Given) -> Answer:
    rules, value, turns, instead = given.rules, given[VALUE], given[TURNS], given[INSTEAD]
    if given[SUCCESS] + given[TRIUMPH] > 100:
        raise TRIUMPH.error("The two chances add up to more than 100%. Leave Triumphs out of the plain Successes.")
    chances: dict[Degree, Fraction] = {
        "success": Fraction(given[SUCCESS], 100),
        "triumph": Fraction(given[TRIUMPH], 100),
    }
    spared, untreated = average_spared(rules, value, chances, turns), damage_to_come(rules, value, turns)
    span = f"in the next {counted(turns, 'turn')}" if turns else "in all"
    steps = [Step(f"Left alone, a value of {value} deals {untreated} {span}", "scentfinder-persistent")]
    for degree, odds in chances.items():
        saving = damage_spared(rules, value, degree, turns)
        text = f"A {degree.title()} ({percent(odds)}) makes it {treated(value, degree)}, which spares you {saving}"
        steps.append(Step(text, _ANCHOR))
    steps.append(Step(f"We weigh the average, {decimal(spared)}, against the {instead} that you would deal", _ANCHOR))

    def chart() -> list[Chart]:
        values = range(max(value - 8, 1), max(value + 4, 12) + 1)
        series = [
            Series("Spared by treating", [(at, float(average_spared(rules, at, chances, turns))) for at in values]),
            Series("Dealt instead", [(at, instead) for at in values]),
        ]
        marks = [(value, "yours")] if value else []
        return [Chart("When treating pays", "Persistent value", "Average damage", series, marks=marks)]

    otherwise = "A toss-up" if spared == instead else "Fight on"
    return Answer(
        (
            verdict("worth_it", spared > instead, "Treat it", otherwise),
            ": the attempt spares you ",
            average("spared", spared),
            " damage on average",
        ),
        [Working("One action, before this turn ends", steps)],
        facts=[amount("untreated", untreated, "Damage if left alone")],
        notes=["This counts 1 HP of yours as 1 of the enemy's. When you are nearly down, yours are worth more."],
        figures=chart,
    )


CALCULATOR = Calculator(
    "persistent-treatment",
    "Is treating it worth an action?",
    "Should I treat my persistent damage, or fight on?",
    (VALUE, INSTEAD, SUCCESS, TRIUMPH, TURNS),
    answer,
    {"value": "5", "success": "50", "triumph": "10"},
    rules=SCENTFINDER,
)
