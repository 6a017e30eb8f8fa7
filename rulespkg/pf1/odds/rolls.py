"""A round as the odds see it: chances to hit, and what each hit can do. Damage below zero is healing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from math import gcd, lcm, prod
from typing import Literal, NamedTuple

from rulespkg.kernel.odds import MOST_EXACT_BITS, Odds, add_up, certain, mix

State = int  # numbers the states of whatever hits use up; 0 is how things start
Branches = dict[State, Odds]  # the damage, by the state that is left
Sum = tuple[Fraction | int, tuple[Odds, ...]]  # with this chance, these independent amounts are added up


@dataclass(frozen=True)
class HitOdds:
    """The ways for a hit to turn out that leave one state. An average needs no sums of dice, so they wait."""

    sums: Sequence[Sum]
    state: State
    nonlethal: int = 0  # where it is counted apart from the damage

    def scaled(self, chance: Fraction) -> "HitOdds":
        return HitOdds([(chance * share, parts) for share, parts in self.sums], self.state, self.nonlethal)

    def then(self, other: "HitOdds") -> "HitOdds":
        sums = [(first * second, parts + more) for first, parts in self.sums for second, more in other.sums]
        return HitOdds(sums, other.state, self.nonlethal + other.nonlethal)

    @cached_property
    def chance(self) -> Fraction | int:
        return sum((chance for chance, _ in self.sums[1:]), self.sums[0][0])

    @cached_property
    def average(self) -> tuple[int, int, int]:
        """Its chance, and its chance times its mean damage, as ways in the third number."""
        ways, damage, whole = 0, 0, 1
        for chance, parts in self.sums:
            total = prod(part.total for part in parts)
            dealt = sum(part.weighted_sum * (total // part.total) for part in parts)
            common = lcm(whole, chance.denominator * total)
            share, scale = chance.numerator * (common // (chance.denominator * total)), common // whole
            ways, damage, whole = ways * scale + share * total, damage * scale + share * dealt, common
        shared = gcd(ways, damage, whole)
        return ways // shared, damage // shared, whole // shared

    @cached_property
    def damage(self) -> Odds:
        each = [(chance, reduce(add_up, parts or [certain(0)])) for chance, parts in self.sums]
        damage = mix(each) if len(each) > 1 else each[0][1]
        return damage.rounded() if len(damage.weights) * damage.total.bit_length() > MOST_EXACT_BITS else damage


Contact = Literal["hit", "critical", "near miss"]  # the last matters only to mirror images
HITS: tuple[Contact, ...] = ("hit", "critical")
# The largest first, so that too many dice are refused before any work.
CONTACTS: tuple[Contact, ...] = ("critical", "hit", "near miss")
Hits = Callable[[State, Contact], Sequence[HitOdds]]  # keeps its answers


class RollOdds(NamedTuple):
    """One attack roll."""

    whole: int
    miss: int  # the ways in `whole`
    hit: int
    critical: int
    near_miss: int
    hits: Hits

    @property
    def contacts(self) -> list[tuple[Contact, int]]:
        """The ways for each that can happen."""
        return [each for each in zip(CONTACTS, (self.critical, self.hit, self.near_miss), strict=True) if each[1]]

    def mean(self, state: State) -> Fraction:
        landed = ((ways, each.average) for contact, ways in self.contacts for each in self.hits(state, contact))
        return sum((Fraction(ways * dealt, whole) for ways, (_, dealt, whole) in landed), Fraction()) / self.whole

    def branches(self, state: State) -> Iterator[tuple[State, Fraction, Odds]]:
        """Each way for it to go: the state that is left, the chance, and the damage."""
        if self.miss:
            yield state, Fraction(self.miss, self.whole), certain(0)
        for contact, ways in self.contacts:
            for each in self.hits(state, contact):
                yield each.state, Fraction(ways * each.chance, self.whole), each.damage


class Round(NamedTuple):
    """The attack rolls of a turn, in order."""

    rolls: Sequence[RollOdds]
    # From the state that a round leaves: the next round's, and the hit points that the target regains in between.
    recover: Callable[[State], tuple[State, int]] = lambda state: (state, 0)
    # The same rolls once the target has taken so much damage, where wounds make it easier to hit: least first.
    wounded: Sequence[tuple[int, Sequence[RollOdds]]] = ()
    lost: int = 0  # what it has taken towards those before the first round
    later: "Round | None" = None  # every round after the first, where those differ from it
