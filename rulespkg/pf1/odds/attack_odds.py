"""The exact odds of one creature's turn of attacks on another."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import islice
from operator import index

from rulespkg.kernel.odds import Odds, TooMuchWork
from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.showing import Shown
from rulespkg.pf1.attack.planning import AttackRoll, plan_turn
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.injury.recovery import health_of, recovery_of
from rulespkg.pf1.injury.thresholds import WOUND_THRESHOLDS, wound_ladder
from rulespkg.pf1.odds.by_ac import OddsByAC
from rulespkg.pf1.odds.hits import HitTables
from rulespkg.pf1.odds.rolls import Round
from rulespkg.pf1.odds.rounds import ROUNDS, check_hit_points, drop_chances, mean_damage, round_damage
from rulespkg.pf1.turn.attacks import once_seen, once_wary

MOST_ACS = 200


class AttackOdds(Shown):
    """Each figure is worked out when it is first asked for."""

    def __init__(
        self,
        rules: Ruleset,
        attacker: Creature,
        target: Creature,
        moves: int = 0,
        *,
        first_only: bool = False,
        tables: HitTables | None = None,
        lost: int = 0,
    ) -> None:
        """`tables` carry work over from other odds against this target, or start from defences that are worn.

        The hit points that the target has `lost` bear on the first round only where wounds bring penalties.
        """
        self.rules, self.attacker, self.target, self.moves = rules, attacker, target, moves
        self.planned = plan_turn(rules, attacker, target, moves)
        self.rolls = self.planned.rolls[:1] if first_only else self.planned.rolls
        self.tables = tables or HitTables(rules, defences_of(rules, target), recovery_of(rules, target))
        self._first_only, self._lost = first_only, lost

    def by(self, attacker: Creature) -> "AttackOdds":
        """The same turn for another attacker, such as this one with other effects."""
        return self if attacker == self.attacker else self._with(attacker, self.target, self.tables)

    def once_worn_down(self) -> "AttackOdds | None":
        """The same turn once it has used up all that it can of a defence such as Guard; None if there is none."""
        worn = self.tables.worn_down(self.rolls)
        if worn == self.tables.defences:
            return None
        return self._with(self.attacker, self.target, HitTables(self.rules, worn))

    def once_the_target_is_seen(self) -> "AttackOdds":
        """The same turn after an attack of the target's own has given it away."""
        seen = once_seen(self.rules, self.target)
        return self if seen is self.target else self._with(self.attacker, seen, self.tables)

    def _with(self, attacker: Creature, target: Creature, tables: HitTables) -> "AttackOdds":
        return AttackOdds(
            self.rules, attacker, target, self.moves, first_only=self._first_only, tables=tables, lost=self._lost
        )

    @cached_property
    def round(self) -> Round:
        """Hiding and a feint help in the first alone."""
        first = self._rounds([0])[0]
        seen, wary = once_seen(self.rules, self.attacker), once_wary(self.rules, self.target)
        if seen is self.attacker and wary is self.target:
            return first
        later = self._with(seen, wary, self.tables)
        return first if later.rolls == self.rolls else first._replace(later=later.round)

    @cached_property
    def mean(self) -> Fraction:
        """The first round's average damage, less any healing."""
        return mean_damage(self.round)

    @cached_property
    def damage(self) -> Odds:
        """The odds of each total in the first round."""
        return round_damage(self.round)

    @cached_property
    def most_nonlethal(self) -> int:
        """That any one round can deal."""
        from rulespkg.pf1.odds.nonlethal import most_nonlethal

        return most_nonlethal(self.rules, self.rolls, self.tables.worn_down(self.rolls))

    def needs_two_totals(self, nonlethal: int = 0) -> bool:
        """A cure clears lethal and nonlethal damage both, so their sum cannot be followed alone."""
        from rulespkg.pf1.odds.nonlethal import can_cure

        bruised = nonlethal or self.most_nonlethal
        return bool(bruised) and can_cure(self.rules, self.rolls, self.tables.worn_down(self.rolls))

    def drop_chances(self, rounds: int = ROUNDS, lost: int = 0, nonlethal: int = 0) -> list[Fraction]:
        """The chance that the target is down by the end of each round.

        It has `lost` so much already, of which some may be `nonlethal`.
        """
        from rulespkg.pf1.odds.nonlethal import chances_down

        if not self.target.hp:
            raise ValueError("The target has no hit points. Write it like AC 24; hp 90.")
        health = health_of(self.rules, self.target)
        check_hit_points(health.maximum)
        if lost >= health.maximum or not self.needs_two_totals(nonlethal):
            return drop_chances(self.round, health.maximum, rounds, lost)
        if self.round.wounded:
            raise TooMuchWork("Wounds, nonlethal damage and healing hits together are past the limit for exact odds.")
        tables = HitTables(self.rules, self.tables.defences, self.tables.recovery, "apart")
        health = replace(health, current=health.maximum - lost + nonlethal, nonlethal=nonlethal)
        return chances_down(self._with(self.attacker, self.target, tables).round, health, rounds)

    def against(self, acs: Iterable[int]) -> OddsByAC:
        """The same turn, were each of these the target's printed AC."""
        wanted = list(islice(acs, MOST_ACS + 1))
        if not 1 <= len(wanted) <= MOST_ACS:
            raise ValueError(f"Give from 1 to {MOST_ACS} ACs, like range(15, 31).")
        # As plain integers, since numpy's would overflow.
        rounds = self._rounds([index(ac) - (self.target.ac or 0) for ac in wanted])
        return OddsByAC(dict(zip(wanted, rounds, strict=True)))

    def best_switches(self) -> "tuple[tuple[str, ...], AttackOdds]":
        """Which of the attacker's own switches to have on for the highest average, and the odds with them."""
        from rulespkg.pf1.odds.switches import best_switches

        return best_switches(self)

    def switch_sets(self) -> "dict[tuple[str, ...], AttackOdds]":
        """The odds with each set of those switches that could be the best, at this AC or any other."""
        from rulespkg.pf1.odds.switches import switch_sets

        return switch_sets(self)

    def _rounds(self, ac_changes: Sequence[int]) -> list[Round]:
        rounds = self.tables.rounds(self.rolls, ac_changes)
        wounded = [(lost, self.tables.rounds(rolls, ac_changes)) for lost, rolls in self._wounded_rolls]
        if not wounded:
            return rounds
        return [
            each._replace(wounded=[(lost, worse[at].rolls) for lost, worse in wounded], lost=self._lost)
            for at, each in enumerate(rounds)
        ]

    @cached_property
    def _wounded_rolls(self) -> list[tuple[int, Sequence[AttackRoll]]]:
        """The rolls from each of the target's wound thresholds on, if these change any of them."""
        if not (self.target.hp and self.rules.all(WOUND_THRESHOLDS)):
            return []
        found: list[tuple[int, Sequence[AttackRoll]]] = []
        for lost, condition in wound_ladder(self.rules, health_of(self.rules, self.target).maximum):
            planned = plan_turn(self.rules, self.attacker, self.target.with_effects(condition), self.moves)
            found.append((lost, planned.rolls[: len(self.rolls)]))
        return found if any(rolls != self.rolls for _, rolls in found) else []

    def __repr__(self) -> str:
        rolls = (f"{roll.name} {roll.bonus.value:+} against AC {roll.ac.value}" for roll in self.rolls)
        return f"<AttackOdds: {float(self.mean):.4g} damage a round; {', '.join(rolls) or 'no attacks'}>"
