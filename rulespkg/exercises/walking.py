"""Board puzzles on what a walk costs, and what it provokes."""

from itertools import pairwise

from rulespkg.exercises.laying_out import (
    FLOOR,
    GOBLIN,
    OGRE,
    ORC,
    SKELETON,
    YOU,
    board_topic,
    called,
    described,
    scattered,
    squares_of,
    tap_problem,
    told_apart,
    with_strip,
)
from rulespkg.exercises.problem import Draw, Problem, Slip
from rulespkg.exercises.puzzle import Puzzle, Reveal
from rulespkg.kernel.derivation import Step, derive
from rulespkg.kernel.words import capitalised, listed
from rulespkg.pf1.board.board import DIFFICULT, OPEN, WALL, Board, square_name
from rulespkg.pf1.board.grid import Miniature, Square, distance, feet, threatens
from rulespkg.pf1.board.moving import (
    Route,
    along,
    explain_cost,
    routes,
    step_to,
    steps_open,
    threatened_squares,
    threatening,
)
from rulespkg.pf1.size import SQUARE

SPEED, TERRAIN, AOO, REACH, STEP = "core-speed", "core-terrain", "core-aoo", "core-reach", "core-five-foot-step"
_LONGEST_WALK = 50


def _walk(board: Board, goal: Square) -> Route | None:
    return routes(board, board[YOU.name], _LONGEST_WALK).get(goal)


def _how_far(draw: Draw) -> Problem | None:
    ground = draw.one_of((OPEN, OPEN, WALL, WALL, DIFFICULT))
    board = with_strip(draw, FLOOR, ground, 4 if ground == DIFFICULT else draw.number(2, 3))
    start, goal = (draw.one_of(squares_of(board, OPEN)) for _ in range(2))
    across, down = (abs(one - other) for one, other in zip(start, goal, strict=True))
    if max(across, down) < 3 or (ground == OPEN and min(across, down) < 2):
        return None
    board = board.placing(YOU.at(start))
    route, direct = _walk(board, goal), feet(across, down)
    if not route or (ground != OPEN and route.cost == direct):
        return None
    working = explain_cost(board, YOU.at(start), route)
    return Problem(
        f"{described(board)} How many feet does the cheapest way to the × at {square_name(goal)} cost?",
        working,
        "A square is 5 ft. Diagonals cost 5 ft, then 10, then 5 again, and none may cut a wall’s corner. "
        "A step into difficult ground costs 10 ft, or 15 on a diagonal.",
        told_apart(route.cost, _miscounts(board, route, direct)),
        puzzle=Puzzle(board, Reveal(board, working.steps, route), in_feet=True, marks=[(goal, "×")]),
    )


