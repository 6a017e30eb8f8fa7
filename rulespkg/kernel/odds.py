"""Exact odds: a whole-number weight for each whole-number outcome.

Weights that add up to less than `total` describe one branch of what can happen; `summed` puts branches together.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, compress
from math import gcd, lcm
from operator import mul
from typing import Protocol

from rulespkg.kernel.dice import Dice
from rulespkg.kernel.packing import convolve
from rulespkg.kernel.showing import Shown

# The size of a distribution, in bits, past which it would hold up a phone.
MOST_BITS = 64_000_000
MOST_PRODUCT_BITS = 2_000_000
# `add_up` is exact up to the first size. Past it, chances keep more binary places than a float can show.
MOST_EXACT_BITS = 400_000
PLACES = 59


class TooMuchWork(ValueError):
    """The exact answer would take too long, so it is refused before it starts."""


@dataclass(frozen=True)
class Odds(Shown):
    """`weights[i]` ways in `total` to get `low + i`."""

    low: int
    weights: Sequence[int]
    total: int

    @property
    def high(self) -> int:
        return self.low + len(self.weights) - 1

    @property
    def mean(self) -> Fraction:
        return Fraction(self.weighted_sum, self.total)

    @property
    def weighted_sum(self) -> int:
        return sum(map(mul, range(self.low, self.high + 1), self.weights))

    def outcomes(self) -> Iterator[tuple[int, int]]:
        """Each outcome that can happen, with its weight."""
        return (pair for pair in enumerate(self.weights, self.low) if pair[1])

    def chance(self, outcome: int) -> Fraction:
        return Fraction(self.weights[outcome - self.low] if self.low <= outcome <= self.high else 0, self.total)

    def at_least(self, outcome: int) -> Fraction:
        return Fraction(sum(self.weights[max(outcome - self.low, 0) :]), self.total)

    def map(self, *rules: Callable[[int], int]) -> "Odds":
        """The odds of `rule(outcome)`, or of several rules in turn."""
        results = list(compress(range(self.low, self.high + 1), self.weights))
        for rule in rules:
            results = list(map(rule, results))
        low = min(results)
        weights = [0] * (max(results) - low + 1)
        for result, weight in zip(results, filter(None, self.weights), strict=True):
            weights[result - low] += weight
        return Odds(low, weights, self.total)

    def capped(self, most: int) -> "Odds":
        """Everything above `most` counted as `most`, as damage is by hit points."""
        if self.high <= most:
            return self
        kept = max(most - self.low, 0)
        return Odds(min(self.low, most), [*self.weights[:kept], sum(self.weights[kept:])], self.total)

    def floored(self, least: int) -> "Odds":
        """Everything below `least` counted as `least`."""
        if self.low >= least:
            return self
        merged = least - self.low + 1
        return Odds(least, [sum(self.weights[:merged]), *self.weights[merged:]], self.total)

    def rounded(self) -> "Odds":
        """Each chance to `PLACES` binary places. Rounding is upward, so that what is possible stays possible."""
        total = self.total
        if total.bit_length() <= PLACES + 1:
            return self
        return Odds(self.low, [-((-weight << PLACES) // total) for weight in self.weights], 1 << PLACES)

    def trimmed(self) -> "Odds":
        """Rounded, and without the outcomes at either end whose chances are no more than rounding's own."""
        odds = self.rounded()
        kept = [at for at, weight in enumerate(odds.weights) if weight << PLACES > 16 * odds.total]
        weights = odds.weights[kept[0] : kept[-1] + 1]
        return Odds(odds.low + kept[0], weights, sum(weights))

    def __add__(self, other: "Odds | int") -> "Odds":
        """The sum of two independent results."""
        if isinstance(other, int):
            return Odds(self.low + other, self.weights, self.total)
        if not isinstance(other, Odds):
            return NotImplemented
        total = self.total * other.total
        return Odds(self.low + other.low, convolve(self.weights, other.weights, total), total)

    __radd__ = __add__

    def __repr__(self) -> str:
        return f"<Odds: {self.low} to {self.high}, {float(self.mean):.6g} on average>"


class HasOdds(Protocol):
    @property
    def odds(self) -> Odds: ...


def certain(outcome: int) -> Odds:
    return Odds(outcome, [1], 1)


def weighted(weights: Mapping[int, int]) -> Odds:
    low = min(weights)
    return Odds(low, [weights.get(outcome, 0) for outcome in range(low, max(weights) + 1)], sum(weights.values()))


