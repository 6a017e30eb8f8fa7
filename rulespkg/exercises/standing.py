"""Board puzzles on where to stand: to flank, to take cover, or to get a clear shot."""

from functools import partial
from itertools import product

from rulespkg.exercises.laying_out import (
    ALLY,
    ARCHER,
    FLOOR,
    GOBLIN,
    OGRE,
    ORC,
    YOU,
    board_topic,
    called,
    described,
    scattered,
    tap_problem,
    with_strip,
)
from rulespkg.exercises.problem import Draw, Problem
from rulespkg.exercises.puzzle import Puzzle, Reveal
from rulespkg.kernel.derivation import Step
from rulespkg.pf1.board.board import WALL, Board, square_name
from rulespkg.pf1.board.cover import cover
from rulespkg.pf1.board.grid import Miniature, Square, distance, flanking, threatens
from rulespkg.pf1.board.lines import corners_of, enters, walled_off
from rulespkg.pf1.board.moving import routes
from rulespkg.pf1.size import SQUARE

FLANKING, COVER, REACH = "core-flanking", "core-cover", "core-reach"
_SHORT_WALK = 10
_NOT_SHADED = f"That is not one of the shaded squares, which are those that a walk of {_SHORT_WALK} ft takes you to."


def flank_slip(board: Board, foe: Miniature, square: Square) -> Step | None:
    """Why you would not flank from there, if you would not."""
    you, ally = board[YOU.name].at(square), board[ALLY.name]
    if flanking(you, ally, foe)[0]:
        return None
    if not threatens(you, foe):
        if distance(you, foe).value <= SQUARE:
            return Step("That is too close. A longspear cannot strike a foe that is next to you.", REACH)
        return Step(f"You could not reach {called(foe)} from there, and both of you must threaten it.", FLANKING)
    if distance(you, ally).value <= SQUARE:
        return Step(f"That is beside your ally. You need to be opposite, with {called(foe)} between you.", FLANKING)
    return Step(
        f"That is not quite opposite. The line to your ally must cross {called(foe)} from one side to the other.",
        FLANKING,
    )


def flank_reveal(board: Board, foe: Miniature, square: Square) -> Reveal:
    steps = [
        Step(f"From {square_name(square)} you threaten {called(foe)}, and so does your ally", REACH),
        Step("The line between the two of you goes in at one side or corner, and out at the opposite one", FLANKING),
    ]
    return Reveal(board.placing(board[YOU.name].at(square)), steps, flank=(YOU.name, ALLY.name))


def _flank(draw: Draw) -> Problem | None:
    kind, has_spear = draw.one_of((GOBLIN, ORC, OGRE, OGRE)), draw.number(1, 4) == 1
    # Tables differ on whether a longspear can strike the far half of a big foe that is next to you.
    you = YOU._replace(reach_weapon=has_spear and kind.width == 1)
    board = scattered(draw, FLOOR, kind, ALLY, you)
    foe, ally = board[kind.name], board[ALLY.name]
    choices = board.free_squares(you)
    right = [each for each in choices if flanking(you.at(each), ally, foe)[0]]
    if not right or board[YOU.name].corner in right:
        return None
    spear = " Your longspear strikes two squares away, but no nearer." if you.reach_weapon else ""
    reveal_at = partial(flank_reveal, board, foe)
    return tap_problem(
        f"{described(board)}{spear} Tap a square from which you would flank {called(foe)}.",
        "Go from your ally straight through the foe, and out at the far side. You must be able to strike from there.",
        Puzzle(board, reveal_at(right[0]), right, reveal_at, choices, "Someone is standing there already."),
        partial(flank_slip, board, foe),
    )


def shot_reveal(board: Board, shooter: Miniature, target: Miniature) -> Reveal:
    board = board.placing(shooter, target)
    shot, whose = cover(board, shooter, target, ranged=True), "you have" if target.party else f"{called(target)} has"
    outcome = Step(f"So {whose} {shot.grade or 'no cover'}", COVER)
    return Reveal(board, [shot.why, outcome], lines=shot.lines)


