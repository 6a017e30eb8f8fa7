"""A round as the odds see it: chances to hit, and what each hit can do. Damage below zero is healing."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from rulespkg.kernel.odds import Odds, certain
from rulespkg.pf1.d20 import Chances

Ward = int  # numbers the states of the defences that hits use up; 0 is how the target starts


class Landing(NamedTuple):
    """One way for a hit to turn out."""

    damage: Odds
    mean: Fraction
    ward: Ward = 0
    chance: Fraction | int = 1


Land = Callable[[Ward, bool], Sequence[Landing]]  # from the ward, and whether the hit is critical; keeps its answers


class Blow(NamedTuple):
    """One attack roll."""

    chances: Chances
    land: Land

    def ways(self, whole: int) -> list[int]:
        """The ways in `whole` to miss, to hit and to land a critical."""
        return [chance.numerator * (whole // chance.denominator) for chance in self.chances]

    def branches(self, ward: Ward) -> Iterator[tuple[Ward, Fraction, Odds]]:
        """Each way for it to go: the ward that is left, the chance, and the damage."""
        miss, hit, critical = self.chances
        if miss:
            yield ward, miss, certain(0)
        for chance, confirmed in (hit, False), (critical, True):
            for damage, _, left, share in self.land(ward, confirmed) if chance else ():
                yield left, chance if share == 1 else chance * share, damage


class Round(NamedTuple):
    """The attack rolls of a turn, in order, and the ward that the target starts with."""

    blows: Sequence[Blow]
    ward: Ward = 0
    # For a target that heals between rounds: from the ward that a round leaves, its next one and what it regains.
    recover: Callable[[Ward], tuple[Ward, int]] | None = None
