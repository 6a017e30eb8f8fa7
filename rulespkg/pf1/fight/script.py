"""The player's side of a fight: their choices in order, and where the dice come from."""

from collections import deque
from collections.abc import Iterable
from typing import Literal

from rulespkg.kernel.dice import Dice
from rulespkg.pf1.fight.events import Wanted
from rulespkg.pf1.turn.actions import Action

Word = Literal["end turn", "next", "switch target", "roll"]
Choice = Action | Word | int  # a number is what the player's own dice showed, before any bonus
Prompt = Literal["act", "next"] | Wanted


class Waiting(Exception):
    """The script has run out, or its next choice is no answer to the prompt."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Script:
    """The same seed and choices always give the same fight, so taking a choice back never rolls a die again."""

    def __init__(self, choices: Iterable[Choice], seed: int, own_dice: bool = False) -> None:
        from random import Random

        self.left = deque(choices)
        self.own_dice = own_dice
        self._chance = Random(seed)

    def seeded(self, dice: Dice) -> int:
        # Only `random()` is promised to give the same numbers in every version of Python.
        return dice.total([1 + int(self._chance.random() * sides) for sides in dice.sides])

    def choose(self, prompt: Prompt) -> Choice:
        if not self.left or not answers(self.left[0], prompt):
            raise Waiting(prompt)
        return self.left.popleft()

    def own_roll(self, wanted: Wanted) -> int:
        """The total of a roll of the hero's, with its bonus."""
        shown = self.choose(wanted) if self.own_dice else "roll"
        return shown + wanted.dice.flat if isinstance(shown, int) else self.seeded(wanted.dice)


def faces_of(dice: Dice) -> range:
    """What the dice alone can add up to."""
    return range(dice.lowest - dice.flat, dice.highest - dice.flat + 1)


def answers(choice: Choice, prompt: Prompt) -> bool:
    if isinstance(prompt, Wanted):
        return choice in faces_of(prompt.dice) if isinstance(choice, int) else choice == "roll"
    if prompt == "next":
        return choice == "next"
    return isinstance(choice, Action) or choice in ("end turn", "switch target")
