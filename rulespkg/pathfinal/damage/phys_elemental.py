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
    doses = [dose for dose in plan.open if dose.type.physical and dose.type.energy]
    if not doses:
        return
    held = {dr: str(dr) for dr in plan.defences.each(ElementalDR)}
    for energy, amount, native in plan.defences.resist:
        for dose in doses:
            if dose.type.energy == energy:
                text = f"Resist {energy} {amount} does nothing against {dose.type.name}"
                plan.explain(dose, text, "pathfinal-physelemental")
        if native:
            dr = ElementalDR(amount, energy)
            held.setdefault(dr, f"{dr}, which comes with a native resistance")
    for dr, name in held.items():
        met = [dose for dose in doses if dose.type.energy == dr.element and meets_dr(rules, plan.hit, dose.type)]
        yield Reduction(name, dr.amount, "pathfinal-physelemental-dr", met)
