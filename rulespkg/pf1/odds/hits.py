"""The odds of planned attack rolls against one target, whose defences its hits may use up."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import lcm, prod

from rulespkg.kernel.odds import TooMuchWork, odds_of
from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.planning import AttackRoll
from rulespkg.pf1.damage.chances import Counted, groups
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.wear import with_reserves, without_reserves
from rulespkg.pf1.injury.recovery import NO_RECOVERY, Recovery, stopping
from rulespkg.pf1.odds.chain import MOST_STEPS
from rulespkg.pf1.odds.rolls import Contact, HitOdds, Hits, RollOdds, Round, State, Sum

MOST_OUTCOMES = 120_000  # over every kind of hit that one question needs
_Ways = tuple[int, int, int, int, int]  # as a `RollOdds` starts
_STOPS = "stops regeneration"


class HitTables:
    """Works out each kind of hit on one target once, however many rounds, options and ACs ask for it."""

    def __init__(
        self, rules: Ruleset, defences: Defences, recovery: Recovery = NO_RECOVERY, counted: Counted = "all"
    ) -> None:
        self.rules, self.defences, self.recovery, self._counted = rules, defences, recovery, counted
        self._states = [(defences, False)]  # with whether its regeneration is stopped for this round
        self._numbers = {(defences, False): 0}
        self._hits: dict[Hashable, Hits] = {}
        self._ways: dict[Hashable, dict[int, _Ways]] = defaultdict(dict)
        self._landings: dict[tuple[Hit, State], list[HitOdds]] = {}
        self._restorations: dict[tuple[State, State], State] = {}
        self._outcomes = 0

    def round(self, rolls: Sequence[AttackRoll]) -> Round:
        return self.rounds(rolls, [0])[0]

    def rounds(self, rolls: Sequence[AttackRoll], ac_changes: Sequence[int]) -> list[Round]:
        """The same round with the target's AC raised by each of `ac_changes`."""
        columns = [self._roll_odds(roll, ac_changes) for roll in rolls]
        rows = zip(*columns, strict=True) if rolls else [()] * len(ac_changes)
        return [Round(row, self._recover) for row in rows]

    def worn_down(self, rolls: Sequence[AttackRoll]) -> Defences:
        """The target's defences once these attacks have used up all that they can of what layers add, such as Guard."""
        defences = self.defences
        for hit in dict.fromkeys(roll.hit for roll in rolls if roll.hit.parts) if defences.traits else ():
            for _ in range(MOST_STEPS):
                defences, before = replace(defences, traits=plan_hit(self.rules, hit, defences).after.traits), defences
                if defences == before:
                    break
        return defences

    def _recover(self, state: State) -> tuple[State, int]:
        defences, stopped = self._states[state]
        return self._state(defences.next_round(), False), self.recovery.amount(stopped)

    def _roll_odds(self, roll: AttackRoll, ac_changes: Sequence[int]) -> list[RollOdds]:
        weapon = roll.hit, roll.multiplier, roll.arrows, roll.fooled
        hits = self._hits.get(weapon) or self._hits.setdefault(weapon, self._hits_of(roll))
        kind = roll.threat, roll.miss_chance, roll.can_crit, roll.confirming.value, roll.rerolls_miss, roll.fooled
        ways, margins = self._ways[kind, roll.swing.attack.rolled], roll.margins(ac_changes)
        by_margin = {}
        for margin, change in dict(zip(margins, ac_changes, strict=True)).items():
            if margin not in ways:
                ways[margin] = _ways_of(roll, change)
            by_margin[margin] = RollOdds(*ways[margin], hits)
        return [by_margin[margin] for margin in margins]

    def _hits_of(self, roll: AttackRoll) -> Hits:
        known: dict[tuple[State, Contact], Sequence[HitOdds]] = {}

        def hits(state: State, contact: Contact) -> Sequence[HitOdds]:
            if (state, contact) not in known:
                known[state, contact] = self._on_contact(roll, state, contact)
            return known[state, contact]

        return hits

    def _on_contact(self, roll: AttackRoll, state: State, contact: Contact) -> Sequence[HitOdds]:
        defences, _ = self._states[state]
        if roll.fooled:
            return _merged(self._among_images(roll, state, contact))
        if roll.arrows > 1 or defences.fortification:
            return _merged(self._struck(roll, state, contact == "critical"))
        return self._landed(roll.landed(contact == "critical"), state)

    def _among_images(self, roll: AttackRoll, state: State, contact: Contact) -> Iterator[HitOdds]:
        defences, stopped = self._states[state]
        numbers = odds_of(defences.images)
        for rolled, ways in numbers.outcomes():
            seen = defences.with_images(rolled)
            images, chance = seen.images.flat, Fraction(ways, numbers.total)
            real = Fraction(0 if contact == "near miss" else 1, images + 1)
            if real < 1:
                yield HitOdds([(chance * (1 - real), ())], self._state(seen.with_images(max(images - 1, 0)), stopped))
            if real:
                struck = self._struck(roll, self._state(seen, stopped), contact == "critical")
                yield from (each.scaled(chance * real) for each in struck)

    def _struck(self, roll: AttackRoll, state: State, critical: bool) -> Iterator[HitOdds]:
        defences, _ = self._states[state]
        works = defences.fortification if roll.has_vitals(critical) else 0
        if not works:
            yield from self._with_each_arrow(roll, roll.landed(critical), state)
            return
        for fortified, percent in (False, 100 - works), (True, works):
            for each in self._with_each_arrow(roll, roll.landed(critical, fortified), state) if percent else ():
                yield each.scaled(Fraction(percent, 100))

    def _with_each_arrow(self, roll: AttackRoll, hit: Hit, state: State) -> Iterator[HitOdds]:
        marks, arrow = self._states[state][0].marks, roll.second_arrow
        for first in self._landed(hit, state):
            if arrow is None:
                yield first
                continue
            left, stopped = self._states[first.state]
            between = self._state(replace(left, marks=marks), stopped)  # it is all one hit
            yield from map(first.then, self._landed(arrow, between))

    def _landed(self, hit: Hit, state: State) -> list[HitOdds]:
        """Stoneskin and images make hundreds of states, but one hit can tell only a few of them apart."""
        if (hit, state) not in self._landings:
            defences, stopped = self._states[state]
            met = without_reserves(defences)
            if met is defences:
                found = self._hit_odds(hit, state)
            else:
                alike = self._landed(hit, self._state(met, stopped))
                found = [HitOdds(each.sums, self._restored(each.state, state), each.nonlethal) for each in alike]
            self._landings[hit, state] = found
        return self._landings[hit, state]

    def _restored(self, left: State, before: State) -> State:
        if (left, before) not in self._restorations:
            (defences, stopped), (whole, _) = self._states[left], self._states[before]
            self._restorations[left, before] = self._state(with_reserves(defences, whole), stopped)
        return self._restorations[left, before]

    def _hit_odds(self, hit: Hit, state: State) -> list[HitOdds]:
        defences, stopped = self._states[state]
        plan = plan_hit(self.rules, hit, defences)
        for portion in [] if stopped else stopping(self.rules, self.recovery, plan):
            plan.gauge(portion, _STOPS, 1)
        found = groups(plan, self._counted)
        self._outcomes += sum(each.work for each in found)
        if self._outcomes > MOST_OUTCOMES:
            raise TooMuchWork(f"Those dice have too many outcomes for exact odds: the limit is {MOST_OUTCOMES:,}.")
        ways = []
        for cases in product(*(each.cases() for each in found)):
            readings = dict(reading for case in cases for reading in case.readings)
            stops = any(amount for gauge, amount in readings.items() if gauge.name == _STOPS)
            left = self._state(plan.leaves(readings), stopped or stops)
            chance = prod(case.chance for case in cases)
            nonlethal = sum(case.nonlethal for case in cases)
            ways.append(HitOdds([(chance, tuple(case.loss for case in cases))], left, nonlethal))
        return _merged(ways) if len(ways) > 1 else ways

    def _state(self, defences: Defences, stopped: bool) -> State:
        state = self._numbers.setdefault((defences, stopped), len(self._states))
        if state == len(self._states):
            self._states.append((defences, stopped))
        return state


def _ways_of(roll: AttackRoll, ac_change: int) -> _Ways:
    chances = roll.chances(ac_change)
    near, out_of = roll.near_miss_chance(ac_change).as_integer_ratio() if roll.fooled else (0, 1)
    whole = lcm(chances.whole, out_of)
    scale = whole // chances.whole
    hit, critical, near_miss = chances.hits * scale, chances.criticals * scale, near * whole // out_of
    return whole, whole - hit - critical - near_miss, hit, critical, near_miss


def _merged(ways: Iterable[HitOdds]) -> list[HitOdds]:
    sums: dict[tuple[State, int], list[Sum]] = defaultdict(list)
    for each in ways:
        sums[each.state, each.nonlethal] += each.sums
    return [HitOdds(each, *result) for result, each in sums.items()]
