"""The odds of planned attack rolls against one target, whose defences its hits may use up."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import product
from math import prod
from typing import Literal

from rulespkg.kernel.odds import MOST_EXACT_BITS, Odds, TooMuchWork, add_up, certain, odds_of, rounded_odds_of, weighted
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.d20 import Chances, attack_chances, die_needed
from rulespkg.pf1.damage.chances import Group, group_odds, groups
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import Outcome, resolve
from rulespkg.pf1.damage.plan import Dose, Joint, Plan
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.odds.blows import Blow, Land, Landing, Round, Ward
from rulespkg.pf1.odds.chain import MOST_STEPS, gathered
from rulespkg.pf1.odds.planning import AttackRoll
from rulespkg.pf1.odds.recovery import NO_RECOVERY, Recovery, stopping

MOST_OUTCOMES = 120_000  # over every kind of hit that one question needs
MOST_COMBINATIONS = 2_000

Counting = Literal["all", "lethal", "nonlethal"]

_ALWAYS = Chances(Fraction(0), Fraction(1), Fraction(0))


class Against:
    """Works out each kind of hit on one target once, however many rounds, options and ACs ask for it."""

    def __init__(
        self, rules: Ruleset, defences: Defences, recovery: Recovery = NO_RECOVERY, counting: Counting = "all"
    ) -> None:
        """Damage of a kind that it is not `counting` comes to none."""
        self._rules, self._recovery, self._counting = rules, recovery, counting
        self._wards = [(defences, False)]  # with whether its regeneration is stopped for this round
        self._lands: dict[tuple[Hit, int], Land] = {}
        self._chances: dict[tuple[int, int, int, bool], Chances] = {}
        self._outcomes = 0

    def round(self, rolls: Sequence[AttackRoll]) -> Round:
        return self.rounds(rolls, [0])[0]

    def rounds(self, rolls: Sequence[AttackRoll], ac_changes: Sequence[int]) -> list[Round]:
        """The same round with the target's AC raised by each of `ac_changes`."""
        columns = []
        for roll in rolls:
            land, bonus, ac = self._land(roll), roll.bonus.value, roll.ac.value
            columns.append([Blow(self._chances_of(roll, bonus, ac + change), land) for change in ac_changes])
        recover = self._recover if self._recovery.amount(stopped=False) else None
        return [Round([column[at] for column in columns], 0, recover) for at in range(len(ac_changes))]

    def worn_down(self, rolls: Sequence[AttackRoll]) -> Defences:
        """The target's defences once these attacks have used up all that they can."""
        defences, _ = self._wards[0]
        for hit in dict.fromkeys(roll.hit for roll in rolls if roll.hit.parts) if defences.traits else ():
            for _ in range(MOST_STEPS):
                defences, before = plan_hit(self._rules, hit, defences).after, defences
                if defences == before:
                    break
        return defences

    def _recover(self, ward: Ward) -> tuple[Ward, int]:
        defences, stopped = self._wards[ward]
        return self._ward(defences, False), self._recovery.amount(stopped)

    def _chances_of(self, roll: AttackRoll, bonus: int, ac: int) -> Chances:
        if roll.attack.bonus is None:
            return _ALWAYS
        kind = die_needed(bonus, ac), roll.attack.threat, roll.miss_chance, roll.can_crit
        if kind not in self._chances:
            self._chances[kind] = attack_chances(
                bonus, ac, roll.attack.threat, roll.miss_chance, can_crit=roll.can_crit
            )
        return self._chances[kind]

    def _land(self, roll: AttackRoll) -> Land:
        known: dict[tuple[Ward, bool], Sequence[Landing]] = {}

        def land(ward: Ward, critical: bool) -> Sequence[Landing]:
            if roll.can_crit and not critical:
                land(ward, True)  # the larger first, so that too many dice are refused before any work
            if (ward, critical) not in known:
                known[ward, critical] = self._landings(roll.landed(critical), ward)
            return known[ward, critical]

        return self._lands.setdefault((roll.hit, roll.attack.multiplier), land)

    def _landings(self, hit: Hit, ward: Ward) -> list[Landing]:
        if not hit.parts:
            return [Landing(certain(0), Fraction(0), ward)]
        defences, stopped = self._wards[ward]
        plan = plan_hit(self._rules, hit, defences)
        found = self._groups(plan)
        harmless = not plan.open and not any(each.loss(*(dice.highest for dice in each.dice)) for each in found)
        if harmless and plan.after_is_certain:
            return [Landing(certain(0), Fraction(0), self._ward(plan.after, stopped))]
        self._outcomes += sum(dose.dice.highest - dose.dice.lowest + 1 for dose in plan.doses)
        if self._outcomes > MOST_OUTCOMES:
            raise TooMuchWork(f"Those dice have too many outcomes for exact odds: the limit is {MOST_OUTCOMES:,}.")
        stoppers = [] if stopped else stopping(self._rules, self._recovery, plan)
        if not plan.after_is_certain or (stoppers and self._entangled(plan)):
            return self._roll_by_roll(plan, stopped, stoppers)
        parts = list(map(_odds_of_group, found))
        if stoppers:
            return self._stopped_or_not(plan, parts, stoppers)
        damage, left = reduce(add_up, parts), self._ward(plan.after, stopped)
        if len(damage.weights) * damage.total.bit_length() > MOST_EXACT_BITS:
            return [Landing(damage.rounded(), sum((part.mean for part in parts), Fraction(0)), left)]
        return [Landing(damage, damage.mean, left)]

    def _groups(self, plan: Plan) -> list[Group]:
        if self._counting != "nonlethal":
            return groups(plan, nonlethal=self._counting == "all")
        return list(map(_difference, groups(plan), groups(plan, nonlethal=False)))

    def _entangled(self, plan: Plan) -> bool:
        """Whether the odds of each dose, as they are counted, fail to show if it dealt anything."""
        hidden = self._counting != "all" and any(dose.nonlethal or dose.has_minimum for dose in plan.doses)
        return hidden or any(isinstance(change, Joint) for change in plan.changes)

    def _stopped_or_not(self, plan: Plan, parts: Sequence[Odds], stoppers: Sequence[Dose]) -> list[Landing]:
        spared, stopped = self._ward(plan.after, False), self._ward(plan.after, True)
        so_far = {spared: certain(0)}
        for dose, part in zip(plan.doses, parts, strict=True):
            nothing = max(1 - part.low, 0) if dose in stoppers else len(part.weights)
            soft = part._replace(weights=part.weights[:nothing])
            hard = Odds(part.low + nothing, part.weights[nothing:], part.total)
            so_far = gathered(
                (left, 1, add_up(before, damage))
                for ward, before in so_far.items()
                for left, damage in ((ward, soft), (stopped, hard))
                if any(damage.weights)
            )
        whole = {ward: odds._replace(total=sum(odds.weights)) for ward, odds in so_far.items()}
        return [
            Landing(odds, odds.mean, ward, Fraction(odds.total, so_far[ward].total)) for ward, odds in whole.items()
        ]

    def _roll_by_roll(self, plan: Plan, stopped: bool, stoppers: Sequence[Dose]) -> list[Landing]:
        """For the rare hit whose rolls decide together what it leaves of the target's defences."""
        found = []
        for each, ways in every_outcome(plan):
            stops = stopped or any(each.doses[dose.at][1].value for dose in stoppers)
            found.append((self._ward(each.after, stops), self._loss(each), ways))
        self._outcomes += 10 * len(found)
        return landings(found)

    def _loss(self, outcome: Outcome) -> int:
        if self._counting == "nonlethal":
            return outcome.nonlethal
        return outcome.taken - outcome.healed - (0 if self._counting == "all" else outcome.nonlethal)

    def _ward(self, defences: Defences, stopped: bool) -> Ward:
        if (defences, stopped) not in self._wards:
            self._wards.append((defences, stopped))
        return self._wards.index((defences, stopped))


