"""A character and a monster trade rounds under one set of rules."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from rulespkg.kernel.odds import TooMuchWork
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.odds.attack_odds import AttackOdds
from rulespkg.pf1.odds.duel import Duelist, duel
from rulespkg.pf1.odds.switches import only_attacks, weighed_switches


@dataclass(frozen=True)
class Bout:
    """Each figure is worked out when it is first asked for."""

    rules: Ruleset
    character: Creature
    monster: Creature
    choosing: bool = True  # whether each side switches on what pays
    _weighed: dict[tuple[Creature, Creature, int], AttackOdds] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @cached_property
    def standing(self) -> AttackOdds:
        return self._turn(self.character, self.monster)

    @cached_property
    def moving(self) -> AttackOdds:
        return self._turn(self.character, self.monster, moves=1)

    @cached_property
    def taken(self) -> AttackOdds:
        return self._turn(self.monster, self.character)

    @cached_property
    def wins(self) -> Fraction | None:
        """Both stand still, and either is as likely to go first. None if that is past the limits of exact odds."""
        try:
            character, monster = (Duelist.of(each)._replace(initiative=0) for each in (self.standing, self.taken))
            return duel(character, monster).wins
        except TooMuchWork:
            return None

    def _turn(self, attacker: Creature, target: Creature, moves: int = 0) -> AttackOdds:
        if not self.choosing:
            return AttackOdds(self.rules, attacker, target, moves)
        return self._best(attacker, self._as_it_stands(target, attacker), moves)

    def _as_it_stands(self, target: Creature, attacker: Creature) -> Creature:
        """A rage or a smite that it switches on for its own attacks changes its defences too."""
        if all(map(only_attacks, weighed_switches(self.rules, target))):
            return target
        return self._best(target, attacker, 0).attacker

    def _best(self, attacker: Creature, target: Creature, moves: int) -> AttackOdds:
        turn = attacker, target, moves
        if turn not in self._weighed:
            self._weighed[turn] = AttackOdds(self.rules, *turn).best_switches()[1]
        return self._weighed[turn]
