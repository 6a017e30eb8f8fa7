"""What comes out of the check of a turn."""

from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.words import capitalised
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.turn.actions import Action


class Price(NamedTuple):
    amount: int
    words: str  # "a standard action", "2 actions"
    anchor: str


class Spent(NamedTuple):
    action: Action
    price: Price
    swings: tuple[Swing, ...] = ()  # ready for `attack_roll`


class Turn(NamedTuple):
    spent: tuple[Spent, ...]
    allowance: Price
    faults: tuple[Step, ...]  # why it is illegal, each as a sentence
    remarks: tuple[Step, ...] = ()

    @property
    def working(self) -> Derivation:
        return Derivation(
            tuple(
                Step(f"{title(action)}: {price.words}", price.anchor, price.amount) for action, price, _ in self.spent
            )
        )

    @property
    def cost(self) -> int:
        return self.working.value

    @property
    def legal(self) -> bool:
        return not self.faults

    @property
    def swings(self) -> list[Swing]:
        return [swing for each in self.spent for swing in each.swings]


def title(action: Action) -> str:
    """ "Move 20 ft"."""
    return capitalised(action.name) + ("" if action.feet is None else f" {action.feet} ft")
