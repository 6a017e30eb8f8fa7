"""Lethal and nonlethal damage that are rolled apart: once the hits are counted, the two totals are independent."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import nextafter

from rulespkg.kernel.odds import Odds, add_up, certain, effort, ways_to_reach
from rulespkg.kernel.records import replace
from rulespkg.pf1.odds.chain import afford
from rulespkg.pf1.odds.rolls import HITS, RollOdds, Round
from rulespkg.pf1.odds.rounds import ROUNDS, round_damage
from rulespkg.pf1.odds.tallies import Tally

MOST_TALLIES = 3_000
UNLIKELY = 1e-17  # one outcome, of the millions that a fight may have


def reach_chances(
    lethal: Sequence[RollOdds], nonlethal: Sequence[RollOdds], wounds: int, in_all: int
) -> list[float] | None:
    """Round by round, the chance of `wounds` in lethal damage, or of `in_all` in both.

    No hit may use anything up. None if the hits can be counted in too many ways.
    """
    mixed = [at for at, pair in enumerate(zip(lethal, nonlethal, strict=True)) if all(map(_deals, pair))]
    weapons = list({lethal[at].hits: at for at in mixed}.values())
    places = {lethal[at].hits: 2 * place for place, at in enumerate(weapons)}
    sides = [_Sums(lethal, mixed, weapons, wounds), _Sums(nonlethal, mixed, weapons, in_all)]
    tallies: dict[Tally, float] = {(0,) * 2 * len(weapons): 1.0}
    by_round = []
    for _ in range(ROUNDS):
        for at in mixed:
            tallies = _after(tallies, lethal[at], places[lethal[at].hits])
            if len(tallies) > MOST_TALLIES:
                return None
        by_round.append(tallies)
    return [
        min(sum(share * _reach(sides, tally, rounds, wounds, in_all) for tally, share in each.items()), surest(lethal))
        for rounds, each in enumerate(by_round, 1)
    ]


def surest(rolls: Sequence[RollOdds]) -> float:
    """The most that a chance can be. Floats must not make a certainty of attacks that can all miss."""
    return nextafter(1, 0) if all(roll.miss for roll in rolls) else 1.0


def _deals(roll: RollOdds) -> bool:
    return any(roll.hits(0, contact)[0].damage.high > 0 for contact in HITS)


def _after(tallies: dict[Tally, float], roll: RollOdds, place: int) -> dict[Tally, float]:
    after: dict[Tally, float] = defaultdict(float)
    miss, lands = roll.miss / roll.whole, [roll.hit / roll.whole, roll.critical / roll.whole]
    for tally, share in tallies.items():
        after[tally] += share * miss
        for at, chance in enumerate(lands, place):
            after[(*tally[:at], tally[at] + 1, *tally[at + 1 :])] += share * chance
    return {tally: share for tally, share in after.items() if share > UNLIKELY}


class _Sums:
    """One kind of damage, capped at `most`. Each sum is worked out once."""

    def __init__(self, rolls: Sequence[RollOdds], mixed: Sequence[int], weapons: Sequence[int], most: int) -> None:
        others = round_damage(Round([roll for at, roll in enumerate(rolls) if at not in mixed and _deals(roll)]))
        hits = [rolls[at].hits(0, contact)[0].damage for at in weapons for contact in HITS]
        self._terms, self._most, self._effort = [others, *hits], most, 0
        self._known: dict[Tally, Odds] = {}

    def of(self, rounds: int, tally: Tally) -> Odds:
        """So many rounds of the other attacks, and the tally's hits."""
        return self._sum((rounds if self._terms[0].high else 0, *tally))

    def _sum(self, counts: Tally) -> Odds:
        if sum(counts) <= 1:
            return self._terms[counts.index(1)] if any(counts) else certain(0)
        if counts not in self._known:
            at, count = next((at, count) for at, count in enumerate(counts) if count)
            part = count if count < sum(counts) else count // 2
            first = self._sum(tuple(part * (place == at) for place in range(len(counts))))
            second = self._sum((*counts[:at], count - part, *counts[at + 1 :]))
            self._effort += effort(len(first.weights), len(second.weights))
            afford(3 * self._effort)  # the two kinds, and the odds of a drop, share one allowance
            self._known[counts] = add_up(first, second, self._most).trimmed()
        return self._known[counts]


def _reach(sides: Sequence[_Sums], tally: Tally, rounds: int, wounds: int, in_all: int) -> float:
    lethal = sides[0].of(rounds, tally)
    if lethal.low >= wounds:
        return 1.0
    nonlethal = sides[1].of(rounds, tally)
    short = replace(lethal, weights=lethal.weights[: max(wounds - lethal.low, 0)])
    by_both = Fraction(ways_to_reach(short, nonlethal, in_all)[0], lethal.total * nonlethal.total)
    return float(lethal.at_least(wounds) + by_both)
