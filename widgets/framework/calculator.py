"""A calculator: its inputs and one pure function."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from rulespkg.games import PATHFINDER
from rulespkg.kernel.ruleset import Ruleset
from widgets.framework.answer import Answer
from widgets.framework.edition import EditionLike
from widgets.framework.inputs import Input, T


class Given:
    """The inputs once read: `given[BAB]` is a number, `given.rules` the rules in force, `given.edition` the book's."""

    def __init__(
        self, edition: EditionLike, rules: Ruleset, values: Mapping[str, Any], typed: Mapping[str, str]
    ) -> None:
        self.edition = edition
        self.rules = rules
        self.typed = typed
        self._values = values

    def __getitem__(self, field: Input[T]) -> T:
        value: T = self._values[field.name]
        return value


class Calculator(NamedTuple):
    id: str
    title: str
    summary: str  # the question that it answers, in one sentence
    inputs: Sequence[Input[Any]]
    answer: Callable[[Given], Answer]
    example: Mapping[str, str]  # inputs worth looking at, for a chapter that presets none
    rules: str = PATHFINDER  # the game, or the layers, that it runs under when none are named
    needs: tuple[str, ...] = ()  # layers that it has no meaning without; they are always on
    house_rule: str = ""  # the rule of those layers that it is about; at a table that leaves it out, it says only that
    rulings: tuple[str, ...] = ()  # ids of the switches shown beside it, when their layer is on
    remember: tuple[str, ...] = ()  # inputs that the site keeps between visits, such as a tracker's log
    shared: bool = False  # what it remembers is one record for the whole book, not one for each place
    opening: str = ""  # the button that the site presses for a reader who arrives
    folds_rules: bool = False  # the choice of rules folds away with the rulings, out of a beginner's sight
    prints: bool = False  # printing its page gives its figures alone, a sheet each
    scene: bool = False  # a press brings all of the answer above the buttons into view, even if that moves them
