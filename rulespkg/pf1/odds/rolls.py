"""A round as the odds see it: chances to hit, and what each hit can do. Damage below zero is healing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import NamedTuple

from rulespkg.kernel.odds import MOST_EXACT_BITS, Odds, add_up, certain, mix

State = int  # numbers the states of whatever hits use up; 0 is how things start
Sum = tuple[Fraction, tuple[Odds, ...]]  # with this chance, these independent amounts are added up


@dataclass(frozen=True)
class HitOdds:
    """The ways for a hit to turn out that leave one state. An average needs no sums of dice, so they wait."""

    sums: Sequence[Sum]
    state: State
    nonlethal: int = 0  # where it is counted apart from the damage

    @cached_property
    def chance(self) -> Fraction:
        return sum((chance for chance, _ in self.sums[1:]), self.sums[0][0])

    @cached_property
    def mean(self) -> Fraction:
        return sum(chance * part.mean for chance, parts in self.sums for part in parts) / self.chance

    @cached_property
    def damage(self) -> Odds:
        each = [(chance, reduce(add_up, parts or [certain(0)])) for chance, parts in self.sums]
        damage = mix(each) if len(each) > 1 else each[0][1]
        return damage.rounded() if len(damage.weights) * damage.total.bit_length() > MOST_EXACT_BITS else damage


Hits = Callable[[State, bool], Sequence[HitOdds]]  # from the state, and whether the hit is critical; keeps its answers


class RollOdds(NamedTuple):
    """One attack roll."""

    chances: tuple[Fraction, Fraction, Fraction]  # of a miss, an ordinary hit and a critical
    hits: Hits

    def ways(self, whole: int) -> list[int]:
        """The same, as ways in `whole`."""
        return [chance.numerator * (whole // chance.denominator) for chance in self.chances]

    def branches(self, state: State) -> Iterator[tuple[State, Fraction, Odds]]:
        """Each way for it to go: the state that is left, the chance, and the damage."""
        miss, hit, critical = self.chances
        if miss:
            yield state, miss, certain(0)
        for chance, confirmed in (hit, False), (critical, True):
            for each in self.hits(state, confirmed) if chance else ():
                yield each.state, chance * each.chance, each.damage


class Round(NamedTuple):
    """The attack rolls of a turn, in order."""

    rolls: Sequence[RollOdds]
    # For a target that heals between rounds: from the state that a round leaves, its next one and what it regains.
    recover: Callable[[State], tuple[State, int]] | None = None
