"""Real rolls, for buttons."""

from typing import Any

from rulespkg.kernel.dice import Dice
from widgets.framework.answer import Button
from widgets.framework.inputs import Input


def thrown(dice: Dice) -> int:
    from random import randint

    return dice.total([randint(1, sides) for sides in dice.sides])


def roll_button(label: str, field: Input[Any], dice: Dice) -> Button:
    return Button("roll", label, lambda: {field.name: str(thrown(dice))})
