"""The damage so far, by the state of the target's defences, from one attack to the next.

Stoneskin leaves a hundred states, with thousands of short sums between them. So a state's weights stay packed in one
integer, and each sum is one product.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import lcm

from rulespkg.kernel.odds import MOST_EXACT_BITS, PLACES, Odds
from rulespkg.kernel.packing import packed, unpacked
from rulespkg.kernel.records import replace
from rulespkg.pf1.odds.rolls import Branches, State

_ONE = 1 << PLACES
# The bytes for each weight. The least hold the product of two that are rounded; past the most, they are rounded.
_LEAST_WIDTH, _MOST_WIDTH = 15, 120
_Moves = tuple[int, list[tuple[State, int, int]]]  # the least damage; each state left, its row, and the bits before it


class Change:
    """An attack, a round or a rest: from each state, its damage by the state that it leaves."""

    def __init__(self, branches: Callable[[State], Branches]) -> None:
        self._branches = cache(branches)
        self._moves: dict[tuple[State, int, int], _Moves] = {}

    def totals(self, state: State) -> Iterator[int]:
        return (damage.total for damage in self._branches(state).values())

    def moves(self, state: State, total: int, width: int) -> _Moves:
        if (state, total, width) not in self._moves:
            branches = self._branches(state).items()
            least = min(damage.low for _, damage in branches)
            rows = [(left, _row(damage, total, width), (damage.low - least) * 8 * width) for left, damage in branches]
            self._moves[state, total, width] = least, rows
        return self._moves[state, total, width]


@dataclass(frozen=True)
class RunningTotal:
    """Each row has the ways in `total` for each amount from `low` up. The rows need not cover everything."""

    rows: Mapping[State, int]
    low: int
    total: int = 1
    width: int = _LEAST_WIDTH
    is_rounded: bool = False

    @staticmethod
    def certain(state: State, amount: int) -> "RunningTotal":
        return RunningTotal({state: 1}, amount)

    def chance(self, state: State | None = None) -> Fraction:
        """Of that state, or of any."""
        return Fraction(self._ways(sum(self.rows.values()) if state is None else self.rows[state]), self.total)

    def branches(self) -> Branches:
        found = {}
        for state, row in self.rows.items():
            empty = ((row & -row).bit_length() - 1) // self._bits
            weights = unpacked(row >> (empty * self._bits), self._length(row) - empty, self.width)
            found[state] = Odds(self.low + empty, weights, self.total)
        return found

    def split(self, *cuts: int) -> Iterator["RunningTotal"]:
        """What lies below the first cut, then from there to the next, and so on."""
        rest = self
        for cut in cuts:
            bits = max(cut - rest.low, 0) * self._bits
            below = (1 << bits) - 1
            yield rest._with({state: row & below for state, row in rest.rows.items()}, rest.low)
            rest = rest._with({state: row >> bits for state, row in rest.rows.items()}, max(cut, rest.low))
        yield rest

    def floored(self, least: int) -> "RunningTotal":
        if self.low >= least:
            return self
        below, rest = (part.rows for part in self.split(least))
        return self._with({state: rest.get(state, 0) + self._ways(below.get(state, 0)) for state in self.rows}, least)

    def capped(self, most: int) -> "RunningTotal":
        below, rest = (part.rows for part in self.split(most))
        bits = max(most - self.low, 0) * self._bits
        rows = {state: below.get(state, 0) + (self._ways(rest.get(state, 0)) << bits) for state in self.rows}
        return self._with(rows, min(self.low, most))

    def then(self, changes: Sequence[Change], cuts: Sequence[int] = ()) -> "RunningTotal":
        """After the first change or, where the damage so far has reached some of the cuts, one of the later."""
        if self.is_rounded:
            return self._after(changes, cuts, _ONE)._rounded_again()
        whole = lcm(*(total for change in changes for state in self.rows for total in change.totals(state)))
        start = self._with_room_for(whole)
        return start.then(changes, cuts) if start.is_rounded else start._after(changes, cuts, whole)

    def _after(self, changes: Sequence[Change], cuts: Sequence[int], whole: int) -> "RunningTotal":
        """The changes' weights are taken as ways in `whole`."""
        starts = []
        for part, change in zip(self.split(*cuts), changes, strict=True):
            for state, row in part.rows.items():
                least, moves = change.moves(state, whole, self.width)
                starts.append((part.low + least, row, moves))
        low = min((least for least, _, _ in starts), default=self.low)
        sums: dict[State, int] = defaultdict(int)
        for least, row, moves in starts:
            before = (least - low) * self._bits
            for left, damage, further in moves:
                sums[left] += (row * damage) << (before + further)
        return replace(self._with(sums, low), total=self.total * whole)

    def _with_room_for(self, whole: int) -> "RunningTotal":
        """Wide enough for weights that are so many times larger, or else rounded."""
        width = self.width
        while (self.total * whole).bit_length() >= 8 * width:
            width *= 2
        if width == self.width:
            return self
        too_large = width > _MOST_WIDTH or 8 * width * sum(map(self._length, self.rows.values())) > MOST_EXACT_BITS
        total, width = (_ONE, _LEAST_WIDTH) if too_large else (self.total, width)
        rows = {
            state: _row(odds, total, width) << ((odds.low - self.low) * 8 * width)
            for state, odds in self.branches().items()
        }
        return RunningTotal(rows, self.low, total, width, too_large)

    def _rounded_again(self) -> "RunningTotal":
        """Every weight divided by `_ONE` at once. Rounding is upward, so that what is possible stays possible."""
        bits, longest = self._bits, self._length(max(self.rows.values(), default=0))
        ones = int.from_bytes((1).to_bytes(self.width) * longest)
        nearly_one, kept = ones * (_ONE - 1), (ones << (bits - PLACES)) - ones
        rows = {}
        for state, row in self.rows.items():
            raised = row + (nearly_one >> ((longest - self._length(row)) * bits))
            rows[state] = (raised >> PLACES) & kept
        return replace(self, rows=rows, total=_ONE)

    def _with(self, rows: Mapping[State, int], low: int) -> "RunningTotal":
        return replace(self, rows={state: row for state, row in rows.items() if row}, low=low)

    def _ways(self, row: int) -> int:
        """The sum of its weights, as casting out nines gives that of a number's digits."""
        return row % ((1 << self._bits) - 1)

    def _length(self, row: int) -> int:
        return -(-row.bit_length() // self._bits)

    @property
    def _bits(self) -> int:
        return 8 * self.width


def effort_of_change(length: int, moves: Mapping[int, int]) -> int:
    """About how many microseconds rows of this length take. `moves` counts those with each number of outcomes."""

    def product(outcomes: int) -> float:
        fewer, more = sorted((length, outcomes))
        return 1 + more * min(fewer / 50, float(fewer**0.585) / 16)

    return int(sum(count * product(outcomes) for outcomes, count in moves.items()))


def _row(odds: Odds, total: int, width: int) -> int:
    """Its weights as ways in `total`, rounded up."""
    return packed([-(-weight * total // odds.total) for weight in odds.weights], width)
