"""Which option deals the most against this AC, and where that changes."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rulespkg.pf1.odds.landing import Against
from rulespkg.pf1.odds.planning import AttackRoll
from rulespkg.pf1.odds.rounds import mean_damage


class Comparison(NamedTuple):
    acs: range  # as printed, before cover, conditions and the like
    means: Mapping[str, Sequence[Fraction]]  # of each option, at each AC

    def mean(self, option: str, ac: int) -> Fraction:
        return self.means[option][self.acs.index(ac)]

    def best(self, ac: int) -> str:
        """A tie goes to the option listed first."""
        return max(self.means, key=lambda option: self.mean(option, ac))

    @property
    def stretches(self) -> list[tuple[str, range]]:
        """Each run of ACs at which one option is the best."""
        runs = ((option, list(acs)) for option, acs in groupby(self.acs, self.best))
        return [(option, range(acs[0], acs[-1] + 1)) for option, acs in runs]


def telling_acs(options: Mapping[str, Sequence[AttackRoll]], ac: int) -> range:
    """From where everything hits on a 2 to where everything needs a 20; beyond those nothing changes."""
    margins = [roll.bonus.value - roll.ac.value + ac for rolls in options.values() for roll in rolls]
    lowest, highest = max(min(margins, default=ac) + 2, 0), max(margins, default=ac) + 20
    return range(max(min(lowest, ac), ac - 60), min(max(highest, ac), ac + 60) + 1)


def compare(against: Against, options: Mapping[str, Sequence[AttackRoll]], ac: int, acs: range) -> Comparison:
    """`options` were planned against the printed `ac`."""
    changes = [each - ac for each in acs]
    return Comparison(
        acs, {option: list(map(mean_damage, against.rounds(rolls, changes))) for option, rolls in options.items()}
    )
