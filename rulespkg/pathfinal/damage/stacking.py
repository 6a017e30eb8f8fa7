"""One physElemental hit on a creature that has an interaction on each side."""

from fractions import Fraction
from typing import Literal

from rulespkg.kernel.dice import Dice
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pathfinal.damage.interactions import Interaction, Kind, prevailing, scaling_of
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.exposure import ac_modifiers
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.outcome import DamageDealt, resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.types import PHYSICAL, DamageType
from rulespkg.pf1.modifiers import Modifier

# Which element it is makes no difference.
_BLOW = DamageType("physElemental", physical=True, energy="the element")


def _creature(physical: Kind, element: Kind) -> Defences:
    both = (Interaction(physical, PHYSICAL.name), Interaction(element, _BLOW.energy))
    return Defences(traits=tuple(each for each in both if each.kind != "none"))


def _hit(amount: int) -> Hit:
    """Not a weapon's, so that an amount of 0 stays 0."""
    return Hit((Part(Dice((), amount), _BLOW),), source="supernatural")


def grid_entry(rules: Ruleset, physical: Kind, element: Kind) -> Fraction | Literal["immune", "absorb"]:
    """The multiplier, unless one side overrides the other."""
    kind = prevailing((physical, element))
    if kind == "immune" or kind == "absorb":
        return kind
    scaling = scaling_of(rules, _creature(physical, element), _BLOW)
    return scaling.multiplier if scaling else Fraction(1)


def stacked_hit(rules: Ruleset, amount: int, physical: Kind, element: Kind) -> DamageDealt:
    return resolve(plan_hit(rules, _hit(amount), _creature(physical, element)))


def stacked_ac(rules: Ruleset, physical: Kind, element: Kind) -> tuple[Modifier, ...]:
    return ac_modifiers(rules, _hit(0), _creature(physical, element))
