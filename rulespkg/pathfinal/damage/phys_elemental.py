"""PhysElemental damage, which is physical and elemental at once, and the DR that names it."""

from collections.abc import Iterator
from typing import NamedTuple

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pathfinal.damage.elements import ELEMENTS
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.reductions import Reduction, meets_dr
from rulespkg.pf1.damage.types import DamageType, Renaming


def phys(element: str) -> DamageType:
    return DamageType(f"phys{element.title()}", physical=True, energy=element)


TYPES = tuple(map(phys, ELEMENTS))
RENAMED = (
    Renaming("physCold", "physIce", "Under pathFinal Fantasy, cold is read as ice."),
    Renaming("physElectricity", "physLightning", "Under pathFinal Fantasy, electricity is read as lightning."),
)


class ElementalDR(NamedTuple):
    """A trait of a target: "DR 5/non physIce" reduces physIce and nothing else.

    Its opposite, "DR 5/physIce", is ordinary DR that a damage type bypasses.
    """

    amount: int
    element: str

    def __str__(self) -> str:
        return f"DR {self.amount}/non {phys(self.element).name}"


def elemental_dr(rules: Ruleset, plan: Plan) -> Iterator[Reduction]:
    """The DR that a creature states, and the DR that comes with its native resistances."""
    portions = [portion for portion in plan.open if portion.type.physical and portion.type.energy]
    if not portions:
        return
    held = {dr: str(dr) for dr in plan.defences.each(ElementalDR)}
    for resistance in plan.defences.resist:
        energy, amount = resistance.energy, resistance.amount
        for portion in portions:
            if portion.type.energy == energy:
                text = f"Resist {energy} {amount} does nothing against {portion.type.name}"
                plan.explain(portion, text, "pathfinal-physelemental")
        if resistance.native:
            dr = ElementalDR(amount, energy)
            held.setdefault(dr, f"{dr}, which comes with a native resistance")
    for dr, name in held.items():
        met = [
            portion
            for portion in portions
            if portion.type.energy == dr.element and meets_dr(rules, plan.hit, portion.type)
        ]
        yield Reduction(name, dr.amount, "pathfinal-physelemental-dr", met)
