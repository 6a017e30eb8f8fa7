"""One physElemental hit on a creature that has an interaction on each side."""

from fractions import Fraction
from typing import Literal

from rulespkg.kernel.dice import Dice
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pathfinal.damage.interactions import Interaction, Kind, prevailing, scaling_of
from rulespkg.pathfinal.damage.phys_elemental import phys
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.outcome import Outcome, resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.types import PHYSICAL


def _creature(physical: Kind, element: Kind, name: str) -> Defences:
    both = (Interaction(physical, PHYSICAL.name), Interaction(element, name))
    return Defences(traits=tuple(each for each in both if each.kind != "none"))


def grid_entry(rules: Ruleset, physical: Kind, element: Kind) -> Fraction | Literal["immune", "absorb"]:
    """The multiplier, unless one side overrides the other."""
    kind = prevailing((physical, element))
    if kind == "immune" or kind == "absorb":
        return kind
    scaling = scaling_of(rules, _creature(physical, element, "fire"), phys("fire"))
    return scaling.multiplier if scaling else Fraction(1)


def stacked_hit(rules: Ruleset, amount: int, physical: Kind, element: Kind, name: str = "fire") -> Outcome:
    """`amount` is what arrives, so a weapon's minimum damage has no say."""
    hit = Hit((Part(Dice((), amount), phys(name)),), source="supernatural")
    return resolve(plan_hit(rules, hit, _creature(physical, element, name)))
