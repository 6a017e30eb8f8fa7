"""A round as the odds see it: chances to hit, and what each hit can do. Damage below zero is healing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import Literal, NamedTuple

from rulespkg.kernel.odds import MOST_EXACT_BITS, Odds, add_up, certain, mix

State = int  # numbers the states of whatever hits use up; 0 is how things start
Sum = tuple[Fraction, tuple[Odds, ...]]  # with this chance, these independent amounts are added up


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


Contact = Literal["hit", "critical", "near miss"]  # the last matters only to mirror images
HITS: tuple[Contact, ...] = ("hit", "critical")
Hits = Callable[[State, Contact], Sequence[HitOdds]]  # keeps its answers


class RollOdds(NamedTuple):
    """One attack roll."""

    whole: int
    miss: int  # the ways in `whole`
    contacts: tuple[tuple[Contact, int], ...]  # and those of each other result that can happen
    hits: Hits

    def ways(self, contact: Contact) -> int:
        return dict(self.contacts).get(contact, 0)

    def branches(self, state: State) -> Iterator[tuple[State, Fraction, Odds]]:
        """Each way for it to go: the state that is left, the chance, and the damage."""
        if self.miss:
            yield state, Fraction(self.miss, self.whole), certain(0)
        for contact, ways in self.contacts:
            for each in self.hits(state, contact):
                yield each.state, Fraction(ways, self.whole) * each.chance, each.damage


class Round(NamedTuple):
    """The attack rolls of a turn, in order."""

    rolls: Sequence[RollOdds]
    # From the state that a round leaves: the next round's, and the hit points that the target regains in between.
    recover: Callable[[State], tuple[State, int]] = lambda state: (state, 0)
