"""The odds when some of the damage is nonlethal, and so takes no hit points away until it overflows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from rulespkg.kernel.odds import TooMuchWork
from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.planning import AttackRoll
from rulespkg.pf1.attack.rolled import wound
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.plan import Joint
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.injury.hit_points import Health
from rulespkg.pf1.injury.recovery import NO_RECOVERY, Recovery, recovered
from rulespkg.pf1.odds.chain import NEGLIGIBLE, Chain
from rulespkg.pf1.odds.hits import HitTables
from rulespkg.pf1.odds.rolls import Contact, Hits, RollOdds, Round, State
from rulespkg.pf1.odds.rounds import ROUNDS, drop_chances, mean_damage
from rulespkg.pf1.odds.two_kinds import UNLIKELY, reach_chances, surest

MOST_SUMS = 20_000_000
_ANY_DR = 10**9


def most_nonlethal(rules: Ruleset, rolls: Sequence[AttackRoll], defences: Defences) -> int:
    """The most that a round can deal, once stoneskin is spent and clustered shots have met all the DR."""
    lasting = tuple(dr for dr in defences.dr if dr.points is None)
    weakest = replace(defences, dr=lasting, dr_met=_ANY_DR)

    def most(hit: Hit) -> int:
        plan = plan_hit(rules, hit, weakest)
        if not any(portion.nonlethal or portion.has_minimum for portion in plan.portions):
            return 0
        # The minimum point comes with a low roll, and any other with a high one.
        ends = [each.dice.lowest for each in plan.rolls], [each.dice.highest for each in plan.rolls]
        return max(resolve(plan, totals).nonlethal for totals in ends)

    return sum(count * max(map(most, hits)) for hits, count in _fullest_hits(rolls).items())


def can_cure(rules: Ruleset, rolls: Sequence[AttackRoll], defences: Defences) -> bool:
    """Whether any part of a hit can heal the target."""
    plans = (plan_hit(rules, hit, defences) for hits in _fullest_hits(rolls) for hit in hits)
    return any(resolve(plan, [each.dice.highest for each in plan.rolls]).healed for plan in plans)


def _fullest_hits(rolls: Sequence[AttackRoll]) -> Counter[tuple[Hit, Hit]]:
    """Each hit and its critical, with every combo joining in, and how often a round can land them."""
    found = Counter[tuple[Hit, Hit]]()
    for (hit, multiplier, arrows), count in Counter((each.hit, each.multiplier, each.arrows) for each in rolls).items():
        fullest = hit.with_parts(*(part for combo in hit.combos for part in combo.parts))
        if fullest.parts:
            found[fullest, replace(fullest, critical=multiplier)] += count * arrows
    return found


def chances_down(apart: Round, health: Health, rounds: int) -> list[Fraction]:
    """That the two totals together reach its hit points. The round's tables count them `apart`."""
    return list(map(Fraction, _BothTotals(health, bruises_count=True).drops(apart, rounds, len(apart.rolls))))


def chances_of_zero(
    rules: Ruleset,
    rolls: Sequence[AttackRoll],
    defences: Defences,
    health: Health,
    a_round: int,
    recovery: Recovery = NO_RECOVERY,
) -> Sequence[Fraction | float]:
    """By the end of each round. `a_round` is the most nonlethal damage that one can deal.

    Following both totals at once is slow, so it is kept for the fights in which one total does not settle it.
    """
    hp, lost, room = health.maximum, health.maximum - health.current, health.maximum - health.nonlethal
    lethal = HitTables(rules, defences, recovery, "lethal").round(rolls)
    by_wounds = drop_chances(lethal, hp, lost=lost)
    if health.regenerates or ROUNDS * a_round <= room:
        return by_wounds
    bruising = HitTables(rules, defences, counted="nonlethal").round(rolls)
    if drop_chances(bruising, room + 1)[-1] < NEGLIGIBLE:
        return by_wounds
    chain = Chain(lethal, hp)
    if not (chain.heals or (recovery.fast_healing and (chain.hurts or lost))):
        # It is at 0 once its wounds reach its hit points, or all of its damage reaches twice that.
        by_both = drop_chances(HitTables(rules, defences, recovery).round(rolls), 2 * hp, lost=lost + health.nonlethal)
        if all(min(*pair, 1 - max(pair)) < NEGLIGIBLE for pair in zip(by_wounds, by_both, strict=True)):
            return list(map(max, by_wounds, by_both))
        apart = not (chain.wears or recovery.fast_healing) and _rolled_apart(rules, rolls, defences)
        if apart and (found := reach_chances(lethal.rolls, bruising.rolls, health.current, health.current + room)):
            return found
    both = HitTables(rules, defences, recovery, "apart").round(rolls)
    wounds, bruises = float(mean_damage(lethal)), float(mean_damage(bruising))
    lasts = min(ROUNDS, health.current / max(wounds, 1), (health.current + room) / max(wounds + bruises, 1))
    return list(_BothTotals(health, bruises_count=False).drops(both, ROUNDS, int(lasts * len(rolls))))


