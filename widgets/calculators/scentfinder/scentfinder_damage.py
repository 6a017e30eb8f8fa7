"""Damage after Immunity, Resistance and Weakness."""

from rulespkg.games import SCENTFINDER
from rulespkg.kernel.derivation import Step, derive
from rulespkg.scentfinder.defences import damage_taken
from rulespkg.scentfinder.rulings import WEAKNESS_CHECK
from widgets.calculators.scentfinder._tags import TagInputs
from widgets.framework.answer import Answer, Working, amount
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number

AMOUNT = number("amount", "Damage", 0, 100_000, hint="After the degree of success and any bonuses")
TAGS = TagInputs()


def answer(given: Given) -> Answer:
    base = derive(Step("Damage before defences", "scentfinder-defences", given[AMOUNT]))
    taken = damage_taken(given.rules, base, given[TAGS.types], TAGS.defences(given), given[TAGS.situations])
    idle, notes = TAGS.unused(given)
    return Answer(
        (amount("taken", taken.value), " damage taken"),
        [Working("Damage", (*taken.steps, *idle), f"{taken.value} damage")],
        notes=notes,
    )


CALCULATOR = Calculator(
    "scentfinder-damage",
    "Resistance, Weakness and Immunity",
    "How much of this damage gets through?",
    (AMOUNT, *TAGS.all),
    answer,
    {"amount": "7", "types": "slashing, fire", "immune": "fire", "weak": "slashing"},
    rules=SCENTFINDER,
    rulings=(WEAKNESS_CHECK.id,),
)
