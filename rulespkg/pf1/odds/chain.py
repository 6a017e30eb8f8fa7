"""Adding up attacks one after another, while keeping track of what each leaves of the target's defences."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, partial

from rulespkg.kernel.odds import Odds, TooMuchWork, add_up, certain, effort, summed
from rulespkg.pf1.odds.rolls import Branches, RollOdds, Round, State
from rulespkg.pf1.odds.running_total import Change, RunningTotal, effort_of_change

MOST_EFFORT = 4_000_000
MOST_STEPS = 2_000  # different attacks, times the states of the target's defences
# A fight that may never end is followed until this much chance is left. Rounding alone can leave a tenth of it.
NEGLIGIBLE = Fraction(1, 10**12)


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
        self._sums: dict[tuple[int, ...], Odds] = {}
        self._changes: dict[tuple[int, ...], Change] = {}
        states, waiting = {0}, [0]
        while waiting:
            state = waiting.pop()  # the newest leads to most others, so too many are soon noticed
            new = {attacks.recover(state)[0]}
            for roll, at in different.items():
                found = self._branches[at, state] = list(roll.branches(state))
                new.update(left for left, _, _ in found)
            waiting += sorted(new - states)
            states |= new
            if len(states) * len(different) > MOST_STEPS:
                raise TooMuchWork(
                    f"The target's defences can be used up in too many ways: the limit is {MOST_STEPS:,}."
                )
        every = [damage for found in self._branches.values() for _, _, damage in found]
        self.hurts = any(damage.high > 0 for damage in every)
        self.heals = any(damage.low < 0 for damage in every)
        self.wears, self._states = len(states) > 1, len(states)
        carries_over = self._wounded or self._later or any(attacks.recover(state) != (0, 0) for state in states)
        self.is_steady = not (self.heals or carries_over)  # every round is alike, and its damage stays

    def round(self, state: State) -> Branches:
        if not (self.wears or self._wounded):
            # Order then does not matter, so like attacks are put together.
            return {state: self._sum(tuple(sorted(self._order)))}
        if not self._wounded:
            return self._run(tuple(self._order), state)
        so_far = RunningTotal.certain(state, self._lost)
        for place in range(len(self._order)):
            so_far = self._capped(self._attack(so_far, place))
        return {left: odds + -self._lost for left, odds in so_far.branches().items()}

    def mean(self) -> Fraction:
        """Of the first round. It is right even with damage capped, if that is at the last threshold or above."""
        total, so_far = Fraction(0), RunningTotal.certain(0, self._lost)
        for place in range(len(self._order)):
            if place:
                so_far = self._capped(self._attack(so_far, place - 1))
            rolls, cuts = self._by_wounds(place)
            for at, part in zip(rolls, so_far.split(*cuts), strict=True):
                total += sum(part.chance(state) * self._rolls[at].mean(state) for state in part.rows)
        return total

    def is_bound_to_drop(self) -> bool:
        """In the end: once nothing more can be used up, a round can still deal more than is regained."""
        for start in {self._recover(state)[0] for _, state in self._branches}:
            ends = [(*self._recover(left), dealt) for left, dealt in self._most_dealt(start).items()]
            if all(after == start and dealt <= regained and dealt < (self._hp or 0) for after, regained, dealt in ends):
                return False
        return True

    def _most_dealt(self, start: State) -> dict[State, int]:
        """In one round, by the state that it leaves."""
        most = {start: 0}
        for at in self._order:
            before, most = most, {}
            for state, dealt in before.items():
                for left, _, damage in self._branches[at, state]:
                    most[left] = max(most.get(left, 0), dealt + damage.high)
        return most

    def drops(self, lost: int, rounds: int) -> Iterator[Fraction]:
        """The chance of a drop by each round, until that settles. The cost is checked as far as `rounds`."""
        by_attacks, by_rounds = self._effort_by_attacks(rounds), self._effort_by_rounds(rounds)
        # Healing stops at full health and never raises the fallen, and wounds change the next attack.
        wounds = self._wounded or (self._later and self._later[1])
        whole_rounds = by_rounds < by_attacks and not (self.heals or wounds)
        afford(by_rounds if whole_rounds else by_attacks)
        return self._drops(lost, whole_rounds)

    def _drops(self, lost: int, whole_rounds: bool) -> Iterator[Fraction]:
        standing, fallen = RunningTotal.certain(0, lost), Fraction(0)
        a_round, rest = Change(self.round), Change(self._rest)
        never_certain = all(roll.miss for roll in self._rolls)
        while standing.rows and not (never_certain and standing.is_rounded and standing.chance() < NEGLIGIBLE):
            for place in range(1 if whole_rounds else len(self._order)):
                after = standing.then([a_round]) if whole_rounds else self._attack(standing, place)
                standing, down = after.floored(0).split(self._hp or 0)
                fallen += down.chance()
            yield fallen / (fallen + standing.chance())  # rounding leaves that sum a little over 1
            standing = standing.then([rest]).floored(0)
            if self._later:
                (self._order, self._wounded), self._later = self._later, None
                a_round = Change(self.round)

    @cached_property
    def outcomes(self) -> list[int]:
        """How many there are to the damage before each attack of the first round, and after the last."""
        found = [1]
        for at in self._order:
            found.append(self._within_hp(found[-1] + max(self._moves[at]) - 1))
        return found

    @cached_property
    def effort_of_round(self) -> int:
        """At worst, in microseconds, as the other estimates are."""
        pairs = zip(self.outcomes, self._order, strict=False)
        if self.wears or self._wounded:
            return sum(effort_of_change(length, self._moves[at]) for length, at in pairs)
        return sum(effort(length, max(self._moves[at])) for length, at in pairs)

    def _effort_by_attacks(self, rounds: int) -> int:
        moves = sum((self._moves[at] for at in self._order), Counter[int]())
        return sum(effort_of_change(length, moves) for length in self._outcomes_by_round(rounds))

    def _effort_by_rounds(self, rounds: int) -> int:
        """Defences only wear down, so a round can lead from a state to half of them, on average."""

        def moves(states: int) -> dict[int, int]:
            return {self.outcomes[-1]: states * (states + 1) // 2}

        # Damage mounts up only in a state that a hit can leave as it is.
        found = self._branches.items()
        lasting = {state for (_, state), each in found for left, _, damage in each if left == state and damage.high}
        long = sum(effort_of_change(length, moves(len(lasting))) for length in self._outcomes_by_round(rounds))
        short = rounds * effort_of_change(max(map(max, self._moves)), moves(self._states))
        return self.effort_of_round * (self._states + 1) // 2 + long + short

    def _outcomes_by_round(self, rounds: int) -> list[int]:
        return [self._within_hp(made * self.outcomes[-1]) for made in range(1, rounds + 1)]

    @cached_property
    def _moves(self) -> list[Counter[int]]:
        """For each roll: how many of its moves from one state to another have each number of outcomes."""
        found = [Counter[int]() for _ in self._rolls]
        for (at, _), branches in self._branches.items():
            spans: dict[State, int] = {}
            for left, _, damage in branches:
                spans[left] = max(spans.get(left, 1), max(damage.high, 0) - min(damage.low, 0) + 1)
            found[at].update(map(self._within_hp, spans.values()))
        return found

    def _within_hp(self, outcomes: int) -> int:
        return min(outcomes, self._hp) if self._hp else outcomes

    def _sum(self, attacks: tuple[int, ...]) -> Odds:
        """Of attacks that use nothing up. Adding halves is quicker than adding one at a time."""
        if len(attacks) <= 1:
            return self._step(attacks[0], 0)[0] if attacks else certain(0)
        if attacks not in self._sums:
            half = len(attacks) // 2
            self._sums[attacks] = add_up(self._sum(attacks[:half]), self._sum(attacks[half:]), self._hp)
        return self._sums[attacks]

    def _run(self, attacks: tuple[int, ...], state: State) -> Branches:
        """Here halves pay only if the attacks are many, since the second half can start from any state."""
        if len(attacks) == 1:
            return self._step(attacks[0], state)
        half = len(attacks) // 2
        parts = [attacks[:half], attacks[half:]] if len(attacks) > self._states**2 else [(at,) for at in attacks]
        so_far = RunningTotal.certain(state, 0)
        for part in parts:
            so_far = self._capped(so_far.then([self._change(part)]))
        return so_far.branches()

    def _change(self, attacks: tuple[int, ...]) -> Change:
        if attacks not in self._changes:
            self._changes[attacks] = Change(partial(self._run, attacks))
        return self._changes[attacks]

    def _step(self, at: int, state: State) -> Branches:
        if (at, state) not in self._steps:
            by_state, hp = defaultdict(list), self._hp
            for left, chance, damage in self._branches[at, state]:
                by_state[left].append((chance, damage.capped(hp).floored(-hp) if hp else damage))
            self._steps[at, state] = {left: summed(each) for left, each in by_state.items()}
        return self._steps[at, state]

    def _rest(self, state: State) -> Branches:
        after, regained = self._recover(state)
        return {after: certain(-regained)}

    def _attack(self, so_far: RunningTotal, place: int) -> RunningTotal:
        """One more attack, against the target as the damage so far has left it."""
        rolls, cuts = self._by_wounds(place)
        return so_far.then([self._change((at,)) for at in rolls], cuts)

    def _by_wounds(self, place: int) -> tuple[list[int], list[int]]:
        """The attack as it is made before the first threshold and after each, and those thresholds."""
        rolls = [self._order[place], *(order[place] for _, order in self._wounded)]
        return rolls, [lost for lost, _ in self._wounded]

    def _capped(self, so_far: RunningTotal) -> RunningTotal:
        return so_far.capped(self._hp) if self._hp else so_far


def _numbered(attacks: Round, numbers: dict[RollOdds, int]) -> tuple[list[int], list[tuple[int, list[int]]]]:
    """Its rolls, and those from each wound threshold on. A roll that is new to `numbers` joins them."""

    def order(rolls: Iterable[RollOdds]) -> list[int]:
        return [numbers.setdefault(roll, len(numbers)) for roll in rolls]

    return order(attacks.rolls), [(lost, order(rolls)) for lost, rolls in attacks.wounded]
