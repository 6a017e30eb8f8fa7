"""A d20 turned into a degree of success, by the test in another of the author's posts."""

from rulespkg.games import SCENTFINDER
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import spanning
from rulespkg.scentfinder.degrees import D20, degree_chances, degree_of, faces_by_degree, mirrored
from widgets.calculators.shared.degrees import degrees_strip
from widgets.calculators.shared.rolling import roll_button
from widgets.framework.answer import Answer, Value, Working, chance
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number, optional_number

TARGET = number("target", "Your skill or Save", -20, 50, default=10, hint="The value to roll at or under")
ROLL = optional_number("roll", "Your d20", D20.lowest, D20.highest, hint="Optional")


def answer(given: Given) -> Answer:
    target, roll = given[TARGET], given[ROLL]
    odds = degree_chances(target)
    facts = [chance(degree, each, degree.title()) for degree, each in odds.items()]
    steps = [
        Step(f"{each.title()}: {_span(faces)}", "scentfinder-d20") for each, faces in faces_by_degree(target).items()
    ]
    headline: list[str | Value] = [chance("passes", odds["triumph"] + odds["success"]), " chance of Success or better"]
    if roll:
        degree = degree_of(roll, target)
        headline = [f"{roll} is a ", Value("degree", degree, degree.title())]
        steps.append(Step(f"If this was a Save, the NPC's attack is a {mirrored(degree).title()}", "scentfinder-npcs"))
    return Answer(
        headline,
        [Working("Low is good", steps)],
        facts=facts,
        notes=["This test is from the author's post “of stats, skills, & saves”, not from the one on attacks."],
        glance=lambda: [degrees_strip("The d20's faces", target)],
        buttons=[roll_button("Roll the d20", ROLL, D20)],
    )


def _span(faces: list[int]) -> str:
    return spanning(faces[0], faces[-1]) if faces else "no face of the die"


CALCULATOR = Calculator(
    "scentfinder-d20",
    "From a d20 to a degree (the author's other post)",
    "Which degree of success did I roll?",
    (TARGET, ROLL),
    answer,
    {"target": "12"},
    rules=SCENTFINDER,
)
