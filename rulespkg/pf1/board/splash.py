"""Where a splash weapon lands."""

from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import counted
from rulespkg.pf1.attack.bonus import range_increments
from rulespkg.pf1.board.grid import Square

# The faces of the d8, clockwise from the thrower, who stands at the bottom of the map.
DIRECTIONS = {
    1: ((0, 1), "back toward the thrower"),
    2: ((-1, 1), "back and to the thrower's left"),
    3: ((-1, 0), "to the thrower's left"),
    4: ((-1, -1), "beyond and to the thrower's left"),
    5: ((0, -1), "beyond the target"),
    6: ((1, -1), "beyond and to the thrower's right"),
    7: ((1, 0), "to the thrower's right"),
    8: ((1, 1), "back and to the thrower's right"),
}


class Scatter(NamedTuple):
    lands: Square  # counted from the target's square
    squares: int
    direction: str
    steps: tuple[Step, ...]


def scatter(distance: int, increment: int, face: int) -> Scatter:
    """A miss, with the d8 showing `face`."""
    (across, down), direction = DIRECTIONS[face]
    squares = range_increments(distance, increment)
    steps = (
        Step(f"{face} on the d8 is {direction}", "core-splash"),
        Step(
            f"{distance} ft spans {counted(squares, 'range increment')}, and it strays a square for each", "core-splash"
        ),
    )
    return Scatter((across * squares, down * squares), squares, direction, steps)


def splashed(lands: Square, square: Square) -> bool:
    return max(abs(lands[0] - square[0]), abs(lands[1] - square[1])) <= 1
