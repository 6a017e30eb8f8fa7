"""Cover, found by lines from the attacker's corners."""

from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import counted
from rulespkg.pf1.board.board import Board
from rulespkg.pf1.board.grid import Miniature, Square, distance
from rulespkg.pf1.board.lines import Corner, corners_of, enters, walled_off
from rulespkg.pf1.size import SQUARE

Grade = Literal["", "soft cover", "cover", "total cover"]  # the middle two are the names of effects
_GRADES: tuple[Grade, ...] = ("", "soft cover", "cover", "total cover")


class SightLine(NamedTuple):
    start: Corner
    end: Corner
    blocked_by: Literal["", "creature", "wall"]


class Cover(NamedTuple):
    grade: Grade
    lines: tuple[SightLine, ...]  # those that settle it
    why: Step


def cover(board: Board, attacker: Miniature, target: Miniature, *, ranged: bool) -> Cover:
    """A blow at a foe that is not adjacent is judged as a shot is."""
    if not ranged and distance(attacker, target).value <= SQUARE:
        return _hand_to_hand(board, attacker, target)
    screens = [(each.corner, each.width) for each in board.others(attacker, target) if not each.helpless]

    @cache  # a big target's squares share corners
    def drawn(start: Corner, end: Corner) -> SightLine:
        if walled_off(board, start, end):
            return SightLine(start, end, "wall")
        screened = any(enters(start, end, *each) for each in screens)
        return SightLine(start, end, "creature" if screened else "")

    fans = []
    for start, square in sorted(product(corners_of(attacker.squares), target.squares), key=_length):
        fans.append(tuple(drawn(start, end) for end in corners_of([square])))
        if not _blocked(fans[-1]):
            break
    best = min(fans, key=lambda fan: (_GRADES.index(_grade(fan)), _blocked(fan)))
    grade = _grade(best)
    blocked = f"Even from the attacker’s best corner, {counted(_blocked(best), 'line')} of the four"
    text = {
        "": "From one of the attacker’s corners, all four lines to the target’s corners are clear",
        "soft cover": f"{blocked} must pass through another creature",
        "cover": f"{blocked} cannot get through, and a wall is in the way",
        "total cover": "Every line from every corner meets a wall",
    }[grade]
    return Cover(grade, best, Step(text, "core-cover"))


def _hand_to_hand(board: Board, attacker: Miniature, target: Miniature) -> Cover:
    """Any line between the two squares counts. A big creature picks the squares."""

    def crossing(one: Square, other: Square) -> tuple[SightLine, ...]:
        lines = product(corners_of([one]), corners_of([other]))
        return tuple(SightLine(*line, "wall") for line in lines if any(enters(*line, each) for each in board.walls))

    pairs = product(attacker.squares, target.squares)
    near = [(one, other) for one, other in pairs if max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= 1]
    lines = min((crossing(*pair) for pair in near), key=len)
    text = "A line between the two squares crosses a wall" if lines else "No wall comes between the two squares"
    return Cover("cover" if lines else "", lines, Step(text, "core-cover"))


def _grade(fan: tuple[SightLine, ...]) -> Grade:
    causes = {each.blocked_by for each in fan}
    if "wall" in causes:
        return "total cover" if causes == {"wall"} else "cover"
    return "soft cover" if "creature" in causes else ""


def _blocked(fan: tuple[SightLine, ...]) -> int:
    return sum(bool(each.blocked_by) for each in fan)


def _length(fan: tuple[Corner, Square]) -> int:
    """Puts the fans in order of length, which is from the corner to the square's middle."""
    (x, y), (left, top) = fan
    return (2 * (left - x) + 1) ** 2 + (2 * (top - y) + 1) ** 2
