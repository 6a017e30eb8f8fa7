"""Guard: charges that each cancel a hit."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.plan import Dose, Plan
from rulespkg.pf1.damage.types import PHYSICAL

BASE_CAPACITY = Parameter(
    "guard.base-capacity", "Guard charges that any creature can hold", 1, 0, 20, "pathfinal-guard-capacity"
)
HIT_DICE_PER_CHARGE = Parameter(
    "guard.hit-dice-per-charge", "Hit Dice for each further Guard charge", 4, 1, 100, "pathfinal-guard-capacity"
)


class Guard(NamedTuple):
    """A trait of a target."""

    charges: int = 1
    against: str = ""  # an element or "physical"; untyped if empty
    nul: bool = False  # from a nul-element spell, and so outside the capacity

    @property
    def name(self) -> str:
        return f"Nul-{self.against}" if self.nul else f"{self.against.title()} Guard".strip()


def guards(defences: Defences) -> list[Guard]:
    """One entry for each kind that has charges left, a nul-element spell's first."""
    held: dict[tuple[bool, str], int] = {}
    for charges, against, nul in defences.each(Guard):
        held[nul, against] = 1 if nul else held.get((nul, against), 0) + charges
    return [
        Guard(held[nul, against], against, nul) for nul, against in sorted(held, reverse=True) if held[nul, against]
    ]


def with_guards(defences: Defences, held: Iterable[Guard]) -> Defences:
    others = tuple(trait for trait in defences.traits if not isinstance(trait, Guard))
    return defences._replace(traits=others + tuple(guard for guard in held if guard.charges))


def capacity(rules: Ruleset, hit_dice: int) -> Derivation:
    each = rules.value(HIT_DICE_PER_CHARGE)
    return derive(
        Step("Any creature can hold", BASE_CAPACITY.anchor, rules.value(BASE_CAPACITY)),
        Step(f"One more for every {each} of its {hit_dice} Hit Dice", HIT_DICE_PER_CHARGE.anchor, hit_dice // each),
    )


def gain(defences: Defences, new: Guard, most: int | None) -> tuple[Defences, int]:
    """The creature with more Guard, and the charges that were lost for want of room. All kinds share one pool."""
    held = guards(defences)
    if new.nul:
        room = 0 if new._replace(charges=1) in held else 1
    else:
        room = new.charges if most is None else max(most - sum(each.charges for each in held if not each.nul), 0)
    kept = min(new.charges, room)
    return with_guards(defences, [*held, new._replace(charges=kept)]), new.charges - kept


def _spending(held: Sequence[Guard], doses: Sequence[Dose]) -> dict[Dose, Guard]:
    """The narrowest Guard for each dose. If an untyped one is needed, its single charge covers the whole hit."""
    chosen = {}
    for dose in doses:
        wanted = [name for name in (dose.type.energy, PHYSICAL.name if dose.type.physical else "") if name]
        guard = next((each for name in (*wanted, "") for each in held if each.against == name), None)
        if guard and not guard.against:
            return dict.fromkeys(doses, guard)
        if guard:
            chosen[dose] = guard
    return chosen


def spend_guard(rules: Ruleset, plan: Plan) -> None:
    held = guards(plan.defences) if plan.defences.traits else []
    if not held:
        return
    arriving = {dose: dose.so_far() for dose in plan.open}

    def spent(totals: Sequence[int]) -> dict[Dose, Guard]:
        """Damage that has come to nothing already spends no charge."""
        return _spending(held, [dose for dose, amount in arriving.items() if amount(totals[dose.at]) > 0])

    def leaves(totals: Sequence[int]) -> Defences:
        used = set(spent(totals).values())
        left = (each._replace(charges=each.charges - (each in used)) for each in held)
        return with_guards(plan.defences, left) if used else plan.defences

    plan.leaves = leaves
    chosen = spent([dose.dice.highest for dose in plan.doses])
    for dose in arriving:
        if guard := chosen.get(dose):
            text = f"{guard.name} cancels it, leaving {counted(guard.charges - 1, 'charge')}"
            plan.settle(dose, text, "pathfinal-guard")
        elif arriving[dose](dose.dice.highest) > 0:
            plan.explain(dose, f"Its Guard is of the wrong type to stop {dose.type}", "pathfinal-typed-guard")
