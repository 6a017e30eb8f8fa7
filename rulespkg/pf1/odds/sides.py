"""The two sides of an attack, and the choices and circumstances of the round."""

from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.pf1.conditions import Condition
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.grips import ONE_HANDED, Grip
from rulespkg.pf1.modifiers import Modifier
from rulespkg.pf1.odds.recovery import NO_RECOVERY, Recovery


class Attack(NamedTuple):
    """One attack roll of a full attack, before the round's options."""

    name: str
    bonus: int | None  # None for a swarm, which does not roll
    hit: Hit
    threat: int = 20
    multiplier: int = 2
    grip: Grip = ONE_HANDED
    later: bool = False  # an iterative attack, at a lower bonus
    paired: int | None = 0  # the two-weapon or flurry penalty within its bonus; None if there is no telling


class Attacker(NamedTuple):
    attacks: tuple[Attack, ...]
    bab: int | None = None  # Power Attack and Combat Expertise need it
    strength: int | None = None  # the modifier; it matters only when a condition changes it
    working: tuple[Step, ...] = ()  # where the figures came from
    unread: tuple[str, ...] = ()  # what the odds leave out


class Target(NamedTuple):
    ac: int
    hp: int | None = None
    defences: Defences = Defences()
    touch: int | None = None
    flat_footed: int | None = None
    dexterity: int = 0  # the modifier
    constitution: int | None = 10  # the score
    unread: tuple[str, ...] = ()  # what no hit takes into account
    recovery: Recovery = NO_RECOVERY


class Tactics(NamedTuple):
    power_attack: bool = False
    defensively: bool = False
    expertise: bool = False
    moves: int = 0  # before attacking; a charge includes its own
    pounce: bool = False  # a charge ends in a full attack
    conditions: tuple[Condition, ...] = ()  # the attacker's, with flanking and charging
    target_conditions: tuple[Condition, ...] = ()  # with cover and concealment
    modifiers: tuple[Modifier, ...] = ()  # to hit
    miss_chance: int = 0  # percent, from anything that the conditions do not cover
