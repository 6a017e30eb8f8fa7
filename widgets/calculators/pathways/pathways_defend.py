"""What Dodging or Blocking does to a hit."""

from rulespkg.games import PATHWAYS
from rulespkg.pathways.defend import damage_taken, defense_while_defending
from widgets.framework.answer import Answer, Working, amount, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number, optional_number, switch

DAMAGE = number("damage", "Base damage", 0, 100_000)
CRITICAL = number("critical_bonus", "Bonus damage for a Critical Hit", 0, 100_000)
DEFENDING = switch("defending", "Dodging or Blocking")
DEFENSE = optional_number("defense", "Your usual Defense", 0, 100, fold="Defense")
BONUS = number("bonus", "Bonus for Defending", 0, 100, fold="Defense", hint="The chapter gives none: ask your GM")


def answer(given: Given) -> Answer:
    taken = damage_taken(given[DAMAGE], given[CRITICAL], defending=given[DEFENDING])
    working, facts, usual = [Working("Damage", taken.steps, f"{taken.value} damage")], [], given[DEFENSE]
    if given[DEFENDING] and usual is not None:
        defense = defense_while_defending(usual, given[BONUS])
        working.append(total_working("Defense", defense))
        facts.append(amount("defense", defense.value, "Defense until your next Round"))
    return Answer(
        ("You take ", amount("taken", taken.value), " damage"),
        working,
        facts=facts,
        hidden=[] if given[DEFENDING] else [DEFENSE.name, BONUS.name],
    )


CALCULATOR = Calculator(
    "pathways-defend",
    "Defend",
    "What does Dodging or Blocking spare me?",
    (DAMAGE, CRITICAL, DEFENDING, DEFENSE, BONUS),
    answer,
    {"damage": "6", "critical_bonus": "4", "defending": "yes"},
    rules=PATHWAYS,
)
