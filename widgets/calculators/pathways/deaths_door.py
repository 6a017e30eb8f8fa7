"""The exact chance of living through a run of Death Prevention Rolls."""

from rulespkg.games import PATHWAYS
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.pathways.d6 import FACES, passing_faces
from rulespkg.pathways.deaths_door import number_needed, survival
from rulespkg.pathways.rulings import NATURAL_SIX
from widgets.framework.answer import Answer, Value, Working, chance, percent
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Chart, Series
from widgets.framework.inputs import number

ROLLS = number("rolls", "Rolls to make", 0, 100, default=1, hint="One a Round, and one a wound")
PASSED = number("passed", "Rolls already passed in this combat", 0, 100)


def answer(given: Given) -> Answer:
    rules, rolls, passed = given.rules, given[ROLLS], given[PASSED]
    curve = survival(rules, max(rolls, len(FACES)), passed)
    alive = curve[rolls]
    # Nothing follows a roll that cannot be passed.
    steps = [
        step for made in range(rolls) if curve[made] for step in _roll(rules, passed + made, percent(curve[made + 1]))
    ]
    points = [(made, float(each)) for made, each in enumerate(curve) if made <= max(len(FACES), min(rolls, 12))]
    chart = Chart(
        "The chance of still being alive",
        "Rolls made",
        "Alive",
        [Series("Alive", points)],
        "bars",
        percent=True,
        marks=[(rolls, "you")] if rolls < len(points) else [],
    )
    exact = str(alive) if alive.denominator < 10**6 else ""
    return Answer(
        (chance("alive", alive), f" chance to be alive after {counted(rolls, 'more roll' if passed else 'roll')}"),
        [Working("Roll by roll", steps or [Step("With no roll to make, you live", "pathways-death-prevention")])],
        facts=[Value("exact", str(alive), exact, "As a fraction")],
        figures=lambda: [chart],
        tone="plain" if alive else "bad",
    )


def _roll(rules: Ruleset, passed: int, alive: str) -> list[Step]:
    needed = number_needed(rules, passed).value
    faces = passing_faces(rules, needed)
    text = f"Roll {passed + 1} needs {needed}, which passes {len(faces)} in {len(FACES)}. Alive after it: {alive}"
    steps = [Step(text, "pathways-death-prevention")]
    if needed > FACES[-1]:
        ruled = "a natural 6 still passes" if faces else "a natural 6 is no exception"
        steps.append(Step(f"A d6 cannot reach {needed}. By ruling, {ruled}", NATURAL_SIX.anchor))
    return steps


CALCULATOR = Calculator(
    "deaths-door",
    "Death's Door: the odds",
    "How likely am I to live until help comes?",
    (ROLLS, PASSED),
    answer,
    {"rolls": "3"},
    rules=PATHWAYS,
    rulings=(NATURAL_SIX.id,),
)
