"""Health Points by class and level."""

from rulespkg.games import PATHWAYS
from rulespkg.pathways.health import CLASS_BONUSES, health
from widgets.framework.answer import Answer, Working, amount
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number

CLASS = choice("class", "Class", {**CLASS_BONUSES, "other": None}, "other", labels={"other": "Another class"})
BONUS = number("bonus", "Class Health Point Bonus", 0, 100, hint="From your class's description")
LEVEL = number("level", "Level", 1, 100, default=1)


def answer(given: Given) -> Answer:
    preset, level = given[CLASS], given[LEVEL]
    bonus = given.rules.value(preset) if preset else given[BONUS]
    hp = health(given.rules, bonus, level)
    return Answer(
        (amount("hp", hp.value), f" HP at level {level}"),
        [Working("Health Points", hp.steps, f"{hp.value} HP")],
        facts=[amount("next_level", health(given.rules, bonus, level + 1).value, "HP at the next level")],
        notes=["The class's own bonus is used, not the one that you typed."] if preset and given[BONUS] else [],
        hidden=[BONUS.name] if preset else [],
    )


CALCULATOR = Calculator(
    "pathways-health",
    "Health Points",
    "How many HP does my character have?",
    (CLASS, BONUS, LEVEL),
    answer,
    {"class": "warrior", "level": "3"},
    rules=PATHWAYS,
)
