"""A first walk, past a foe."""

from rulespkg.exercises.laying_out import ORC, YOU
from rulespkg.exercises.puzzle import Reveal
from rulespkg.exercises.walking import AOO, SPEED
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import listed
from rulespkg.pf1.board.board import Board, square_name
from rulespkg.pf1.board.grid import Square
from rulespkg.pf1.board.moving import Route, explain_cost, routes, shortest, threatened_squares
from rulespkg.pf1.turn.distance import speed_of
from widgets.calculators.learn._board_lesson import GUESSED_RIGHT, GuessingBoard
from widgets.calculators.learn._lesson_cast import hero
from widgets.calculators.learn._puzzles import revealed
from widgets.calculators.shared.creatures import CHARACTER_INPUTS
from widgets.framework.answer import Answer, Value, Working, amount, verdict
from widgets.framework.calculator import Calculator, Given

WALKER = YOU.at((0, 1))
BOARD = Board(("...~...", ".......", ".......", ".......", "..##...")).placing(WALKER, ORC.at((3, 2)))
TAPS = GuessingBoard(BOARD, [each for each in BOARD.free_squares(WALKER) if each != WALKER.corner])


def answer(given: Given) -> Answer:
    speed, square = speed_of(given.rules, hero(given)).value, given[TAPS.guess]
    if not square:
        rule = Working("The rule", [Step("Leaving a square that a foe threatens provokes it", AOO)])
        opening = ("You can walk ", amount("speed", speed), " ft. How far to the right can you get without provoking?")
        return Answer(opening, [rule], glance=TAPS.showing())
    within, threatened = routes(BOARD, WALKER, speed), threatened_squares(BOARD, YOU)
    route = within.get(square) or shortest(BOARD, WALKER)[square]
    safe = [end for end, each in within.items() if not each.provokes]
    steps = [*explain_cost(BOARD, WALKER, route).steps]
    if square not in within:
        outcome, why = "Too far.", f"The shortest way there is {route.cost} ft, and you can walk only {speed}."
        route = route._replace(provokes=())
    elif route.provokes:
        left = square_name(route.provokes[0].square)
        outcome, why = "The orc gets a swing at you.", f"It strikes as you leave {left}, a square that it threatens."
    else:
        outcome, why = "Safe.", _unharmed(route, threatened)
    return Answer(
        (verdict("safe", square in safe, outcome, outcome), f" {why}"),
        [Working("See why", [Step(f"Your speed is {speed} ft", SPEED), *steps], f"{route.cost} ft")],
        facts=[Value("feet", route.cost, "")],
        notes=[_marked(square, safe)] if safe else [],
        glance=TAPS.showing(revealed(Reveal(BOARD, steps, route, threatened))),
        tone="good" if square in safe else "bad",
    )


def _unharmed(route: Route, threatened: list[Square]) -> str:
    if route.end in threatened:
        return f"You walk {route.cost} ft and stop next to the orc. Stepping into its reach does not provoke."
    return f"You walk {route.cost} ft, and stay out of the orc’s reach all the way."


def _marked(guess: Square, safe: list[Square]) -> str:
    best = sorted(each for each in safe if each[0] == max(safe)[0])
    if guess in best:
        return f"{GUESSED_RIGHT} No safe square is farther to the right."
    names = listed(map(square_name, best), "or")
    return f"You could get farther: try {names}." if guess in safe else f"The farthest you can safely get is {names}."


CALCULATOR = Calculator(
    "lesson-walk",
    "Try it: a walk",
    "Can I get past the orc without being attacked?",
    (TAPS.guess, *CHARACTER_INPUTS),
    answer,
    {},
    folds_rules=True,
    scene=True,
)
