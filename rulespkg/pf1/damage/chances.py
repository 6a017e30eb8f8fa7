"""The exact odds of a planned hit: the hit points that the target loses, negative where it is healed."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

from rulespkg.kernel.dice import Dice
from rulespkg.kernel.odds import MOST_PRODUCT_BITS, Odds, TooMuchWork, certain, odds_of, weighted
from rulespkg.pf1.damage.outcome import by_dose, is_nonlethal
from rulespkg.pf1.damage.plan import Dose, Joint, Plan, amounts_after

MOST_COMBINATIONS = 10_000


class Group(NamedTuple):
    """Rolls that must be seen together. Groups are independent, and nearly all hold one roll."""

    dice: tuple[Dice, ...]
    loss: Callable[..., int]  # from a total for each of the dice


class Summary(NamedTuple):
    taken: Fraction  # on average
    healed: Fraction
    least: int  # hit points lost
    most: int


def groups(plan: Plan, *, nonlethal: bool = True) -> list[Group]:
    """With `nonlethal` off, such damage counts as none."""
    joined = {dose for change in plan.changes if isinstance(change, Joint) for dose in change.doses}
    found = [Group((dose.dice,), _alone(dose, nonlethal)) for dose in plan.doses if dose not in joined]
    if joined:
        rolls = [roll for roll in plan.rolls if roll.dose in joined]
        changes = [change for change in plan.changes if isinstance(change, Joint) or change.dose in joined]

        def loss(*totals: int) -> int:
            rolled, ordinary = by_dose(plan, rolls, totals)
            amounts = amounts_after(changes, rolled, ordinary)
            return sum(amounts[dose.at] for dose in joined if nonlethal or not is_nonlethal(dose, rolled[dose.at]))

        found.append(Group(tuple(roll.dice for roll in rolls), loss))
    return found


def _alone(dose: Dose, nonlethal: bool) -> Callable[[int], int]:
    final = dose.so_far()
    if nonlethal or not (dose.nonlethal or dose.has_minimum):
        return final
    return lambda total: 0 if is_nonlethal(dose, total) else final(total)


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


def hit_odds(plan: Plan, *, nonlethal: bool = True) -> Odds:
    _check_size(plan)
    odds = None
    for group in groups(plan, nonlethal=nonlethal):
        odds = odds.plus(group_odds(group)) if odds else group_odds(group)
    return odds or certain(0)


def summary(plan: Plan) -> Summary:
    """Cheaper than `hit_odds`, since the groups are never added up. Damage and healing never share a group."""
    parts = [group_odds(group) for group in groups(plan)]
    means = [part.mean for part in parts]
    return Summary(
        sum((mean for mean in means if mean > 0), Fraction()),
        -sum((mean for mean in means if mean < 0), Fraction()),
        sum(part.low for part in parts),
        sum(part.high for part in parts),
    )


def _check_size(plan: Plan) -> None:
    """Adding up several doses costs as much as adding up several pools of dice."""
    if len(plan.doses) > 1:
        pools = [pool for dose in plan.doses for pool in (*dose.ordinary.pools, *dose.extra.pools)]
        span = sum(abs(number) * (sides - 1) for number, sides in pools)
        if span * sum(abs(number) * (sides - 1).bit_length() for number, sides in pools) > MOST_PRODUCT_BITS:
            raise TooMuchWork("These dice are past the limit for exact odds. Use fewer or smaller dice.")
