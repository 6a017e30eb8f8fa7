"""A sheet of questions and its answer key, the same for a seed every time."""

from random import randrange

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import counted, listed, printed
from widgets.calculators.learn._questions import (
    FRESH_SEEDS,
    LARGEST_SEED,
    RULINGS,
    Question,
    Syllabus,
    idle_rulings,
    title_of,
    topic_choice,
    worded,
)
from widgets.framework.answer import Answer, Button, Value, Working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import DataGrid, Figure
from widgets.framework.inputs import number

MOST_QUESTIONS = 40
_SEEDS_A_SHEET = 101  # room to pass over repeats; a prime, so that sheets open on different topics

TOPIC = topic_choice()
SEED = number("seed", "Sheet number", 0, LARGEST_SEED, 1, hint="One number always gives the same sheet")
COUNT = number("count", "Questions", 1, MOST_QUESTIONS, 10)


def answer(given: Given) -> Answer:
    syllabus, first = Syllabus(given, TOPIC), given[SEED] * _SEEDS_A_SHEET
    sheet: dict[str, Question] = {}
    for seed in range(first, first + _SEEDS_A_SHEET):
        if len(sheet) < given[COUNT]:
            question = syllabus.question(seed)
            sheet.setdefault(worded(question), question)
    questions = list(sheet.values())
    topics = dict.fromkeys(question.topic for question in questions)
    rules_title = listed(dict.fromkeys(question.rules.title for question in questions))
    return Answer(
        (f"Worksheet {given[SEED]}: ", Value("count", len(questions), counted(len(questions), "question"))),
        [Working("The rules that it covers", [Step(title_of(topic), topic.rule) for topic in topics])],
        facts=[
            Value("questions", list(sheet), ""),
            Value("answers", [question.problem.answer for question in questions], ""),
        ],
        figures=lambda: _sheets(f"{given[SEED]} ({rules_title})", questions),
        buttons=[Button("another", "Another sheet", lambda: {SEED.name: str(randrange(FRESH_SEEDS))})],
        hidden=idle_rulings(topics),
        rules_title=rules_title,
    )


def _sheets(name: str, questions: list[Question]) -> list[Figure]:
    numbered = list(enumerate(questions, 1))
    key: list[list[str | int]] = [
        [
            at,
            printed(each.problem.answer),
            " ".join(f"[{printed(value)}]\u00a0{text}" for value, text, _ in each.problem.slips),
        ]
        for at, each in numbered
    ]
    return [
        DataGrid(f"Worksheet {name}", ["No.", "Question", "Answer"], [[at, worded(each), ""] for at, each in numbered]),
        DataGrid(f"Answer key to worksheet {name}", ["No.", "Answer", "If they wrote something else"], key),
    ]


CALCULATOR = Calculator(
    "worksheet",
    "Worksheet",
    "Can I have some questions on paper, with an answer key?",
    (TOPIC, SEED, COUNT),
    answer,
    {"topic": "lessons"},
    rulings=RULINGS,
    prints=True,
    folds_rules=True,
)