def _miscounts(board: Board, route: Route, direct: int) -> list[Slip]:
    open_steps = [(one, other) for one, other in pairwise(route.squares) if board.ground(other) == OPEN]
    diagonals = sum(one[0] != other[0] and one[1] != other[1] for one, other in open_steps)
    all_at_five = route.cost - feet(diagonals, diagonals) + feet(diagonals, 0)
    fewest = min(all_at_five, feet(_fewest_steps(board, route.end), 0))
    slips = [Slip(fewest, "You counted every diagonal as 5 ft. Every second one costs 10.", SPEED)]
    if board.walls:
        # A creature blocks its square as a wall does, but its corner can be cut.
        posts = (ORC._replace(corner=each, name=square_name(each), watchful=False) for each in board.walls)
        cutting = _walk(board.with_ground(OPEN, board.walls).placing(*posts), route.end) or route
        slips.append(Slip(cutting.cost, "You cut the wall’s corner. A diagonal cannot brush past a wall.", SPEED))
        slips.append(Slip(direct, "You measured straight through the wall. You have to walk round it.", SPEED))
    elif squares_of(board, DIFFICULT):
        slips.append(Slip(direct, "You took the difficult ground for plain floor. It costs double.", TERRAIN))
    all_at_ten = all_at_five + feet(diagonals, 0)
    return [
        *slips,
        Slip(all_at_ten, "You counted every diagonal as 10 ft. The first costs only 5, and so does the third.", SPEED),
        Slip(route.cost // SQUARE, "You counted squares. Each of them is 5 ft.", SPEED),
    ]


def _fewest_steps(board: Board, goal: Square) -> int:
    """Round any walls and difficult ground."""
    front, steps = {board[YOU.name].corner}, 0
    reached = set(front)
    while goal not in front:
        front = {near for each in front for near in steps_open(board, YOU.at(each))} - reached
        reached |= front
        steps += 1
    return steps


def _stroll(draw: Draw, board: Board) -> Route | None:
    """A short way to some other square, taken without a thought for the foes."""
    you = board[YOU.name]
    goal, squares = draw.one_of(board.free_squares(you)), [you.corner]
    while squares[-1] != goal:
        x, y = (at + (to > at) - (to < at) for at, to in zip(squares[-1], goal, strict=True))
        squares.append((x, y))
    route = along(board, you, tuple(squares))
    clear = all(board.can_stop(you.at(each)) for each in squares)
    return route if clear and len(squares) > 3 else None


def _walking(board: Board, route: Route) -> str:
    *through, last = map(square_name, route.squares[1:])
    return f"{_set_up(board)} You walk through {listed(through)} to {last}."


def _set_up(board: Board) -> str:
    reach = f" The ogre reaches {OGRE.reach} ft." if any(each.name == OGRE.name for each in board.miniatures) else ""
    return described(board) + reach


def _walked(board: Board, route: Route, steps: list[Step]) -> Puzzle:
    reveal = Reveal(board, steps, route, threatened_squares(board, YOU))
    numbered = [(square, str(at)) for at, square in enumerate(route.squares) if at]
    return Puzzle(board, reveal, marks=numbered)


def _where(draw: Draw) -> Problem | None:
    kind = draw.one_of((GOBLIN, ORC, OGRE))
    board = scattered(draw, FLOOR, kind, YOU)
    foe, route = board[kind.name], _stroll(draw, board)
    if not (route and route.provokes) or route.provokes[0].square == route.squares[0]:
        return None
    right = route.provokes[0].square

    def slip_at(square: Square) -> Step:
        ahead = route.squares.index(square) - route.squares.index(right)
        if ahead == -1:
            return Step("That step only enters a threatened square, which is safe. Leaving one provokes.", AOO)
        if ahead < 0:
            return Step(f"{capitalised(called(foe))} cannot reach that square, so you leave it safely.", REACH)
        if missed := _overlooked(foe, right):
            return Step(f"It strikes sooner than that. {missed}", REACH)
        if threatens(foe, YOU.at(square)):
            return Step("It strikes sooner. Leaving a threatened square provokes even if you stay within reach.", AOO)
        return Step("By then you are out of reach. It strikes before you leave a square that it threatens.", AOO)

    steps = [
        Step(f"{square_name(right)} is the first square on your way that {called(foe)} threatens", REACH),
        Step("Stepping into it is safe, and stepping out of it provokes", AOO),
    ]
    puzzle = _walked(board, route, steps)
    return tap_problem(
        f"{_walking(board, route)} Tap the square that you are leaving when you first provoke {called(foe)}.",
        "A foe threatens every square that it can reach. Walking into one is safe.",
        puzzle._replace(right=[right], choices=route.squares, otherwise="That square is not on your way."),
        slip_at,
    )


def _overlooked(foe: Miniature, square: Square) -> str:
    """What makes its threat to this square easy to miss."""
    if distance(foe, YOU.at(square)).value > SQUARE:
        return "It reaches two squares, diagonals included."
    if all(square[0] != x and square[1] != y for x, y in foe.squares):
        return "It also threatens the squares at its corners."
    return ""


def _how_many(draw: Draw) -> Problem | None:
    board = scattered(draw, FLOOR, GOBLIN, ORC, SKELETON, YOU)
    route = _stroll(draw, board)
    if not route:
        return None
    foes, left = board.others(YOU), {each.by: each.square for each in route.provokes}
    threats = [threatening(board, YOU.at(each)) for each in route.squares]

    def told(foe: Miniature) -> Step:
        if foe.name in left:
            return Step(f"You leave {square_name(left[foe.name])}, which {called(foe)} threatens", AOO, 1)
        if foe in threats[-1]:
            return Step(f"You stop next to {called(foe)}, but never leave a square that it threatens", AOO)
        return Step(f"You never come within reach of {called(foe)}", REACH)

    steps = [told(each) for each in foes]
    entered = {foe for each in threats[1:] for foe in each}
    escaped = {foe for before, after in pairwise(threats) for foe in before if foe not in after}
    slips = [
        Slip(len(entered), "You counted stepping into a foe’s reach. Only leaving a threatened square provokes.", AOO),
        Slip(sum(map(len, threats[:-1])), "You counted a foe twice. One walk gives each foe one attack at most.", AOO),
        Slip(len(escaped), "You counted only the foes that you get away from. Moving round one provokes too.", AOO),
    ]
    return Problem(
        f"{_walking(board, route)} How many attacks of opportunity do you provoke?",
        derive(*steps),
        "Each foe threatens the eight squares around it. Take them one at a time: do you leave any of its squares?",
        told_apart(len(left), slips),
        puzzle=_walked(board, route, steps),
    )


def _step_away(draw: Draw) -> Problem | None:
    floor = with_strip(draw, FLOOR, draw.one_of((OPEN, DIFFICULT)), 2)
    board = scattered(draw, floor, ORC, draw.one_of((GOBLIN, OGRE)), YOU)
    you = board[YOU.name]
    if not threatening(board, you):
        return None
    threatened, open_ = threatened_squares(board, YOU), steps_open(board, you)
    right = [each for each in board.squares if each in open_ and each not in threatened]
    if not 0 < len(right) <= 3:
        return None

    def slip_at(square: Square) -> Step:
        if distance(you, you.at(square)).value > SQUARE:
            return Step("That is more than one square, so it is a walk, and walking away provokes.", STEP)
        if square not in open_:
            return Step("A 5-foot step cannot go into difficult ground.", STEP)
        foe = threatening(board, you.at(square))[0]
        text = f"The step is safe, but {called(foe)} can still reach you there. {_overlooked(foe, square)}"
        return Step(text.strip(), REACH)

    def reveal_at(square: Square) -> Reveal:
        steps = [
            Step(f"{square_name(square)} is one square away, and a 5-foot step never provokes", STEP),
            Step("No foe can reach you there", REACH),
        ]
        return Reveal(board, steps, step_to(you, square), threatened)

    choices = [each for each in board.free_squares(you) if each != you.corner]
    return tap_problem(
        f"{_set_up(board)} Tap a square that is out of every foe’s reach, and only a 5-foot step away.",
        "A 5-foot step goes one square in any direction, but not into difficult ground.",
        Puzzle(board, reveal_at(right[0]), right, reveal_at, choices, "Someone is standing there already."),
        slip_at,
    )


TOPICS = (
    board_topic("movement", "Counting a move", SPEED, _how_far),
    board_topic("provoking", "Attacks of opportunity", AOO, _where, _how_many, _step_away),
)
