"""One kind of hit on one target, compiled to plain functions of what the dice show.

The stages of `procedure` write a plan. After that it is only read: by `outcome`, for one roll and its working, and by
`chances`, for exact odds. Both run the same functions, so the two cannot disagree.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.types import DamageType

Apply = Callable[[int], int]


class Dose:
    """All of a hit's damage of one type. Defences meet each dose separately."""

    def __init__(self, at: int, type: DamageType, nonlethal: bool) -> None:
        self.at = at  # its place among the plan's doses
        self.type = type
        self.nonlethal = nonlethal
        self.parts: list[Part] = []
        self.ordinary = Dice()  # what it would roll on an ordinary hit
        self.extra = Dice()  # what a critical adds
        self.extra_apart = False  # some rule needs the two rolled separately
        self.has_minimum = False
        self.functions: list[Apply] = []
        self.settled = False  # stopped or absorbed: no later stage has a say
        self.scaled = False
        self.reduced = False

    @property
    def name(self) -> str:
        return f"nonlethal {self.type}" if self.nonlethal else str(self.type)

    @property
    def dice(self) -> Dice:
        return self.ordinary.plus(self.extra) if self.extra.pools or self.extra.flat else self.ordinary

    def so_far(self) -> Apply:
        """From its rolled total to its amount at this point, as far as the changes to it alone go."""
        functions = tuple(self.functions)
        if len(functions) == 1:
            return functions[0]

        def in_turn(amount: int) -> int:
            for function in functions:
                amount = function(amount)
            return amount

        return in_turn


class Change(NamedTuple):
    """What a rule does to one dose. With no function it only explains."""

    dose: Dose
    text: str
    rule: str
    apply: Apply | None
    quiet: bool = False  # left out of the working when it changes nothing
    ordinarily: Apply | None = None  # what it would do but for the critical, where that differs


class Shift(NamedTuple):
    """A dose's new amount, and why."""

    dose: Dose
    amount: int
    text: str
    rule: str


class Joint(NamedTuple):
    """What a rule does when it must see several rolls at once, as DR shared between two doses does.

    `apply` is given every dose's amount so far, and what each rolled without a critical's extra.
    """

    doses: tuple[Dose, ...]
    apply: Callable[[Sequence[int], Sequence[int]], Sequence[Shift]]
    only_on_a_critical: bool = False


def amounts_after(changes: Sequence[Change | Joint], rolled: Sequence[int], ordinary: Sequence[int]) -> list[int]:
    """What these changes leave of each dose."""
    amounts = list(rolled)
    for change in changes:
        if isinstance(change, Joint):
            for shift in change.apply(amounts, ordinary):
                amounts[shift.dose.at] = shift.amount
        elif change.apply:
            amounts[change.dose.at] = change.apply(amounts[change.dose.at])
    return amounts


class Roll(NamedTuple):
    name: str
    dice: Dice
    dose: Dose
    extra: bool = False  # a critical's extra, rolled apart


class Plan:
    def __init__(self, hit: Hit, defences: Defences) -> None:
        self.hit = hit
        self.defences = defences
        self.parts = hit.parts  # stages before "doses" may rewrite them
        self.critical = hit.critical  # 1 if the target is immune
        self.doses: list[Dose] = []
        self.changes: list[Change | Joint] = []
        self.opening: list[Step] = []  # about the hit as a whole
        self.notes: list[str] = []  # what the table must still do, such as roll a save
        # The target's defences afterwards, given each dose's rolled total: a hit may use something up.
        self.leaves: Callable[[Sequence[int]], Defences] | None = None

    @property
    def multiplier(self) -> int:
        """Multipliers add up: ×2 and ×3 make ×4."""
        return self.hit.times + self.critical - 1

    @property
    def open(self) -> list[Dose]:
        return [dose for dose in self.doses if not dose.settled]

    @property
    def rolls(self) -> list[Roll]:
        """What to roll, in the order in which `outcome.resolve` takes the totals."""
        rolls = []
        for dose in self.doses:
            rolls.append(Roll(dose.name, dose.ordinary if dose.extra_apart else dose.dice, dose))
            if dose.extra_apart:
                rolls.append(Roll(f"extra {dose.name} for the critical", dose.extra, dose, extra=True))
        return rolls

    @property
    def after(self) -> Defences:
        """The target's defences once the hit is over. See `after_is_certain`."""
        return self.leaves([dose.dice.highest for dose in self.doses]) if self.leaves else self.defences

    @property
    def after_is_certain(self) -> bool:
        """False only if a low roll, by dealing nothing at all, would spare what a higher one uses up."""
        return not self.leaves or self.leaves([dose.dice.lowest for dose in self.doses]) == self.after

    def change(
        self, dose: Dose, text: str, rule: str, apply: Apply, *, quiet: bool = False, ordinarily: Apply | None = None
    ) -> None:
        dose.functions.append(apply)
        self.changes.append(Change(dose, text, rule, apply, quiet, ordinarily))

    def but_for_the_critical(self) -> list[Change | Joint]:
        """The changes so far, as an ordinary hit would meet them."""
        return [
            each._replace(apply=each.ordinarily) if isinstance(each, Change) and each.ordinarily else each
            for each in self.changes
            if isinstance(each, Change) or not each.only_on_a_critical
        ]

    def explain(self, dose: Dose, text: str, rule: str) -> None:
        self.changes.append(Change(dose, text, rule, None))

    def settle(self, dose: Dose, text: str, rule: str, apply: Apply = lambda _: 0) -> None:
        """The last word on a dose: by default it deals nothing. A negative amount is healing."""
        self.change(dose, text, rule, apply)
        dose.settled = True
