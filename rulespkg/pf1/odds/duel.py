"""Two creatures trade rounds until one drops."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rulespkg.kernel.odds import TooMuchWork
from rulespkg.pf1.d20 import FACES
from rulespkg.pf1.injury.recovery import health_of
from rulespkg.pf1.odds.attack_odds import AttackOdds
from rulespkg.pf1.odds.chain import NEGLIGIBLE, Chain
from rulespkg.pf1.odds.rolls import Round
from rulespkg.pf1.odds.rounds import check_hit_points, over_one_denominator, wearing_down
from rulespkg.pf1.turn.initiative import initiative_bonus

LONGEST_DUEL = 120  # rounds, without those that change nothing
_FEWEST_ROUNDS = 20
# A side is not followed through rounds that it will not live to see: after so many, this much may be left unsettled.
_STRETCHES = {_FEWEST_ROUNDS: NEGLIGIBLE, 40: NEGLIGIBLE, LONGEST_DUEL: Fraction(1, 10**6)}


class Duelist(NamedTuple):
    attacks: Round  # against the other
    hp: int
    initiative: int = 0
    leading: Round | None = None  # its attacks if it goes first, where the other is then still hidden

    @staticmethod
    def of(odds: AttackOdds) -> "Duelist":
        """The attacker, unhurt."""
        rules, attacker = odds.rules, odds.attacker
        if not attacker.hp:
            raise ValueError(f"{attacker.name or 'Each side'} needs hit points for a duel. Add them like hp 90.")
        if odds.needs_two_totals():
            raise TooMuchWork("A duel in which one side both heals and bruises is past the limit for exact odds.")
        seen = odds.once_the_target_is_seen().round
        leading = None if seen is odds.round else odds.round._replace(later=seen.later or seen)
        return Duelist(seen, health_of(rules, attacker).maximum, initiative_bonus(rules, attacker).value, leading)


@dataclass(frozen=True)
class Duel:
    """The two add up to 1, unless neither can drop the other."""

    wins: Fraction
    loses: Fraction


def acts_first(modifier: int, rival: int) -> Fraction:
    """The chance to win initiative. A tie goes to the larger modifier, and then to a roll-off."""
    ahead = sum(min(max(face + modifier - rival - 1, 0), len(FACES)) for face in FACES)
    ties = max(len(FACES) - abs(modifier - rival), 0)
    return Fraction(2 * ahead + ties * (1 + (modifier > rival) - (modifier < rival)), 2 * len(FACES) ** 2)


def duel(one: Duelist, other: Duelist) -> Duel:
    """The chances for `one`, however long the fight lasts. Nobody is caught flat-footed."""
    first = acts_first(one.initiative, other.initiative)
    mine, theirs = _Progress(one.attacks, other.hp), _Progress(other.attacks, one.hp)
    if not (one.leading or other.leading):
        return _fought(mine, theirs, first)
    ahead = _fought(_Progress(one.leading, other.hp) if one.leading else mine, theirs, Fraction(1))
    behind = _fought(mine, _Progress(other.leading, one.hp) if other.leading else theirs, Fraction(0))
    return Duel(first * ahead.wins + (1 - first) * behind.wins, first * ahead.loses + (1 - first) * behind.loses)


def _fought(mine: "_Progress", theirs: "_Progress", first: Fraction) -> Duel:
    for rounds, allowed in _STRETCHES.items():
        needs, rival_needs = mine.as_far_as(rounds), theirs.as_far_as(rounds)
        if not needs or not rival_needs:
            if mine.is_sure and theirs.is_sure:
                return Duel(Fraction(bool(needs)), Fraction(bool(rival_needs)))
        elif _unsettled(mine, theirs) + _unsettled(theirs, mine) < allowed:
            wins = _race(mine.idle, needs, theirs.idle, rival_needs, first)
            if (wins == 1 and needs[-1] < 1) or (wins == 0 and rival_needs[-1] < 1):
                wins = abs(wins - NEGLIGIBLE**2)  # the rounds that were not followed might have turned it
            return Duel(wins, 1 - wins)
    raise TooMuchWork(f"That duel is too long for exact odds: the limit is {LONGEST_DUEL} rounds.")


class _Progress:
    """One side's chance of an idle round, and of dropping its foe `within` 1, 2, 3… others."""

    def __init__(self, attacks: Round, hp: int) -> None:
        check_hit_points(hp)
        self._attacks, self._hp = attacks, hp
        self.idle, self._by_now = wearing_down(attacks, hp, 25)
        self.within: list[Fraction] = []

    def as_far_as(self, rounds: int) -> list[Fraction]:
        """Empty if the foe cannot be hurt."""
        while len(self.within) < rounds and not (len(self.within) >= _FEWEST_ROUNDS and self.is_done):
            if (chance := next(self._by_now, None)) is None:
                break
            self.within.append(chance)
        return self.within

    @property
    def is_done(self) -> bool:
        return 1 - self.within[-1] < NEGLIGIBLE

    @property
    def is_sure(self) -> bool:
        """Of its end, given all the time that it wants. A foe that heals, say, may be hurt and yet never drop."""
        lasting = self._attacks.later or self._attacks
        return not self.within or self.is_done or Chain(lasting, self._hp).is_bound_to_drop()


def _unsettled(side: _Progress, rival: _Progress) -> Fraction:
    """The chance that the fight is still on when a side has had more rounds than it has been followed for."""
    if side.is_done:
        return Fraction(0)
    longer = [Fraction(0)] * len(side.within)
    return (1 - side.within[-1]) * _race(side.idle, longer, rival.idle, rival.within, Fraction(1))


def _race(
    idle: Fraction, needs: list[Fraction], rival_idle: Fraction, rival_needs: list[Fraction], first: Fraction
) -> Fraction:
    """The chance to get the telling rounds that one needs before the rival gets its own.

    Rounds in which both are idle change nothing, so they are left out, and the endless fight becomes a finite table.
    """
    # The odds of a creature with very many attacks are cut to 60 digits here, to bound the table's size.
    (none, whole), (rival_none, rival_whole) = (
        each.limit_denominator(10**60 if len(needs) * len(rival_needs) < 900 else 10**15).as_integer_ratio()
        for each in (idle, rival_idle)
    )
    some, rival_some = whole - none, rival_whole - rival_none
    both, mine, theirs = some * rival_some, some * rival_none, none * rival_some
    either = both + mine + theirs
    (weights, total), (rival_weights, rival_total) = _exactly(needs), _exactly(rival_needs)
    # row[j] / (either ** (i + j) * first.denominator): the chance to win when needing i rounds against the rival's j.
    row = [first.numerator, *(first.denominator * either**j for j in range(1, len(rival_weights) + 1))]
    ways = 0
    for weight in weights:
        above, row, against = row, [0], 0
        for j, rival_weight in enumerate(rival_weights, 1):
            row.append(both * either * above[j - 1] + mine * above[j] + theirs * row[-1])
            against = against * either + rival_weight * row[-1]
        ways = ways * either + weight * against
    return Fraction(ways, either ** (len(weights) + len(rival_weights)) * first.denominator * total * rival_total)


def _exactly(within: list[Fraction]) -> tuple[list[int], int]:
    """From "within n rounds" to "in exactly n". Whatever chance is left over falls on the next round."""
    if len(within) > 30:
        within = [Fraction(round(each * 2**64), 2**64) for each in within]
    ways, total = over_one_denominator(within)
    return [later - earlier for earlier, later in pairwise([0, *ways, *[total] * (ways[-1] < total)])], total
