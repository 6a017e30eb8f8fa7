"""What a Strike and a Save share: a degree and some dice go in, and damage comes out."""

from collections.abc import Callable
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.dice import Dice, read_dice
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import spanning
from rulespkg.scentfinder.attacks import hp_after
from rulespkg.scentfinder.defences import damage_taken
from rulespkg.scentfinder.degrees import DEGREES, Degree
from widgets.calculators.scentfinder._tags import TagInputs
from widgets.calculators.shared.degrees import degree_choice
from widgets.calculators.shared.rolling import roll_button
from widgets.framework.answer import Answer, Value, Working, amount
from widgets.framework.calculator import Given
from widgets.framework.figures import DataGrid
from widgets.framework.inputs import line, optional_number

DEGREE = degree_choice("Your result", hint="The post gives no dice for this test")
DICE = line("dice", "Damage dice", lambda typed, _: read_dice(typed), default="1d8", hint="Such as d8 or 2d6+1")
ROLLED = optional_number("rolled", "Damage rolled", -100_000, 1_000_000, hint="The total, with any bonus")
TAGS = TagInputs(fold="Types and defences")
HP = optional_number("hp", "HP before the hit", 0, 100_000, fold="HP")
INPUTS = (DICE, DEGREE, ROLLED, *TAGS.all, HP)


class Viewpoint(NamedTuple):
    """How the exchange looks from the player's chair."""

    verb: str  # "deal" or "take"
    base: Callable[[Ruleset, Degree, Dice, int | None], Derivation]
    rolls_on: Callable[[Degree], bool]
    anchor: str


def exchange(given: Given, side: Viewpoint) -> Answer:
    degree, dice, rolled = given[DEGREE], given[DICE], given[ROLLED]
    rolls = side.rolls_on(degree) and bool(dice.pools)

    def damage(outcome: Degree, total: int) -> Derivation:
        base = side.base(given.rules, outcome, dice, total)
        return damage_taken(given.rules, base, given[TAGS.types], TAGS.defences(given), given[TAGS.situations])

    def span(outcome: Degree) -> str:
        return spanning(damage(outcome, dice.lowest).value, damage(outcome, dice.highest).value)

    idle, notes = TAGS.unused(given)
    facts, hp = [], given[HP]
    if rolls and rolled is None:
        result = Value("damage", None, span(degree))
        waiting = Step(f"Roll {dice} for damage, then enter the total", side.anchor)
        working = Working("Damage", (waiting, *idle))
    else:
        try:
            taken = damage(degree, rolled if rolls and rolled is not None else dice.highest)
        except ValueError as error:
            raise ROLLED.error(str(error)) from None
        result, working = amount("damage", taken.value), Working("Damage", (*taken.steps, *idle), str(taken.value))
        if hp is not None:
            facts.append(amount("hp", hp_after(hp, taken.value), "HP left"))
            notes += [] if hp_after(hp, taken.value) else ["The post does not say what happens at 0 HP: ask your GM."]
    rows = [(each.title(), span(each)) for each in DEGREES]
    return Answer(
        (f"You {side.verb} ", result, " damage"),
        [working],
        facts=facts,
        notes=notes,
        figures=lambda: [DataGrid("Every result", ("Result", f"You {side.verb}"), rows, DEGREES.index(degree))],
        buttons=[roll_button(f"Roll {dice}", ROLLED, dice)] if rolls else [],
        hidden=[] if rolls else [ROLLED.name],
    )
