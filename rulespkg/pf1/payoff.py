"""Whether trading accuracy for damage pays, against each AC."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rulespkg.kernel.dice import Dice
from rulespkg.kernel.odds import odds_of
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.d20 import attack_chances, die_needed
from rulespkg.pf1.damage.dealt import dice_dealt
from rulespkg.pf1.options import Trade


class Attacks(NamedTuple):
    """Some attacks with one weapon, before any trade."""

    bonuses: tuple[int, ...]
    damage: Dice  # a critical multiplies it
    extra: Dice = Dice()  # such as flaming or sneak attack, which it does not
    threat: int = 20
    multiplier: int = 2
    level: int = 0  # the attacker's, for house rules that ask

    def dealt(self, rules: Ruleset, critical: bool = False) -> Dice:
        return dice_dealt(rules, self.damage, self.extra, self.multiplier if critical else 1, self.level)

    def trading(self, trade: Trade) -> "Attacks":
        bonuses = tuple(bonus + trade.penalty.value for bonus in self.bonuses)
        return self._replace(bonuses=bonuses, damage=self.damage.plus(trade.gain.value))


class Payoff(NamedTuple):
    """Mean damage by AC, without the trade and with it. Past the last AC, only natural 20s hit."""

    plain: dict[int, Fraction]
    traded: dict[int, Fraction]

    def at(self, ac: int) -> tuple[Fraction, Fraction]:
        ac = min(ac, max(self.plain))
        return self.plain[ac], self.traded[ac]

    @property
    def losing(self) -> list[range]:
        """The runs of AC against which the trade gains nothing."""
        runs = groupby(self.plain, lambda ac: self.traded[ac] > self.plain[ac])
        return [range(acs[0], acs[-1] + 1) for acs in (list(run) for pays, run in runs if not pays)]


def payoff(rules: Ruleset, attacks: Attacks, trade: Trade) -> Payoff:
    """Exact means with criticals, before the target's DR or resistance."""
    acs = range(max(*attacks.bonuses, 0) + 22)
    return Payoff(_means(rules, attacks, acs), _means(rules, attacks.trading(trade), acs))


def _means(rules: Ruleset, attacks: Attacks, acs: range) -> dict[int, Fraction]:
    hit, critical = _mean_dealt(attacks.dealt(rules)), _mean_dealt(attacks.dealt(rules, critical=True))
    # Only the face needed matters, so each is worked out once.
    chances = {face: attack_chances(0, face, attacks.threat) for face in range(2, 21)}
    means = {face: each.mean(hit, critical) for face, each in chances.items()}
    return {ac: sum((means[die_needed(bonus, ac)] for bonus in attacks.bonuses), Fraction()) for ac in acs}


def _mean_dealt(dice: Dice) -> Fraction:
    """A hit always deals at least 1 point."""
    return dice.mean if dice.lowest >= 1 else odds_of(dice).map(lambda rolled: max(rolled, 1)).mean
