"""Getting away from a foe, with a 5-foot step."""

from rulespkg.exercises.laying_out import ORC, YOU
from rulespkg.exercises.puzzle import Reveal
from rulespkg.exercises.walking import AOO, STEP
from rulespkg.kernel.derivation import Step
from rulespkg.pf1.board.board import DIFFICULT, Board, square_name
from rulespkg.pf1.board.moving import shortest, step_to, steps_open, threatened_squares
from widgets.calculators.learn._board_lesson import GUESSED_RIGHT, TRY_AGAIN, GuessingBoard, step_price
from widgets.calculators.learn._puzzles import revealed
from widgets.framework.answer import Answer, Working, verdict
from widgets.framework.calculator import Calculator, Given

CORNERED = YOU.at((2, 1))
BOARD = Board((".~...", ".~...", ".....", ".....")).placing(CORNERED, ORC.at((3, 1)))
TAPS = GuessingBoard(BOARD, [each for each in BOARD.free_squares(CORNERED) if each != CORNERED.corner])
_RULE = (
    Step("Leaving a square that a foe threatens provokes it", AOO),
    Step("A 5-foot step never provokes, but it cannot go into difficult ground", STEP),
)


def answer(given: Given) -> Answer:
    square = given[TAPS.guess]
    if not square:
        question = "The orc is next to you. Where can you go that is out of its reach, without provoking?"
        return Answer([question], [Working("The rule", _RULE)], glance=TAPS.showing())
    threatened, steps = threatened_squares(BOARD, YOU), steps_open(BOARD, CORNERED)
    route = step_to(CORNERED, square) if square in steps else shortest(BOARD, CORNERED)[square]
    safe, name = square in steps and square not in threatened, square_name(square)
    if safe:
        outcome, why = GUESSED_RIGHT, f"A 5-foot step takes you to {name}, where the orc cannot reach you."
    elif square in steps:
        outcome, why = "Safe, but not away.", f"A 5-foot step takes you to {name}, which the orc still threatens."
    else:
        rough = BOARD.ground(square) == DIFFICULT
        cause = "A 5-foot step cannot go into difficult ground" if rough else "That is more than one square"
        outcome, why = "The orc gets a swing at you.", f"{cause}, so you have to walk, and walking away provokes."
    return Answer(
        (verdict("safe", safe, outcome, outcome), f" {why}"),
        [Working("See why", _RULE)],
        notes=[step_price(given.rules)] if safe else [TRY_AGAIN],
        glance=TAPS.showing(revealed(Reveal(BOARD, _RULE, route, threatened))),
        tone="good" if safe else "plain" if square in steps else "bad",
    )


CALCULATOR = Calculator(
    "lesson-step",
    "Try it: get away",
    "How do I get away from the orc?",
    (TAPS.guess,),
    answer,
    {},
    folds_rules=True,
    scene=True,
)
