"""One roll of a planned hit, with its working."""

from collections.abc import Sequence
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.words import counted, printed
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.plan import Dose, Joint, Plan, Roll


class Outcome(NamedTuple):
    taken: int  # nonlethal damage included
    healed: int
    nonlethal: int
    opening: tuple[Step, ...]
    doses: tuple[tuple[str, Derivation], ...]  # each dose's name, and the damage that it deals
    after: Defences
    notes: tuple[str, ...]

    @property
    def derivation(self) -> Derivation:
        """All of the working in one run. Its value is `taken`."""
        return Derivation(self.opening + tuple(step for _, working in self.doses for step in working.steps))


def by_dose(plan: Plan, rolls: Sequence[Roll], totals: Sequence[int]) -> tuple[list[int], list[int]]:
    """What each dose rolled in all, and without a critical's extra if that was rolled apart."""
    whole, ordinary = [0] * len(plan.doses), [0] * len(plan.doses)
    for roll, total in zip(rolls, totals, strict=True):
        whole[roll.dose.at] += total
        if not roll.extra:
            ordinary[roll.dose.at] = total
    return whole, ordinary


def is_nonlethal(dose: Dose, rolled: int) -> bool:
    return dose.nonlethal or (dose.has_minimum and rolled < 1)


def middling(plan: Plan) -> list[int]:
    """Each roll's average, rounded down: its only total, if it has no dice."""
    return [int(roll.dice.mean // 1) for roll in plan.rolls]


def resolve(plan: Plan, totals: Sequence[int] | None = None) -> Outcome:
    """The hit when each of `plan.rolls` comes to its total, modifiers included. Omitted, they are middling."""
    totals = middling(plan) if totals is None else totals
    _check(plan.rolls, totals)
    rolled, ordinary = by_dose(plan, plan.rolls, totals)
    amounts = list(rolled)
    working = [_rolled(plan, dose, rolled[dose.at]) for dose in plan.doses]

    def record(dose: Dose, amount: int, text: str, rule: str) -> None:
        amounts[dose.at] = amount
        working[dose.at] = working[dose.at].becomes(max(amount, 0), text, rule)

    for change in plan.changes:
        if isinstance(change, Joint):
            for shift in change.apply(amounts, ordinary):
                record(*shift)
        elif not change.apply:
            working[change.dose.at] = working[change.dose.at].then(Step(change.text, change.rule))
        else:
            amount = change.apply(amounts[change.dose.at])
            if not change.quiet or amount != amounts[change.dose.at]:
                record(change.dose, amount, change.text, change.rule)
    return Outcome(
        sum(each.value for each in working),
        -sum(amount for amount in amounts if amount < 0),
        sum(working[dose.at].value for dose in plan.doses if is_nonlethal(dose, rolled[dose.at])),
        tuple(plan.opening),
        tuple((dose.name, working[dose.at]) for dose in plan.doses),
        plan.leaves(rolled) if plan.leaves else plan.defences,
        tuple(dict.fromkeys(plan.notes)),
    )


def _check(rolls: Sequence[Roll], totals: Sequence[int]) -> None:
    if len(totals) != len(rolls):
        wanted = "; ".join(f"{roll.dice} {roll.name}" for roll in rolls)
        raise ValueError(f"This hit needs {counted(len(rolls), 'total')} ({wanted}), not {len(totals)}.")
    for (name, dice, *_), total in zip(rolls, totals, strict=True):
        if not dice.lowest <= total <= dice.highest:
            span = f"{printed(dice.lowest)} to {printed(dice.highest)}"
            raise ValueError(f"{dice} {name} comes to {span}, not {printed(total)}.")


def _rolled(plan: Plan, dose: Dose, total: int) -> Derivation:
    """The opening steps: the roll, then each labelled bonus that is part of it."""
    multiplier = plan.multiplier
    multiplied = f", ×{multiplier}" if multiplier > 1 else ""
    bonuses = [
        Step(part.label + multiplied, part.rule, part.dice.flat * multiplier)
        if part.multiplies
        else Step(part.label, part.rule, part.dice.flat)
        for part in dose.parts
        if part.label and not part.dice.pools
    ]
    added = sum(step.amount or 0 for step in bonuses)
    dice = dose.dice.plus(-added)
    text = f"Rolled {dice} {dose.name}" if dice.pools else f"Damage dealt: {dose.name}"
    if multiplier == 1:
        return Derivation((Step(text, "core-damage", total - added), *bonuses))
    if not any(part.multiplies for part in dose.parts):
        text += ", not multiplied"
    else:
        text += f", with the critical's ×{multiplier}" if plan.critical > 1 else f", with its ×{multiplier}"
    return Derivation((Step(text, "core-multiplying-damage", total - added), *bonuses))
