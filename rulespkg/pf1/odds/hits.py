"""The odds of planned attack rolls against one target, whose defences its hits may use up."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from rulespkg.kernel.odds import TooMuchWork
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.planning import AttackRoll
from rulespkg.pf1.damage.chances import Counted, groups
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.injury.recovery import NO_RECOVERY, Recovery, stopping
from rulespkg.pf1.odds.chain import MOST_STEPS
from rulespkg.pf1.odds.rolls import HitOdds, Hits, RollOdds, Round, State, Sum

MOST_OUTCOMES = 120_000  # over every kind of hit that one question needs
_STOPS = "stops regeneration"


class HitTables:
    """Works out each kind of hit on one target once, however many rounds, options and ACs ask for it."""

    def __init__(
        self, rules: Ruleset, defences: Defences, recovery: Recovery = NO_RECOVERY, counted: Counted = "all"
    ) -> None:
        self.rules, self.defences, self.recovery, self._counted = rules, defences, recovery, counted
        self._states = [(defences, False)]  # with whether its regeneration is stopped for this round
        self._hits: dict[tuple[Hit, int], Hits] = {}
        self._chances: dict[tuple[int | None, int, int, bool], tuple[Fraction, Fraction, Fraction]] = {}
        self._outcomes = 0

    def round(self, rolls: Sequence[AttackRoll]) -> Round:
        return self.rounds(rolls, [0])[0]

    def rounds(self, rolls: Sequence[AttackRoll], ac_changes: Sequence[int]) -> list[Round]:
        """The same round with the target's AC raised by each of `ac_changes`."""
        columns = []
        for roll in rolls:
            hits = self._hits_of(roll)
            columns.append([RollOdds(self._chances_of(roll, change), hits) for change in ac_changes])
        recover = self._recover if self.recovery.amount(stopped=False) else None
        return [Round([column[at] for column in columns], recover) for at in range(len(ac_changes))]

    def worn_down(self, rolls: Sequence[AttackRoll]) -> Defences:
        """The target's defences once these attacks have used up all that they can."""
        defences = self.defences
        for hit in dict.fromkeys(roll.hit for roll in rolls if roll.hit.parts) if defences.traits else ():
            for _ in range(MOST_STEPS):
                defences, before = plan_hit(self.rules, hit, defences).after, defences
                if defences == before:
                    break
        return defences

    def _recover(self, state: State) -> tuple[State, int]:
        defences, stopped = self._states[state]
        return self._state(defences, False), self.recovery.amount(stopped)

    def _chances_of(self, roll: AttackRoll, ac_change: int) -> tuple[Fraction, Fraction, Fraction]:
        kind = roll.needs(ac_change), roll.threat, roll.miss_chance, roll.can_crit
        if kind not in self._chances:
            chances = roll.chances(ac_change)
            self._chances[kind] = chances.miss, chances.hit, chances.critical
        return self._chances[kind]

    def _hits_of(self, roll: AttackRoll) -> Hits:
        @cache
        def hits(state: State, critical: bool) -> Sequence[HitOdds]:
            if roll.can_crit and not critical:
                hits(state, True)  # the larger first, so that too many dice are refused before any work
            return self._hit_odds(roll.landed(critical), state)

        return self._hits.setdefault((roll.hit, roll.multiplier), hits)

    def _hit_odds(self, hit: Hit, state: State) -> list[HitOdds]:
        defences, stopped = self._states[state]
        plan = plan_hit(self.rules, hit, defences)
        for portion in [] if stopped else stopping(self.rules, self.recovery, plan):
            plan.gauge(portion, _STOPS, 1)
        found = groups(plan, self._counted)
        self._outcomes += sum(each.work for each in found)
        if self._outcomes > MOST_OUTCOMES:
            raise TooMuchWork(f"Those dice have too many outcomes for exact odds: the limit is {MOST_OUTCOMES:,}.")
        sums: dict[tuple[State, int], list[Sum]] = defaultdict(list)
        for cases in product(*(each.cases() for each in found)):
            readings = dict(reading for case in cases for reading in case.readings)
            stops = any(amount for gauge, amount in readings.items() if gauge.name == _STOPS)
            left = self._state(plan.leaves(readings), stopped or stops)
            chance = prod((case.chance for case in cases), start=Fraction(1))
            sums[left, sum(case.nonlethal for case in cases)].append((chance, tuple(case.loss for case in cases)))
        return [HitOdds(each, *result) for result, each in sums.items()]

    def _state(self, defences: Defences, stopped: bool) -> State:
        if (defences, stopped) not in self._states:
            self._states.append((defences, stopped))
        return self._states.index((defences, stopped))
