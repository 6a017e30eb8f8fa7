"""The elements, their wheel, and what Pathfinder's energies are called here."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.types import DamageType, Renaming, energy

WHEEL = ("fire", "ice", "wind", "earth", "lightning", "water")  # each beats the next
OPPOSED = ("shadow", "holy")
PRIMARIES = WHEEL + OPPOSED
SECONDARIES = ("poison", "sonic")
ELEMENTS = PRIMARIES + SECONDARIES
NON_ELEMENTAL = "non-elemental"
SILENCED = "silenced"  # a trait of a target

# Fire and sonic are the base game's already.
TYPES = (
    *(energy(name) for name in ELEMENTS if name not in ("fire", "sonic")),
    DamageType(NON_ELEMENTAL, energy=NON_ELEMENTAL, whole_to_incorporeal=True),
    DamageType("negative", energy="shadow"),
    DamageType("positive", energy="holy"),
)
RENAMED = tuple(
    Renaming(old, new, f"Under pathFinal Fantasy, {old} is read as {new}.")
    for old, new in (("cold", "ice"), ("electricity", "lightning"), ("force", NON_ELEMENTAL))
)


def beats(element: str) -> str | None:
    """None for a secondary element, which is on no wheel."""
    ring = WHEEL if element in WHEEL else OPPOSED
    return ring[(ring.index(element) + 1) % len(ring)] if element in PRIMARIES else None


def beaten_by(element: str) -> str | None:
    return next((other for other in PRIMARIES if beats(other) == element), None)


def silence(rules: Ruleset, plan: Plan) -> None:
    for portion in plan.open if SILENCED in plan.defences.traits else ():
        if portion.type.energy == "sonic":
            plan.settle(portion, "Sonic damage does nothing inside magical silence", "pathfinal-secondary-elements")
