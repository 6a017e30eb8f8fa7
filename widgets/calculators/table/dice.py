"""Any sum of dice: its range, its average and its exact odds."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice, read_dice
from rulespkg.kernel.odds import TooMuchWork, odds_of
from rulespkg.kernel.reaching import chance_to_reach
from rulespkg.kernel.words import printed
from widgets.framework.answer import Answer, Working, amount, average, chance, decimal
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Figure, Passage
from widgets.framework.inputs import line, optional_number
from widgets.framework.plots import distribution

# Words that a character sheet writes beside a term. None of them changes the sum.
_LABELS = """str dex con int wis cha strength dexterity constitution intelligence wisdom charisma mod modifier bonus
    damage dmg weapon magic enhancement power sneak attack precision smite rage level morale luck bane flaming frost
    shock bleed nonlethal b p s bludgeoning piercing slashing physical acid cold electricity fire force sonic ice
    wind earth lightning water shadow holy unholy poison positive negative energy healing hp"""

DICE = line(
    "dice",
    "Dice",
    lambda typed, _: read_dice(typed, _LABELS.split()),
    hint="Such as 2d6+3, or 1d8 + 4 Str + 1d6 fire",
)
AT_LEAST = optional_number("at_least", "Total to reach", -1_000_000, 1_000_000, hint="Optional")


def answer(given: Given) -> Answer:
    dice, wanted = given[DICE], given[AT_LEAST]
    terms = [Dice((pool,)) for pool in dice.pools]
    steps = [
        Step(
            f"{term} gives {printed(term.lowest)} to {printed(term.highest)}, and {decimal(term.mean)} on average",
            "dice",
        )
        for term in terms
    ]
    if dice.flat or not terms:
        steps.append(Step(f"{printed(dice.flat)} is added to every roll", "dice"))
    return Answer(
        (
            amount("min", dice.lowest),
            " to ",
            amount("max", dice.highest),
            ": ",
            average("mean", dice.mean),
            " on average",
        ),
        [Working(str(dice), steps)],
        facts=[]
        if wanted is None
        else [chance("reach", chance_to_reach(dice, wanted), f"Chance of {printed(wanted)} or more")],
        figures=lambda: [_chart(dice, wanted)],
    )


def _chart(dice: Dice, wanted: int | None) -> Figure:
    try:
        marks = [] if wanted is None else [(wanted, "to reach")]
        return distribution("The chance of each total", "Total", odds_of(dice), marks)
    except TooMuchWork as refusal:
        return Passage("No chart", [(str(refusal), "")])


CALCULATOR = Calculator(
    "dice", "Dice", "What can these dice roll, and how often?", (DICE, AT_LEAST), answer, {"dice": "2d6+3"}
)
