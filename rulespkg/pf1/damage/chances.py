"""The exact odds of a planned hit: the hit points that the target loses, negative where it is healed."""

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from rulespkg.kernel.dice import Dice
from rulespkg.kernel.odds import Odds, TooMuchWork, certain, odds_of, weighted
from rulespkg.pf1.damage.outcome import by_dose, is_nonlethal
from rulespkg.pf1.damage.plan import Dose, Joint, Plan

MOST_COMBINATIONS = 20_000

Count = Callable[[int], int]


class Group(NamedTuple):
    """Rolls that must be seen together. Groups are independent, and nearly all hold one roll."""

    dice: tuple[Dice, ...]
    loss: Callable[..., int]  # from a total for each of the dice


def groups(plan: Plan, *, nonlethal: bool = True, count: Count | None = None) -> list[Group]:
    """With `nonlethal` off, such damage counts as none. `count` picks what to measure of each dose's final amount."""
    joined = {dose for change in plan.changes if isinstance(change, Joint) for dose in change.doses}
    found = [Group((dose.dice,), _alone(dose, nonlethal, count)) for dose in plan.doses if dose not in joined]
    if joined:
        rolls = [roll for roll in plan.rolls if roll.dose in joined]
        changes = [change for change in plan.changes if isinstance(change, Joint) or change.dose in joined]

        def loss(*totals: int) -> int:
            rolled, ordinary = by_dose(plan, rolls, totals)
            amounts = plan.run(rolled, ordinary, changes)
            counted = (amounts[dose.at] for dose in joined if nonlethal or not is_nonlethal(dose, rolled[dose.at]))
            return sum(map(count, counted) if count else counted)

        found.append(Group(tuple(roll.dice for roll in rolls), loss))
    return found


def _alone(dose: Dose, nonlethal: bool, count: Count | None) -> Callable[[int], int]:
    final = dose.so_far()
    measured = (lambda total: count(final(total))) if count else final
    if nonlethal or not (dose.nonlethal or dose.has_minimum):
        return measured
    return lambda total: 0 if is_nonlethal(dose, total) else measured(total)


def group_odds(group: Group) -> Odds:
    if len(group.dice) == 1:
        return odds_of(group.dice[0]).map(group.loss)
    if prod(dice.highest - dice.lowest + 1 for dice in group.dice) > MOST_COMBINATIONS:
        raise TooMuchWork(
            f"These dice must be worked out together, and the limit is {MOST_COMBINATIONS:,} combinations of totals."
        )
    weights: dict[int, int] = {}
    for combination in product(*(odds_of(dice).outcomes() for dice in group.dice)):
        totals, ways = zip(*combination, strict=True)
        loss = group.loss(*totals)
        weights[loss] = weights.get(loss, 0) + prod(ways)
    return weighted(weights)


def summed(found: Sequence[Group]) -> Odds:
    odds = None
    for group in found:
        odds = odds.plus(group_odds(group)) if odds else group_odds(group)
    return odds or certain(0)


def hit_odds(plan: Plan, *, nonlethal: bool = True) -> Odds:
    return summed(groups(plan, nonlethal=nonlethal))
