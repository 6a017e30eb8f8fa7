"""A turn that is under way."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.effects.in_force import has_effect
from rulespkg.pf1.effects.situations import CHARGING
from rulespkg.pf1.encounter.state import Taken
from rulespkg.pf1.maneuvers.catalogue import GRAPPLE, maneuvers
from rulespkg.pf1.turn import actions as table
from rulespkg.pf1.turn.actions import Action
from rulespkg.pf1.turn.attacks import added_attacks, extra_attacks, special_attack, without
from rulespkg.pf1.turn.check import check_turn, price
from rulespkg.pf1.turn.hampered import RESTRICTED
from rulespkg.pf1.turn.record import Turn
from rulespkg.pf1.turn.swings import RAPID, whole_routine

_checked = lru_cache(maxsize=256)(check_turn)  # each roll, and each key on a screen, asks about the same few plans


@dataclass(frozen=True)
class TurnSoFar:
    rules: Ruleset
    creature: Creature
    plan: tuple[Taken, ...]
    made: int  # attack rolls of its last action
    short: bool = False  # a surprise round's, or a readied action
    foe: Creature = ANYONE

    @cached_property
    def checked(self) -> Turn:
        creature = self.creature.with_effects(RESTRICTED) if self.short else self.creature
        return _checked(self.rules, tuple(map(self._priced, self.plan)), creature)

    @property
    def actions_left(self) -> int:
        """Out of `checked.allowance`. In Pathfinder a standard or a move action is one, of two."""
        return max(self.checked.allowance.amount - self.checked.cost, 0)

    @property
    def attacks_left(self) -> tuple[Swing, ...]:
        """Of the last action, if it was cut short."""
        if not self.plan:
            return ()
        name, swings = self.plan[-1].name, self.checked.spent[-1].swings
        if name == table.ABILITY.name or (name == GRAPPLE.name and self.has_price(table.FULL_ATTACK.name)):
            return self._rakes[self.made :]
        if name in maneuvers(self.rules):  # its one roll was the check
            return ()
        if name == table.FULL_ATTACK.name:
            swings += tuple(each for each in self._rakes if each.attack not in {one.attack for one in swings})
        if name != table.CHARGE.name:
            swings = tuple(without(each, [CHARGING.name]) for each in swings)
        return swings[self.made :]

    def against(self, creature: Creature, foe: Creature) -> "TurnSoFar":
        """With the two as each finds the other."""
        return replace(self, creature=creature, foe=foe)

    def then(self, taken: Taken) -> "TurnSoFar":
        return replace(self, plan=(*self.plan, taken), made=0)

    def faults(self, action: str, cost: int | None = None, feet: int | None = None) -> list[Step]:
        """Why it does not fit, if it does not. What was done earlier is not judged again."""
        after = self.then(Taken(action, cost, feet)).checked
        new = [each for each in after.faults if each not in self.checked.faults]
        overspent = after.spent[-1].price.amount > self.actions_left
        return new or list(after.faults[-1:] if overspent else ())

    def has_price(self, action: str) -> bool:
        return price(self.rules, self._action(action)) is not None

    @cached_property
    def best_attack(self) -> str:
        """The action that gets most out of what is left of the turn, or "" if no attack fits."""
        return next((each for each in self._wishes if not self.faults(each)), "")

    @property
    def why_no_attack(self) -> list[Step]:
        return self.faults(self._wishes[-1])

    @cached_property
    def _wishes(self) -> list[str]:
        rules, creature, taken = self.rules, self.creature, [each.name for each in self.plan]
        routine = whole_routine(rules, creature, self.foe)
        one = table.SHOOT.name if routine[0].grip.ranged else table.STRIKE.name
        if has_effect(rules, creature, CHARGING.name) and table.CHARGE.name not in taken:
            return [table.CHARGE.name]
        if self.has_price(table.FULL_ATTACK.name):
            return [table.FULL_ATTACK.name, one] if len(routine) > 1 and not special_attack(rules, creature) else [one]
        once_a_turn = {RAPID: RAPID in extra_attacks(rules, creature, self.foe), table.ABILITY.name: self._rakes}
        if special_attack(rules, creature) and one not in taken:
            return [one]
        return [*(name for name, open_to_it in once_a_turn.items() if open_to_it and name not in taken), one]

    @property
    def _rakes(self) -> tuple[Swing, ...]:
        """Those of a pounce come with the charge."""
        pounced = has_effect(self.rules, self.creature, CHARGING.name)
        return () if pounced else tuple(added_attacks(self.rules, self.creature, self.foe))

    def _action(self, name: str) -> Action:
        return table.actions(self.rules).get(name, Action(name, "unstated"))

    def _priced(self, taken: Taken) -> Action:
        """One that the rules give no cost counts as the table says, or else as one action."""
        action = self._action(taken.name)._replace(feet=taken.feet)
        if price(self.rules, action):
            return action
        usual = {"full-round": 2, "none": 0, "immediate": 0}.get(action.takes, 1)
        agreed = action._replace(cost=usual if taken.cost is None else taken.cost)
        return agreed if price(self.rules, agreed) else action._replace(takes="standard")