def hiding_slip(board: Board, archer: Miniature, square: Square) -> Step | None:
    """Why you would have no cover there, if you would have none."""
    if cover(board, archer, YOU.at(square), ranged=True).grade:
        return None
    if _some_line_blocked(board, archer, square):
        text = "The wall hides you from some of the archer’s corners, but it picks its best one, and that is clear."
        return Step(text, COVER)
    if any(distance(YOU.at(square), YOU.at(each)).value <= SQUARE for each in board.walls):
        return Step("Standing next to a wall is not enough. It has to come between you and the archer.", COVER)
    return Step("Nothing comes between the archer and that square.", COVER)


def _middles_blocked(board: Board, one: Square, other: Square) -> bool:
    """On a grid of twice the size, a square's middle is a corner."""
    start, end = ((2 * x + 1, 2 * y + 1) for x, y in (one, other))
    return any(enters(start, end, (2 * x, 2 * y), 2) for x, y in board.walls)


def _some_line_blocked(board: Board, archer: Miniature, square: Square) -> bool:
    lines = product(corners_of(archer.squares), corners_of([square]))
    return any(walled_off(board, *each) for each in lines)


def _short_walks(board: Board) -> list[Square]:
    near = routes(board, board[YOU.name], _SHORT_WALK)
    return [each for each in board.squares if each in near]


def _hide(draw: Draw) -> Problem | None:
    board = scattered(draw, with_strip(draw, FLOOR, WALL, draw.number(1, 3)), ARCHER, YOU)
    you, archer = board[YOU.name], board[ARCHER.name]
    if distance(you, archer).value <= 2 * _SHORT_WALK or cover(board, archer, you, ranged=True).grade:
        return None
    choices = _short_walks(board)
    right = [each for each in choices if cover(board, archer, you.at(each), ranged=True).grade]
    if not 0 < 3 * len(right) <= len(choices):
        return None

    def reveal_at(square: Square) -> Reveal:
        return shot_reveal(board, archer, you.at(square))

    return tap_problem(
        f"{described(board)} Tap a square within a {_SHORT_WALK}-ft walk where you would have cover from the archer.",
        "The archer picks one corner of its square, and draws a line to each corner of yours. "
        "You have cover if, whichever it picks, a line goes through the wall.",
        Puzzle(board, reveal_at(right[0]), right, reveal_at, choices, _NOT_SHADED, shaded=choices),
        partial(hiding_slip, board, archer),
    )


def _clear_shot(draw: Draw) -> Problem | None:
    board = scattered(draw, with_strip(draw, FLOOR, WALL, draw.number(1, 2)), ORC, ALLY, YOU)
    you, orc = board[YOU.name], board[ORC.name]

    def grade(square: Square) -> str:
        return cover(board, you.at(square), orc, ranged=True).grade

    if distance(you, orc).value <= 2 * _SHORT_WALK or not grade(you.corner):
        return None
    choices = _short_walks(board)
    right = [each for each in choices if not grade(each)]
    if not 0 < 3 * len(right) <= len(choices):
        return None

    def slip_at(square: Square) -> Step:
        if grade(square) == "soft cover":
            return Step("Your ally is in the way. A creature gives cover too, even a friend.", COVER)
        if _middles_blocked(board, square, orc.corner):
            return Step("The wall is still in the way from there.", COVER)
        return Step("You can see the middle of its square, but a clear shot needs all four of its corners.", COVER)

    def reveal_at(square: Square) -> Reveal:
        return shot_reveal(board, you.at(square), orc)

    return tap_problem(
        f"{described(board)} Tap a square within a {_SHORT_WALK}-ft walk from which the orc has no cover against "
        "your bow.",
        "Pick one corner of your square, and draw a line to each corner of the orc’s. "
        "None may go through a wall or a creature, though it may run along an edge.",
        Puzzle(board, reveal_at(right[0]), right, reveal_at, choices, _NOT_SHADED, shaded=choices),
        slip_at,
    )


TOPICS = (
    board_topic("flanking", "Flanking", FLANKING, _flank),
    board_topic("cover", "Cover", COVER, _hide, _clear_shot),
)
