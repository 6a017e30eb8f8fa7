"""Straight lines between the grid's corners. A corner has the numbers of the square below it and to its right."""

from collections.abc import Iterable
from math import gcd

from rulespkg.pf1.board.board import WALL, Board
from rulespkg.pf1.board.grid import Square

Corner = tuple[int, int]


def corners_of(squares: Iterable[Square]) -> list[Corner]:
    return sorted({corner for x, y in squares for corner in ((x, y), (x, y + 1), (x + 1, y), (x + 1, y + 1))})


def enters(start: Corner, end: Corner, square: Square, width: int = 1) -> bool:
    """Whether it gets inside a space of that width. To graze an edge or a corner is not enough."""
    (x, y), (left, top) = start, square
    across, down = end[0] - x, end[1] - y
    if not (_passes(x, end[0], left, width) and _passes(y, end[1], top, width)):
        return False
    # Measured across the line, the space's middle must lie less than half the space's breadth away.
    aside = across * (2 * (top - y) + width) - down * (2 * (left - x) + width)
    return abs(aside) < width * (abs(across) + abs(down))


def _passes(one: int, other: int, edge: int, width: int) -> bool:
    """Whether anything from one number to the other lies strictly between two edges."""
    return (one > edge or other > edge) and (one < edge + width or other < edge + width)


def walled_off(board: Board, start: Corner, end: Corner) -> bool:
    (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    near = [(x, y) for x, y in board.walls if left - 1 <= x <= right and top - 1 <= y <= bottom]
    return bool(near) and (any(enters(start, end, each) for each in near) or _in_a_seam(board, start, end))


def _in_a_seam(board: Board, start: Corner, end: Corner) -> bool:
    """Between two walls that touch, along an edge or at a corner."""
    steps = gcd(end[0] - start[0], end[1] - start[1])
    if not steps:
        return False
    across, down = (end[0] - start[0]) // steps, (end[1] - start[1]) // steps
    for step in range(steps):
        x, y = start[0] + across * step, start[1] + down * step
        pairs = [((x - 1, y - 1), (x, y)), ((x, y - 1), (x - 1, y))] if step else []
        if not across:
            pairs.append(((x - 1, min(y, y + down)), (x, min(y, y + down))))
        if not down:
            pairs.append(((min(x, x + across), y - 1), (min(x, x + across), y)))
        if any(board.ground(one) == board.ground(other) == WALL and board.walls & {one, other} for one, other in pairs):
            return True
    return False
