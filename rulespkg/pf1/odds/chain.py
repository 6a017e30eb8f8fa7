"""Adding up attacks one after another, while keeping track of what each leaves of the target's defences."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import pairwise

from rulespkg.kernel.odds import Odds, TooMuchWork, add_up, certain, effort, summed, ways_to_reach
from rulespkg.kernel.records import replace
from rulespkg.pf1.odds.rolls import RollOdds, Round, State

MOST_EFFORT = 4_000_000
MOST_EXACT_EFFORT = 500_000  # past this, long weights would cost many times the estimate, so they are rounded
MOST_STEPS = 2_000  # different attacks, times the states of the target's defences

Branches = dict[State, Odds]  # the damage, by the state that is left
Spans = dict[State, int]  # how many outcomes each branch has
Add = Callable[[Odds, Odds, int | None], Odds]  # as `add_up` does


def afford(cost: int) -> None:
    """Refuse before the work starts."""
    if cost > MOST_EFFORT:
        raise TooMuchWork(
            "Exact odds for that would pass the limit of a few seconds' work. Use fewer attacks, dice or hit points."
        )


class Chain:
    """Damage is capped at `hp`, if that is given."""

    def __init__(self, attacks: Round, hp: int | None) -> None:
        self._hp, self._recover, self._lost = hp, attacks.recover, attacks.lost
        different: dict[RollOdds, int] = {}
        self._order, self._wounded = _numbered(attacks, different)
        self._later = _numbered(attacks.later, different) if attacks.later else None
        self._rolls = list(different)
        self._branches: dict[tuple[int, State], list[tuple[State, Fraction, Odds]]] = {}
        self._steps: dict[tuple[int, State], Branches] = {}
        self._runs: dict[tuple[tuple[int, ...], State], Branches] = {}
        self._rounding = False
        states = [0]
        for state in states:
            for roll, at in different.items():
                found = self._branches[at, state] = list(roll.branches(state))
                states += {left for left, _, _ in found}.difference(states)
            states += {attacks.recover(state)[0]}.difference(states)
            if len(self._branches) > MOST_STEPS:
                raise TooMuchWork(
                    f"The target's defences can be used up in too many ways: the limit is {MOST_STEPS:,}."
                )
        every = [damage for found in self._branches.values() for _, _, damage in found]
        self.hurts = any(damage.high > 0 for damage in every)
        self.heals = any(damage.low < 0 for damage in every)
        self.wears, self._states = len(states) > 1, len(states)
        carries_over = self._wounded or self._later or any(attacks.recover(state) != (0, 0) for state in states)
        self.is_steady = not (self.heals or carries_over)  # every round is alike, and its damage stays
        self._widest = max((max(damage.high, 0) - min(damage.low, 0) + 1 for damage in every), default=1)

    def round(self, state: State) -> Branches:
        if self._wounded:
            after = reduce(self._attack, range(len(self._order)), {state: certain(self._lost)})
            return {left: odds + -self._lost for left, odds in after.items()}
        # With nothing to use up, order does not matter, and like attacks are put together.
        return self._run(tuple(self._order if self.wears else sorted(self._order)), state)

    def mean(self) -> Fraction:
        """Of the first round. It is right even with damage capped, if that is at the last threshold or above."""
        total, so_far = Fraction(0), {0: certain(self._lost)}
        for place in range(len(self._order)):
            if place:
                add = add_up if place + 1 < len(self._order) else self._add_as_far_as_wounds
                so_far = self._attack(so_far, place - 1, add)
            for at, part in self._by_wounds(so_far, place):
                for state, odds in part.items():
                    total += odds.at_least(odds.low) * self._rolls[at].mean(state)
        return total

    def drops(self, lost: int, cost: int) -> Iterator[Fraction]:
        """Round by round; with healing attack by attack, since it stops at full health and never raises the fallen."""
        hp, self._rounding = self._hp or 0, cost > MOST_EXACT_EFFORT
        standing, fallen = {0: certain(lost)}, Fraction(0)
        while standing:
            steps = [partial(self._attack, place=place) for place in range(len(self._order))]
            for step in steps if self.heals or self._wounded else [partial(self._then, step=self.round)]:
                after = {state: odds.floored(0) for state, odds in step(standing).items()}
                fallen += sum(odds.at_least(hp) for odds in after.values())
                left = {state: replace(odds, weights=odds.weights[: hp - odds.low]) for state, odds in after.items()}
                standing = {state: odds for state, odds in left.items() if any(odds.weights)}
                in_all = fallen + sum(odds.at_least(0) for odds in standing.values())
                if in_all != 1 and not self._rounding:  # a sum had to be rounded, so long weights gain nothing now
                    self._rounding = True
                    self._steps = {key: self._kept(each) for key, each in self._steps.items()}
                    self._runs = {key: self._kept(each) for key, each in self._runs.items()}
            yield fallen / in_all
            standing = self._recovered(standing)
            self._order, self._wounded = self._later or (self._order, self._wounded)

    def afford_a_round(self) -> None:
        """An everyday round is so far under the limit that rehearsing it would be a fair part of its cost."""
        attacks = len(self._order)
        if self.wears or attacks * effort(attacks * self._widest, self._widest) > MOST_EFFORT:
            afford(self.effort_of_round(0)[0])

    def effort_of_round(self, state: State) -> tuple[int, Spans]:
        """`round`, rehearsed with sizes alone."""
        return self._rehearse({state: 1}, [partial(self._spans, at) for at in self._order])

    def effort_of_drops(self, rounds: int) -> int:
        recover = self._recover
        rest: list[Callable[[State], Spans]] = [lambda state: {recover(state)[0]: 1}]
        if self.heals or self._wounded:
            steps = [partial(self._spans, at) for at in self._order]
            return self._rehearse({0: 1}, [*steps, *rest] * rounds)[0]
        costs = []

        @cache
        def whole_round(state: State) -> Spans:
            cost, spans = self.effort_of_round(state)
            costs.append(cost)
            afford(sum(costs))
            return spans

        return self._rehearse({0: 1}, [whole_round, *rest] * rounds)[0] + sum(costs)

    def _recovered(self, standing: Branches) -> Branches:
        healed = ((*self._recover(state), odds) for state, odds in standing.items())
        return gathered(
            (state, 1, (odds + -amount).floored(0).rounded() if amount else odds) for state, amount, odds in healed
        )

    def _run(self, attacks: tuple[int, ...], state: State) -> Branches:
        """Adding halves is quicker than adding one at a time, unless the second half can start from many states."""
        if len(attacks) <= 1:
            return self._step(attacks[0], state) if attacks else {state: certain(0)}
        if (attacks, state) not in self._runs:
            cut = len(attacks) // 2 if len(attacks) > self._states else -1
            self._runs[attacks, state] = self._then(self._run(attacks[:cut], state), partial(self._run, attacks[cut:]))
        return self._runs[attacks, state]

    def _step(self, at: int, state: State) -> Branches:
        if (at, state) not in self._steps:
            found, hp = self._branches[at, state], self._hp
            ways = ((left, chance, damage.capped(hp).floored(-hp) if hp else damage) for left, chance, damage in found)
            self._steps[at, state] = self._kept(gathered(ways))
        return self._steps[at, state]

    def _attack(self, so_far: Branches, place: int, add: Add = add_up) -> Branches:
        """One more attack, against the target as the damage so far has left it."""
        parts = (self._sums(part, partial(self._step, at), add) for at, part in self._by_wounds(so_far, place))
        return self._kept(gathered(each for part in parts for each in part))

    def _add_as_far_as_wounds(self, first: Odds, second: Odds, most: int | None) -> Odds:
        """A sum with each outcome moved down to the threshold that it has passed: all that a last attack asks."""
        low = first.low + second.low
        cuts = [low, *(lost for lost, _ in self._wounded if low < lost <= first.high + second.high)]
        reaches = [ways_to_reach(first, second, cut)[0] for cut in cuts]
        weights = [0] * (cuts[-1] - low + 1)
        for cut, (here, beyond) in zip(cuts, pairwise([*reaches, 0]), strict=True):
            weights[cut - low] = here - beyond
        return Odds(low, weights, first.total * second.total)

    def _by_wounds(self, so_far: Branches, place: int) -> Iterator[tuple[int, Branches]]:
        """Each stretch between two thresholds, with the attack as it is made there."""
        order = self._order
        for lost, next_order in self._wounded:
            yield order[place], _part(so_far, below=lost)
            so_far, order = _part(so_far, least=lost), next_order
        yield order[place], so_far

    def _then(self, so_far: Branches, step: Callable[[State], Branches]) -> Branches:
        return self._kept(gathered(self._sums(so_far, step, add_up)))

    def _sums(self, so_far: Branches, step: Callable[[State], Branches], add: Add) -> Iterator[tuple[State, int, Odds]]:
        for state, before in so_far.items():
            for left, damage in step(state).items():
                yield left, 1, add(before, damage, self._hp)

    def _kept(self, branches: Branches) -> Branches:
        return {state: odds.rounded() for state, odds in branches.items()} if self._rounding else branches

    def _spans(self, at: int, state: State) -> Spans:
        spans: Spans = {}
        for left, _, damage in self._branches[at, state]:
            spans[left] = max(spans.get(left, 1), max(damage.high, 0) - min(damage.low, 0) + 1)
        return spans

    def _rehearse(self, spans: Spans, steps: Iterable[Callable[[State], Spans]]) -> tuple[int, Spans]:
        cost, most = 0, self._hp or MOST_EFFORT
        for step in steps:
            before, spans = spans, {}
            for state, span in before.items():
                for left, more in step(state).items():
                    cost += effort(span, min(more, most))
                    spans[left] = max(spans.get(left, 1), min(span + more - 1, most))
            afford(cost)
        return cost, spans


def _numbered(attacks: Round, numbers: dict[RollOdds, int]) -> tuple[list[int], list[tuple[int, list[int]]]]:
    """Its rolls, and those from each wound threshold on. A roll that is new to `numbers` joins them."""

    def order(rolls: Iterable[RollOdds]) -> list[int]:
        return [numbers.setdefault(roll, len(numbers)) for roll in rolls]

    return order(attacks.rolls), [(lost, order(rolls)) for lost, rolls in attacks.wounded]


def _part(branches: Branches, least: int | None = None, below: int | None = None) -> Branches:
    """The outcomes within these bounds."""
    parts = {}
    for state, odds in branches.items():
        start, stop = (None if each is None else max(each - odds.low, 0) for each in (least, below))
        if any(weights := odds.weights[start:stop]):
            parts[state] = Odds(odds.low + (start or 0), weights, odds.total)
    return parts


def gathered(branches: Iterable[tuple[State, Fraction | int, Odds]]) -> Branches:
    by_state: dict[State, list[tuple[Fraction | int, Odds]]] = {}
    for state, chance, odds in branches:
        by_state.setdefault(state, []).append((chance, odds))
    return {state: summed(each) for state, each in by_state.items()}
