"""A character and a monster trade rounds under one set of rules."""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rulespkg.kernel.odds import TooMuchWork
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.odds.blows import Round
from rulespkg.pf1.odds.duel import Duelist, duel
from rulespkg.pf1.odds.landing import Against
from rulespkg.pf1.odds.planning import Planned, plan_round
from rulespkg.pf1.odds.rounds import mean_damage
from rulespkg.pf1.odds.sides import Attacker, Tactics, Target
from rulespkg.pf1.options import power_attack


class Side(NamedTuple):
    """A creature as it attacks, and as it is attacked."""

    attacker: Attacker
    target: Target
    has_feat: bool = False  # Power Attack, or Deadly Aim for an archer

    def at_level(self, hit_dice: int, level: int, tier: str) -> "Side":
        """With the facts that house rules ask about. An enemy's `level` is its challenge rating."""
        attacks = tuple(each._replace(hit=each.hit._replace(level=hit_dice)) for each in self.attacker.attacks)
        defences = self.target.defences._replace(level=level, tier=tier)
        attacker, target = self.attacker._replace(attacks=attacks), self.target._replace(defences=defences)
        return self._replace(attacker=attacker, target=target)


class Turn(NamedTuple):
    planned: Planned
    attacks: Round
    mean: Fraction
    power_attack: bool


class Bout:
    """Each figure is worked out when it is first asked for. Without `trading`, nobody uses Power Attack."""

    def __init__(self, rules: Ruleset, character: Side, monster: Side, trading: bool = True) -> None:
        self.rules, self.character, self.monster = rules, character, monster
        self._trading = trading
        self._on_monster = Against(rules, monster.target.defences)

    @cached_property
    def standing(self) -> Turn:
        return self._best(self.character, self.monster, self._on_monster, moves=0)

    @cached_property
    def moving(self) -> Turn:
        return self._best(self.character, self.monster, self._on_monster, moves=1)

    @cached_property
    def taken(self) -> Turn:
        return self._best(self.monster, self.character, Against(self.rules, self.character.target.defences), moves=0)

    @cached_property
    def wins(self) -> Fraction | None:
        """Both stand still, and either is as likely to go first. None if that is past the limits of exact odds."""
        character = Duelist(self.standing.attacks, self.character.target.hp or 0)
        monster = Duelist(self.taken.attacks, self.monster.target.hp or 0)
        try:
            return duel(character, monster).wins
        except TooMuchWork:
            return None

    def _best(self, side: Side, foe: Side, against: Against, moves: int) -> Turn:
        """With Power Attack if the side may use it and it raises the average."""
        turns = []
        for trade in (False, True) if self._may_trade(side) else (False,):
            planned = plan_round(self.rules, side.attacker, foe.target, Tactics(power_attack=trade, moves=moves))
            attacks = against.round(planned.rolls)
            turns.append(Turn(planned, attacks, mean_damage(attacks), trade))
        return max(turns, key=lambda turn: turn.mean)

    def _may_trade(self, side: Side) -> bool:
        if not (self._trading and side.attacker.bab):
            return False
        return side.has_feat or not power_attack(self.rules, side.attacker.bab, side.attacker.attacks[0].grip).needs
