"""The author's design reasoning: how long a fight should last, and the HP that follow from it."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.dice import Dice, roll_of
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.odds import Odds, TooMuchWork, certain, odds_of
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.scentfinder.attacks import strike
from rulespkg.scentfinder.defences import Protections, damage_taken

AIM = 3  # turns in an ordinary fight, and so hits to drop a creature
BASIC_DIE = roll_of(1, 8)
DAMAGE_DICE = tuple(roll_of(1, sides) for sides in (4, 6, 8, 10, 12))

BASE_HP = Parameter("scentfinder-hp.base", "The HP of an ordinary creature", 15, 1, 200, "scentfinder-hp")

MOST_HITS = 40  # Resistance can make hits harmless, so the count needs an end
MOST_TOTALS = 10_000  # that one damage roll can give
MOST_BITS = 300_000  # the size of the running odds, past which they would hold up a phone


class HitsNeeded(NamedTuple):
    exactly: dict[int, Fraction]  # the chance that this hit is the one that reaches 0 HP
    longer: Fraction  # the chance of needing more than MOST_HITS

    def within(self, hits: int) -> Fraction:
        return sum((chance for needed, chance in self.exactly.items() if needed <= hits), Fraction(0))

    @property
    def mean(self) -> Fraction | None:
        """Unknown if the fight can outlast the count."""
        return None if self.longer else sum((hits * chance for hits, chance in self.exactly.items()), Fraction(0))


def typical_damage(dice: Dice) -> int:
    """The average of the whole roll, rounded up as everything is."""
    return max(ceil(dice.mean), 0)


def designed_hp(dice: Dice) -> Derivation:
    """The HP that the author's reasoning gives when `dice` are the basic attack."""
    one = derive(Step(f"The average of {dice}, rounded up", "scentfinder-design", typical_damage(dice)))
    return one.becomes(one.value * AIM, f"Enough for {counted(AIM, 'such hit')}", "scentfinder-design")


def hit_odds(rules: Ruleset, dice: Dice, types: Sequence[str], defences: Protections) -> Odds:
    """The damage taken from a Strike that is a Success."""
    if dice.highest - dice.lowest >= MOST_TOTALS:
        raise TooMuchWork(f"{dice} has too many outcomes: the limit is {MOST_TOTALS:,} different totals.")
    return odds_of(dice).map(
        lambda rolled: damage_taken(rules, strike(rules, "success", dice, rolled), types, defences).value
    )


def hits_needed(hit: Odds, hp: int) -> HitsNeeded:
    """How many hits, each dealing damage with the odds of `hit`, take `hp` to 0."""
    hit = hit.capped(hp)
    hits = min(MOST_HITS, ceil(Fraction(hp, hit.low))) if hit.low > 0 else MOST_HITS
    if hits > 1 and min(hp, hits * (hit.high - hit.low)) * hits * hit.total.bit_length() > MOST_BITS:
        raise TooMuchWork("That is too many outcomes for exact odds. Use fewer dice or fewer HP.")
    exactly, dealt, down = {}, certain(0), Fraction(0)
    for count in range(1, hits + 1):
        dealt = (dealt + hit).capped(hp)
        before, down = down, dealt.at_least(hp)
        if down > before:
            exactly[count] = down - before
    return HitsNeeded(exactly, 1 - down)
