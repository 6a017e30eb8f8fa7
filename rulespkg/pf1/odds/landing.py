"""The odds of planned attack rolls against one target, whose defences its hits may use up."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from itertools import product
from math import prod

from rulespkg.kernel.odds import MOST_EXACT_BITS, TooMuchWork, add_up, certain, odds_of, weighted
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.d20 import Chances, attack_chances, die_needed
from rulespkg.pf1.damage.chances import group_odds, groups
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import Outcome, resolve
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.odds.blows import Blow, Land, Landing, Round, Ward
from rulespkg.pf1.odds.chain import MOST_STEPS
from rulespkg.pf1.odds.planning import AttackRoll

MOST_OUTCOMES = 120_000  # over every kind of hit that one question needs
MOST_COMBINATIONS = 2_000

_ALWAYS = Chances(Fraction(0), Fraction(1), Fraction(0))


class Against:
    """Works out each kind of hit on one target once, however many rounds, options and ACs ask for it."""

    def __init__(self, rules: Ruleset, defences: Defences, *, nonlethal: bool = True) -> None:
        """With `nonlethal` off, such damage counts as none."""
        self._rules, self._nonlethal = rules, nonlethal
        self._wards = [defences]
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
        return [Round([column[at] for column in columns]) for at in range(len(ac_changes))]

    def worn_down(self, rolls: Sequence[AttackRoll]) -> Defences:
        """The target's defences once these attacks have used up all that they can."""
        defences = self._wards[0]
        for hit in dict.fromkeys(roll.hit for roll in rolls if roll.hit.parts) if defences.traits else ():
            for _ in range(MOST_STEPS):
                defences, before = plan_hit(self._rules, hit, defences).after, defences
                if defences == before:
                    break
        return defences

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
            if (ward, critical) not in known:
                known[ward, critical] = self._landings(roll.landed(critical), ward)
            return known[ward, critical]

        return self._lands.setdefault((roll.hit, roll.attack.multiplier), land)

    def _landings(self, hit: Hit, ward: Ward) -> list[Landing]:
        if not hit.parts:
            return [Landing(certain(0), Fraction(0), ward)]
        plan = plan_hit(self._rules, hit, self._wards[ward])
        found = groups(plan, nonlethal=self._nonlethal)
        stopped = not plan.open and not any(each.loss(*(dice.highest for dice in each.dice)) for each in found)
        if stopped and plan.after_is_certain:
            return [Landing(certain(0), Fraction(0), self._ward(plan.after))]
        self._outcomes += sum(dose.dice.highest - dose.dice.lowest + 1 for dose in plan.doses)
        if self._outcomes > MOST_OUTCOMES:
            raise TooMuchWork(f"Those dice have too many outcomes for exact odds: the limit is {MOST_OUTCOMES:,}.")
        if not plan.after_is_certain:
            return self._roll_by_roll(plan)
        parts = [group_odds(group) for group in found]
        damage = reduce(add_up, parts)
        if len(damage.weights) * damage.total.bit_length() > MOST_EXACT_BITS:
            return [Landing(damage.rounded(), sum((part.mean for part in parts), Fraction(0)), self._ward(plan.after))]
        return [Landing(damage, damage.mean, self._ward(plan.after))]

    def _roll_by_roll(self, plan: Plan) -> list[Landing]:
        """For the rare hit that spares a defence when it rolls too low to deal anything."""
        found = [(self._ward(each.after), self._loss(each), ways) for each, ways in every_outcome(plan)]
        self._outcomes += 10 * len(found)
        return landings(found)

    def _loss(self, outcome: Outcome) -> int:
        return outcome.taken - outcome.healed - (0 if self._nonlethal else outcome.nonlethal)

    def _ward(self, defences: Defences) -> Ward:
        if defences not in self._wards:
            self._wards.append(defences)
        return self._wards.index(defences)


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
