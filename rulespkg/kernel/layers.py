"""What a game lets house rules change, and how a layer of house rules says what it changes.

A game declares its open points: a `Parameter` (a number), a `Ruling` (a question), a `Slot` (a list that others
add to) and a `rule` (a function that others may replace). A `Layer` is a set of `HouseRule`s that act on them.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Concatenate, Generic, Literal, ParamSpec, TypeVar

from rulespkg.kernel.words import pick, whole_number

if TYPE_CHECKING:
    from rulespkg.kernel.ruleset import Ruleset

T = TypeVar("T")
N = TypeVar("N", bound=int | Fraction)
P = ParamSpec("P")


@dataclass(frozen=True)
class Amendment:
    """One thing that a house rule does. `Parameter.set`, `Slot.add` and `Rule.replace` make them."""

    verb: Literal["sets", "adds to", "replaces"]
    target: str
    value: Any


@dataclass(frozen=True)
class Parameter(Generic[N]):
    """A number of the game that a table may change. Read it with `rules.value`."""

    id: str  # "power-attack.damage-per-step"
    label: str
    default: N
    low: N
    high: N
    anchor: str

    def set(self, value: N) -> Amendment:
        return Amendment("sets", self.id, value)


@dataclass(frozen=True)
class Ruling:
    """A question that a source leaves open. Read the answer with `rules.ruling`."""

    id: str  # "damage-order"
    question: str
    options: Mapping[str, str]  # each answer's name, and its words; empty if the answer is a number
    default: str
    reason: str
    anchor: str
    numbers: range = range(0)
    needs: str = ""  # the house rule without which the question does not arise

    def read(self, typed: str) -> str:
        if self.numbers:
            return str(whole_number(typed, self.numbers[0], self.numbers[-1]))
        return pick(typed, "ruling", {name: name for name in self.options})


@dataclass(frozen=True)
class Slot(Generic[T]):
    """A list that layers add to: maneuvers, conditions, damage stages. Read it with `rules.all`."""

    id: str
    base: tuple[T, ...] = ()

    def add(self, entry: T) -> Amendment:
        return Amendment("adds to", self.id, entry)


@dataclass(frozen=True)
class Stage(Generic[T]):
    """A named step of a procedure, placed by its neighbours' names. Read a slot of them with `rules.stages`."""

    name: str
    run: T
    after: tuple[str, ...] = ()
    before: tuple[str, ...] = ()


class Rule(Generic[P, T]):
    """A function of a ruleset that a layer may replace. `as_written` is the base game's version."""

    def __init__(self, id: str, as_written: "Callable[Concatenate[Ruleset, P], T]") -> None:
        self.id = id
        self.as_written = as_written
        self.__doc__ = as_written.__doc__

    def __call__(self, rules: "Ruleset", /, *args: P.args, **kwargs: P.kwargs) -> T:
        in_force: Callable[Concatenate[Ruleset, P], T] = rules.changed.get(self.id, self.as_written)
        return in_force(rules, *args, **kwargs)

    def replace(self, replacement: "Callable[Concatenate[Ruleset, P], T]") -> Amendment:
        return Amendment("replaces", self.id, replacement)


def rule(id: str) -> "Callable[[Callable[Concatenate[Ruleset, P], T]], Rule[P, T]]":
    """Name a function so that a layer can replace it."""
    return lambda as_written: Rule(id, as_written)


@dataclass(frozen=True)
class HouseRule:
    """One change to a game. With no effects it is text alone."""

    id: str
    name: str
    text: str
    anchor: str  # where the book states it
    changes: tuple[str, ...] = ()  # anchors of the sections that it changes
    effects: tuple[Amendment, ...] = ()
    overrides: tuple[str, ...] = ()  # ids of the house rules that give way where both touch one thing
    needs: tuple[str, ...] = ()  # ids of the house rules without which it is left out too


@dataclass(frozen=True)
class Layer:
    """A set of house rules over a game. A game itself is a layer with no house rules."""

    id: str
    title: str
    house_rules: tuple[HouseRule, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    joins: tuple[str, ...] = ()  # if it only settles where other layers meet: their ids
