"""What goes into the check of a turn, and what comes out."""

from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.words import capitalised
from rulespkg.pf1.turn.actions import Action


class Blow(NamedTuple):
    """One attack roll, with whatever sets it below the creature's best bonus."""

    name: str = "Attack"
    modifiers: tuple[Step, ...] = ()


class Actor(NamedTuple):
    """Whose turn it is. Nothing left at its default restricts the turn, except a speed of 30 feet."""

    class_name: str = ""
    speed: int = 30
    bab: int | None = None
    full_attack: tuple[Blow, ...] = (Blow(),)
    restricted: bool = False  # staggered, or in a surprise round
    swift_spent: bool = False  # on an immediate action since its last turn
    actions: int | None = None  # the GM's figure for a hasted or slowed turn, under rules that count actions


class Price(NamedTuple):
    amount: int
    words: str  # "a standard action", "2 actions"
    anchor: str


class Spent(NamedTuple):
    action: Action
    price: Price
    blows: tuple[Blow, ...] = ()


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
    def blows(self) -> list[Blow]:
        return [blow for each in self.spent for blow in each.blows]


def title(action: Action) -> str:
    """ "Move 20 ft"."""
    return capitalised(action.name) + ("" if action.feet is None else f" {action.feet} ft")