def _odds_of_group(group: Group) -> Odds:
    """A critical can multiply a large roll past what exact weights allow."""
    return rounded_odds_of(group.dice[0]).map(group.loss) if len(group.dice) == 1 else group_odds(group)


def _difference(whole: Group, part: Group) -> Group:
    return Group(whole.dice, lambda *totals: whole.loss(*totals) - part.loss(*totals))


def every_outcome(plan: Plan) -> list[tuple[Outcome, int]]:
    """Each way for the dice to fall, with its weight."""
    if prod(roll.dice.highest - roll.dice.lowest + 1 for roll in plan.rolls) > MOST_COMBINATIONS:
        raise TooMuchWork(f"These dice must be worked out together, and the limit is {MOST_COMBINATIONS:,} totals.")
    combinations = product(*(odds_of(roll.dice).outcomes() for roll in plan.rolls))
    return [(resolve(plan, [total for total, _ in each]), prod(ways for _, ways in each)) for each in combinations]


def landings(outcomes: Iterable[tuple[Ward, int, int]]) -> list[Landing]:
    """From each outcome's ward, damage and weight."""
    by_ward: dict[Ward, dict[int, int]] = {}
    for ward, damage, ways in outcomes:
        weights = by_ward.setdefault(ward, {})
        weights[damage] = weights.get(damage, 0) + ways
    found = {ward: weighted(weights) for ward, weights in by_ward.items()}
    total = sum(odds.total for odds in found.values())
    return [Landing(odds, odds.mean, ward, Fraction(odds.total, total)) for ward, odds in found.items()]
