"""The chance of 0 hit points when some of the damage is nonlethal, and so takes none away until it overflows."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from rulespkg.kernel.odds import TooMuchWork
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import Outcome, resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.injury.hit_points import Health
from rulespkg.pf1.odds.blows import Land, Landing, Round, Ward
from rulespkg.pf1.odds.chain import Chain
from rulespkg.pf1.odds.landing import Against, every_outcome, landings
from rulespkg.pf1.odds.planning import AttackRoll
from rulespkg.pf1.odds.rolled import wound
from rulespkg.pf1.odds.rounds import ROUNDS, drop_chances

MOST_WOUNDS = 50_000


def most_nonlethal(rules: Ruleset, rolls: Sequence[AttackRoll], defences: Defences) -> int:
    """The most that a round can deal. The minimum point comes with a low roll, and any other with a high one."""

    @cache
    def most(hit: Hit) -> int:
        plan = plan_hit(rules, hit, defences)
        if not any(dose.nonlethal or dose.has_minimum for dose in plan.doses):
            return 0
        ends = [each.dice.lowest for each in plan.rolls], [each.dice.highest for each in plan.rolls]
        return max(resolve(plan, totals).nonlethal for totals in ends)

    return sum(max(most(roll.hit), most(roll.landed(True))) for roll in rolls if roll.hit.parts)


def chances_of_zero(
    rules: Ruleset, rolls: Sequence[AttackRoll], defences: Defences, health: Health, a_round: int
) -> list[Fraction]:
    """By the end of each round. `a_round` is the most nonlethal damage that one can deal."""
    hp, lost = health.maximum, health.maximum - health.current
    lethal = Against(rules, defences, nonlethal=False).round(rolls)
    if health.nonlethal + ROUNDS * a_round <= hp:
        return drop_chances(lethal, hp, lost=lost)
    chain = Chain(lethal, hp)
    if not (chain.hurts or chain.heals):
        return drop_chances(Against(rules, defences).round(rolls), 2 * hp, lost=lost + health.nonlethal)
    bruises = _Bruises(rules, defences, health)
    blows = [blow._replace(land=bruises.land(roll)) for blow, roll in zip(lethal.blows, rolls, strict=True)]
    return drop_chances(Round(blows), hp, lost=lost)


class _Bruises:
    """Follows the nonlethal total as a ward: one more thing that hits use up."""

    def __init__(self, rules: Ruleset, defences: Defences, health: Health) -> None:
        self._rules, self._full = rules, health._replace(current=health.maximum)
        self._wards = [(defences, health.nonlethal)]
        self._lands: dict[tuple[Hit, int], Land] = {}
        self._outcomes: dict[tuple[Hit, Defences], list[tuple[Outcome, int]]] = {}
        self._wounds = 0

    def land(self, roll: AttackRoll) -> Land:
        land = cache(lambda ward, critical: self._landings(roll.landed(critical), ward))
        return self._lands.setdefault((roll.hit, roll.attack.multiplier), land)

    def _landings(self, hit: Hit, ward: Ward) -> list[Landing]:
        defences, bruised = self._wards[ward]
        if (hit, defences) not in self._outcomes:
            self._outcomes[hit, defences] = every_outcome(plan_hit(self._rules, hit, defences))
        self._wounds += len(self._outcomes[hit, defences])
        if self._wounds > MOST_WOUNDS:
            raise TooMuchWork(f"Lethal and nonlethal damage mix in too many ways: the limit is {MOST_WOUNDS:,}.")
        found = []
        for each, ways in self._outcomes[hit, defences]:
            after = wound(self._full._replace(nonlethal=bruised), each.taken, each.nonlethal, each.healed).health
            if (state := (each.after, after.nonlethal)) not in self._wards:
                self._wards.append(state)
            healing = min(each.taken - each.nonlethal - each.healed, 0)  # which full health would hide
            found.append((self._wards.index(state), after.maximum - after.current + healing, ways))
        return landings(found)