def _rolled_apart(rules: Ruleset, rolls: Sequence[AttackRoll], defences: Defences) -> bool:
    """Not so where a low roll turns nonlethal, or where one DR is shared between the two."""
    hits = {roll.landed(critical) for roll in rolls if roll.hit.parts for critical in (False, True)}
    return not defences.fortification and not any(
        any(portion.has_minimum for portion in plan.portions)
        or any(
            isinstance(each, Joint) and len({portion.nonlethal for portion in each.portions}) > 1
            for each in plan.changes
        )
        for plan in (plan_hit(rules, hit, defences) for hit in hits)
    )


_Place = tuple[State, int]  # with the nonlethal total
# For each place, the chance of each number of hit points lost while it still stands.
_Table = dict[_Place, list[float]]
_Move = tuple[_Place, int, int]  # where it leads, the hit points that are healed, and those that are then lost


class _BothTotals:
    def __init__(self, health: Health, bruises_count: bool) -> None:
        """It falls at 0 hit points or, if `bruises_count`, once its nonlethal damage is as much as those it has."""
        self._health, self._bruises_count = health, bruises_count
        self._sums, self._added, self._fallen = 0, 0, 0.0
        self._moves = cache(self._moves_of)

    def drops(self, attacks: Round, rounds: int, likely_attacks: int) -> Iterator[float]:
        """The table grows for as long as the target stands, so an early attack's cost shows what is to come."""
        health = self._health
        table = {(0, health.nonlethal): [0.0] * (health.maximum - health.current) + [1.0]}
        for _ in range(rounds):
            for roll in attacks.rolls:
                likely_attacks -= 1
                before = self._added
                table = self._attacked(table, roll)
                self._spend(0, to_come=(self._added - before) * max(likely_attacks, 0))
            yield min(self._fallen, surest(attacks.rolls))
            table, attacks = self._next_round(table, attacks), attacks.later or attacks

    def _attacked(self, table: _Table, roll: RollOdds) -> _Table:
        after: _Table = {}
        for place, row in table.items():
            moves = defaultdict(float, {(place, 0, 0): roll.miss / roll.whole})
            for contact, ways in roll.contacts:
                for move, share in self._moves(roll.hits, contact, *place).items():
                    moves[move] += ways / roll.whole * share
            likeliest = max(row, default=0)
            for move, chance in moves.items():
                if chance * likeliest >= UNLIKELY:
                    self._add(after, move, row, chance)
        for row in after.values():
            while row and row[-1] < UNLIKELY:
                row.pop()
        return {place: row for place, row in after.items() if row}

    def _next_round(self, table: _Table, attacks: Round) -> _Table:
        after: _Table = {}
        for (left, bruised), row in table.items():
            state, regained = attacks.recover(left)
            self._add(after, ((state, bruised), 0, 0), row[regained:], 1.0)
            for lost, chance in enumerate(row[:regained]):
                health = replace(self._health, current=self._health.maximum - lost, nonlethal=bruised)
                self._add(after, ((state, recovered(health, regained).nonlethal), 0, 0), [chance], 1.0)
        return after

    def _add(self, table: _Table, move: _Move, row: list[float], chance: float) -> None:
        self._added += len(row) + 40
        self._spend(len(row) + 40)
        place, healed, loss = move
        if healed:
            row = [sum(row[: healed + 1]), *row[healed + 1 :]]
        standing = max(self._health.maximum - loss - place[1] * self._bruises_count, 0)
        if len(row) > standing:
            self._fallen += chance * sum(row[standing:])
            row = row[:standing]
        if row:
            sums, end = table.setdefault(place, []), loss + len(row)
            sums += [0.0] * (end - len(sums))
            sums[loss:end] = [old + chance * new for old, new in zip(sums[loss:end], row, strict=True)]

    def _moves_of(self, hits: Hits, contact: Contact, state: State, bruised: int) -> dict[_Move, float]:
        moves: dict[_Move, float] = defaultdict(float)
        unhurt = replace(self._health, current=self._health.maximum, nonlethal=bruised)
        for each in hits(state, contact):
            for loss, ways in each.damage.outcomes():
                self._spend(200)
                after = wound(unhurt, loss + each.nonlethal, each.nonlethal).health
                healed = max(-loss, 0)  # which full health would hide
                share = float(each.chance) * (ways / each.damage.total)
                moves[(each.state, after.nonlethal), healed, after.maximum - after.current] += share
        return moves

    def _spend(self, sums: int, to_come: int = 0) -> None:
        self._sums += sums
        if self._sums + to_come > MOST_SUMS:
            raise TooMuchWork("So much lethal and nonlethal damage together is past the limit for exact odds.")
