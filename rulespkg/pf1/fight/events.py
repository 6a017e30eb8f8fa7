"""What happens in a fight, and what it is waiting for."""

from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice
from rulespkg.pf1.attack.planning import AttackRoll
from rulespkg.pf1.attack.rolled import Resolved
from rulespkg.pf1.fight.fighters import Fighter
from rulespkg.pf1.injury.hit_points import HealthChange
from rulespkg.pf1.turn.actions import Action
from rulespkg.pf1.turn.initiative import Place


class Ordered(NamedTuple):
    order: tuple[Place, ...]


class Acted(NamedTuple):
    """A move, or a choice of how to fight."""

    who: Fighter
    action: Action


class Refused(NamedTuple):
    action: Action
    faults: tuple[Step, ...]


class Swung(NamedTuple):
    who: Fighter
    target: Fighter  # as the attack left it
    roll: AttackRoll
    resolved: Resolved


class Suffered(NamedTuple):
    """A change of health that is no attack: strain, a roll to stabilise, a save against massive damage."""

    who: Fighter
    change: HealthChange


class Rested(NamedTuple):
    """The hero ended a turn that still had room for an attack."""


Event = Ordered | Acted | Refused | Swung | Suffered | Rested


class Wanted(NamedTuple):
    """A roll of the hero's that the player is to make."""

    purpose: str
    dice: Dice
    earlier: tuple[int, ...] = ()  # the totals already thrown for this attack
    roll: AttackRoll | None = None