def mix(branches: Iterable[tuple[int | Fraction, Odds]]) -> Odds:
    """One of several things happens, each as likely as its weight or chance says."""
    odds = summed(branches)
    common = gcd(*odds.weights)
    weights = [weight // common for weight in odds.weights] if common > 1 else odds.weights
    return Odds(odds.low, weights, sum(weights))


def summed(branches: Iterable[tuple[int | Fraction, Odds]]) -> Odds:
    """Branches that exclude each other, each scaled by its chance. They need not cover everything."""
    shares = [(chance.numerator, chance.denominator * odds.total, odds) for chance, odds in branches if chance]
    if len(shares) == 1 and shares[0][0] == 1:
        _, total, odds = shares[0]
        return Odds(odds.low, odds.weights, total)
    total = lcm(*(denominator for _, denominator, _ in shares))
    low = min(odds.low for _, _, odds in shares)
    weights = [0] * (max(odds.low + len(odds.weights) for _, _, odds in shares) - low)
    for numerator, denominator, odds in shares:
        scale = total // denominator * numerator
        for at, weight in enumerate(odds.weights, odds.low - low):
            weights[at] += scale * weight
    return Odds(low, weights, total)


def add_up(first: Odds, second: Odds, most: int | None = None) -> Odds:
    """A sum, capped at `most`, for long chains of sums: its cost is bounded by rounding where weights grow huge."""
    if most is not None:
        first = first.capped(most - second.low)
        second = second.capped(most - first.low)
    outcomes = max(len(first.weights), len(second.weights))
    if outcomes * (first.total.bit_length() + second.total.bit_length()) > MOST_EXACT_BITS:
        first, second = first.rounded(), second.rounded()
    both = first + second
    return both if most is None else both.capped(most)


def effort(first: int, second: int) -> int:
    """About how many microseconds `add_up` takes at worst, for odds with so many outcomes."""
    return 20 + int(max(first, second) * (1 + min(first, second) ** 0.585 / 10))


def ways_to_reach(first: Odds, second: Odds, least: int) -> tuple[int, int]:
    """The ways for a sum to be `least` or more, and the ways in all, without working out the sum."""
    tails = list(accumulate(reversed(second.weights)))
    # The first of `first`'s outcomes that the highest of `second`'s can lift to `least`.
    start = least - second.high - first.low
    weights, helped = first.weights[max(start, 0) :], tails[max(-start, 0) :]
    ways = sum(map(mul, weights, helped)) + sum(weights[len(helped) :]) * tails[-1]
    return ways, sum(first.weights) * tails[-1]


def check_size(dice: Dice) -> None:
    if _too_large(dice):
        raise TooMuchWork(f"{dice} has too many outcomes for exact odds. Use fewer or smaller dice.")


def odds_of(dice: Dice | HasOdds) -> Odds:
    if not isinstance(dice, Dice):
        return dice.odds
    check_size(dice)
    return _exact_odds_of(dice)


def _exact_odds_of(dice: Dice) -> Odds:
    odds = None
    for number, sides in dice.pools:
        pool = Odds(min(number, number * sides), _ways(abs(number), sides), sides ** abs(number))
        odds = odds + pool if odds else pool
    return odds + dice.flat if odds else certain(dice.flat)


def rounded_odds_of(dice: Dice) -> Odds:
    """Exact where `odds_of` can be, and otherwise the sum of two halves, to `PLACES` binary places."""
    if not _too_large(dice):
        return _exact_odds_of(dice)
    first, *others = dice.pools
    half = Dice((first if others else first._replace(number=first.number // 2),))
    rest = tuple(others) or (first._replace(number=first.number - first.number // 2),)
    return (rounded_odds_of(half).rounded() + rounded_odds_of(Dice(rest, dice.flat)).rounded()).rounded()


def _too_large(dice: Dice) -> bool:
    span = bits = 0
    for number, sides in dice.pools:
        span += abs(number) * (sides - 1)
        bits += abs(number) * (sides - 1).bit_length()
    return span * bits > (MOST_BITS if len(dice.pools) == 1 else MOST_PRODUCT_BITS)


def _ways(number: int, sides: int) -> list[int]:
    """The ways to roll each total, lowest first, by a linear recurrence on half of the symmetric table."""
    span = number * (sides - 1)
    ways = [0] * sides + [1]  # padded, so that the recurrence can look back a die's width
    last, behind, further = 1, 1 - sides - number * sides, span + sides
    for k in range(span // 2):
        last = ((k + number) * last + (k + behind) * ways[k + 1] + (further - k) * ways[k]) // (k + 1)
        ways.append(last)
    half = ways[sides:]
    return half + half[: span + 1 - len(half)][::-1]
