"""Exact odds: a whole-number weight for each whole-number outcome."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import NamedTuple

from rulespkg.kernel.dice import Dice

# The size of a distribution, in bits, past which it would hold up a phone.
MOST_BITS = 24_000_000
MOST_PRODUCT_BITS = 2_000_000


class TooMuchWork(ValueError):
    """The exact answer would take too long, so it is refused before it starts."""


class Odds(NamedTuple):
    """`weights[i]` ways in `total` to get `low + i`."""

    low: int
    weights: Sequence[int]
    total: int

    @property
    def high(self) -> int:
        return self.low + len(self.weights) - 1

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(outcome * weight for outcome, weight in self.outcomes()), self.total)

    def outcomes(self) -> Iterator[tuple[int, int]]:
        """Each outcome that can happen, with its weight."""
        return (pair for pair in enumerate(self.weights, self.low) if pair[1])

    def chance(self, outcome: int) -> Fraction:
        return Fraction(self.weights[outcome - self.low] if self.low <= outcome <= self.high else 0, self.total)

    def at_least(self, outcome: int) -> Fraction:
        return Fraction(sum(self.weights[max(outcome - self.low, 0) :]), self.total)

    def map(self, rule: Callable[[int], int]) -> "Odds":
        """The odds of `rule(outcome)`."""
        weights: dict[int, int] = {}
        for outcome, weight in self.outcomes():
            result = rule(outcome)
            weights[result] = weights.get(result, 0) + weight
        return weighted(weights)

    def capped(self, most: int) -> "Odds":
        """Everything above `most` counted as `most`, as damage is by hit points."""
        if self.high <= most:
            return self
        kept = self.weights[: max(most - self.low, 0)]
        return Odds(min(self.low, most), [*kept, self.total - sum(kept)], self.total)

    def plus(self, other: "Odds | int") -> "Odds":
        """The sum of two independent results."""
        if isinstance(other, int):
            return Odds(self.low + other, self.weights, self.total)
        total = self.total * other.total
        return Odds(self.low + other.low, convolve(self.weights, other.weights, total), total)


def certain(outcome: int) -> Odds:
    return Odds(outcome, [1], 1)


def weighted(weights: Mapping[int, int]) -> Odds:
    low = min(weights)
    return Odds(low, [weights.get(outcome, 0) for outcome in range(low, max(weights) + 1)], sum(weights.values()))


def mix(branches: Iterable[tuple[int | Fraction, Odds]]) -> Odds:
    """One of several things happens, each as likely as its weight or chance says."""
    shares = [(Fraction(weight) / odds.total, odds) for weight, odds in branches if weight]
    scale = lcm(*(share.denominator for share, _ in shares))
    factors = [share.numerator * scale // share.denominator for share, _ in shares]
    common = gcd(*factors)
    low = min(odds.low for _, odds in shares)
    weights = [0] * (max(odds.high for _, odds in shares) - low + 1)
    for factor, (_, odds) in zip(factors, shares, strict=True):
        factor //= common
        for at, weight in enumerate(odds.weights, odds.low - low):
            weights[at] += factor * weight
    return Odds(low, weights, sum(weights))


def odds_of(dice: Dice) -> Odds:
    bits = sum(abs(number) * (sides - 1).bit_length() for number, sides in dice.pools)
    if (dice.highest - dice.lowest) * bits > (MOST_BITS if len(dice.pools) == 1 else MOST_PRODUCT_BITS):
        raise TooMuchWork(f"{dice} has too many outcomes for exact odds. Use fewer or smaller dice.")
    odds = None
    for number, sides in dice.pools:
        pool = Odds(min(number, number * sides), _ways(abs(number), sides), sides ** abs(number))
        odds = odds.plus(pool) if odds else pool
    return odds.plus(dice.flat) if odds else certain(dice.flat)


def convolve(first: Sequence[int], second: Sequence[int], largest: int) -> list[int]:
    """The weights of a sum, none above `largest`, as one product of big integers (Kronecker substitution)."""
    width = largest.bit_length() // 8 + 1

    def packed(weights: Sequence[int]) -> int:
        return int.from_bytes(b"".join([weight.to_bytes(width, "little") for weight in weights]), "little")

    size = (len(first) + len(second) - 1) * width
    product = (packed(first) * packed(second)).to_bytes(size, "little")
    return [int.from_bytes(product[at : at + width], "little") for at in range(0, size, width)]


def _ways(number: int, sides: int) -> list[int]:
    """The ways to roll each total, lowest first, by a linear recurrence on half of the symmetric table."""
    span = number * (sides - 1)
    ways = [0] * sides + [1]  # padded, so that the recurrence can look back a die's width
    for k in range(span // 2):
        ways.append(
            ((k + number) * ways[-1] + (k + 1 - sides - number * sides) * ways[k + 1] + (span - k + sides) * ways[k])
            // (k + 1)
        )
    half = ways[sides:]
    return half + half[: span + 1 - len(half)][::-1]
