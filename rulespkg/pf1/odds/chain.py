"""Adding up attacks one after another, while keeping track of what each leaves of the target's defences."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, partial

from rulespkg.kernel.odds import Odds, TooMuchWork, add_up, certain, effort, summed
from rulespkg.pf1.odds.blows import Blow, Round, Ward

MOST_EFFORT = 4_000_000
MOST_EXACT_EFFORT = 500_000  # past this, long weights would cost many times the estimate, so they are rounded
MOST_STEPS = 2_000  # different attacks, times the states of the target's defences

Branches = dict[Ward, Odds]  # the damage, by the ward that is left
Spans = dict[Ward, int]  # how many outcomes each branch has


def afford(cost: int) -> None:
    """Refuse before the work starts."""
    if cost > MOST_EFFORT:
        raise TooMuchWork(
            "Exact odds for that would pass the limit of a few seconds' work. Use fewer attacks, dice or hit points."
        )


class Chain:
    """Damage is capped at `hp`, if that is given."""

    def __init__(self, attacks: Round, hp: int | None) -> None:
        self._first, self._hp, self._recover = attacks.ward, hp, attacks.recover
        different: dict[Blow, int] = {}
        self._order = [different.setdefault(blow, len(different)) for blow in attacks.blows]
        self._branches: dict[tuple[int, Ward], list[tuple[Ward, Fraction, Odds]]] = {}
        self._steps: dict[tuple[int, Ward], Branches] = {}
        self._sums: dict[tuple[int, ...], Odds] = {}
        self._rounding = False
        wards = [attacks.ward]
        for ward in wards:
            for blow, at in different.items():
                found = self._branches[at, ward] = list(blow.branches(ward))
                wards += {left for left, _, _ in found}.difference(wards)
            if attacks.recover:
                wards += {attacks.recover(ward)[0]}.difference(wards)
            if len(self._branches) > MOST_STEPS:
                raise TooMuchWork(
                    f"The target's defences can be used up in too many ways: the limit is {MOST_STEPS:,}."
                )
        every = [damage for found in self._branches.values() for _, _, damage in found]
        self.hurts = any(damage.high > 0 for damage in every)
        self.heals = any(damage.low < 0 for damage in every)
        self.wears = len(wards) > 1
        self._widest = max((max(damage.high, 0) - min(damage.low, 0) + 1 for damage in every), default=1)

    def round(self, ward: Ward) -> Branches:
        if self._order and not self.wears:
            return {ward: self._sum(tuple(sorted(self._order)))}
        so_far = self._step(self._order[0], ward) if self._order else {ward: certain(0)}
        for at in self._order[1:]:
            so_far = self._then(so_far, partial(self._step, at))
        return so_far

    def drops(self, lost: int, cost: int) -> Iterator[Fraction]:
        """Round by round; with healing attack by attack, since it stops at full health and never raises the fallen."""
        hp, self._rounding = self._hp or 0, cost > MOST_EXACT_EFFORT
        steps: list[Callable[[Ward], Branches]] = [partial(self._step, at) for at in self._order]
        steps = steps if self.heals else [cache(self.round)]
        standing, fallen = {self._first: certain(lost)}, Fraction(0)
        while standing:
            for step in steps:
                after = {ward: odds.floored(0) for ward, odds in self._then(standing, step).items()}
                fallen += sum(odds.at_least(hp) for odds in after.values())
                left = {ward: odds._replace(weights=odds.weights[: hp - odds.low]) for ward, odds in after.items()}
                standing = {ward: odds for ward, odds in left.items() if any(odds.weights)}
            yield fallen / (fallen + sum(odds.at_least(0) for odds in standing.values()))
            standing = self._recovered(standing)

    def afford_a_round(self) -> None:
        """An everyday round is so far under the limit that rehearsing it would be a fair part of its cost."""
        attacks = len(self._order)
        if self.wears or attacks * effort(attacks * self._widest, self._widest) > MOST_EFFORT:
            afford(self.effort_of_round(self._first)[0])

    def effort_of_round(self, ward: Ward) -> tuple[int, Spans]:
        """`round`, rehearsed with sizes alone."""
        return self._rehearse({ward: 1}, [partial(self._spans, at) for at in self._order])

    def effort_of_drops(self, rounds: int) -> int:
        recover = self._recover
        rest: list[Callable[[Ward], Spans]] = [lambda ward: {recover(ward)[0]: 1}] if recover else []
        if self.heals:
            steps = [partial(self._spans, at) for at in self._order]
            return self._rehearse({self._first: 1}, [*steps, *rest] * rounds)[0]
        costs = []

        @cache
        def whole_round(ward: Ward) -> Spans:
            cost, spans = self.effort_of_round(ward)
            costs.append(cost)
            afford(sum(costs))
            return spans

        return self._rehearse({self._first: 1}, [whole_round, *rest] * rounds)[0] + sum(costs)

    def _recovered(self, standing: Branches) -> Branches:
        if not self._recover:
            return standing
        healed = ((*self._recover(ward), odds) for ward, odds in standing.items())
        return gathered((ward, 1, odds.plus(-amount).floored(0).rounded()) for ward, amount, odds in healed)

    def _sum(self, attacks: tuple[int, ...]) -> Odds:
        """With nothing to use up, order does not matter, and adding halves is quicker than adding one at a time."""
        if len(attacks) == 1:
            return self._step(attacks[0], self._first)[self._first]
        if attacks not in self._sums:
            half = len(attacks) // 2
            self._sums[attacks] = add_up(self._sum(attacks[:half]), self._sum(attacks[half:]), self._hp)
        return self._sums[attacks]

    def _step(self, at: int, ward: Ward) -> Branches:
        if (at, ward) not in self._steps:
            found, hp = self._branches[at, ward], self._hp
            self._steps[at, ward] = gathered(
                (left, chance, damage.capped(hp).floored(-hp) if hp else damage) for left, chance, damage in found
            )
        return self._steps[at, ward]

    def _then(self, so_far: Branches, step: Callable[[Ward], Branches]) -> Branches:
        after = gathered(
            (left, 1, add_up(before, damage.rounded() if self._rounding else damage, self._hp))
            for ward, before in so_far.items()
            for left, damage in step(ward).items()
        )
        return {ward: odds.rounded() for ward, odds in after.items()} if self._rounding else after

    def _spans(self, at: int, ward: Ward) -> Spans:
        spans: Spans = {}
        for left, _, damage in self._branches[at, ward]:
            spans[left] = max(spans.get(left, 1), max(damage.high, 0) - min(damage.low, 0) + 1)
        return spans

    def _rehearse(self, spans: Spans, steps: Iterable[Callable[[Ward], Spans]]) -> tuple[int, Spans]:
        cost, most = 0, self._hp or MOST_EFFORT
        for step in steps:
            before, spans = spans, {}
            for ward, span in before.items():
                for left, more in step(ward).items():
                    cost += effort(span, min(more, most))
                    spans[left] = max(spans.get(left, 1), min(span + more - 1, most))
            afford(cost)
        return cost, spans


def gathered(branches: Iterable[tuple[Ward, Fraction | int, Odds]]) -> Branches:
    by_ward: dict[Ward, list[tuple[Fraction | int, Odds]]] = {}
    for ward, chance, odds in branches:
        by_ward.setdefault(ward, []).append((chance, odds))
    return {ward: summed(each) for ward, each in by_ward.items()}
