"""Taking cover from an archer."""

from rulespkg.exercises.laying_out import ARCHER, YOU
from rulespkg.exercises.standing import COVER, hiding_slip, shot_reveal
from rulespkg.kernel.derivation import Step
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.board.board import Board
from rulespkg.pf1.board.cover import cover
from rulespkg.pf1.creature import Creature
from widgets.calculators.learn._board_lesson import GUESSED_RIGHT, TRY_AGAIN, GuessingBoard, shifted
from widgets.calculators.learn._lesson_cast import first_roll, hero
from widgets.calculators.learn._puzzles import revealed
from widgets.calculators.shared.creatures import CHARACTER_INPUTS
from widgets.framework.answer import Answer, Value, Working, total_working, verdict
from widgets.framework.calculator import Calculator, Given

FOE = ARCHER.at((6, 0))
BOARD = Board((".......", ".......", "...#...", "...#...", ".......")).placing(YOU.at((0, 0)), FOE)
TAPS = GuessingBoard(BOARD, BOARD.free_squares(YOU))
_SHOOTER = Creature().with_attacks(Attack("shortbow", (5,), ranged=True))


def answer(given: Given) -> Answer:
    square, you = given[TAPS.guess], hero(given, "AC")
    if not square:
        rule = Working("The rule", [Step("You have cover if something blocks a line between your corners", COVER)])
        return Answer(["Where would you have cover from the archer?"], [rule], glance=TAPS.showing())
    grade, reveal = cover(BOARD, FOE, YOU.at(square), ranged=True).grade, shot_reveal(BOARD, FOE, YOU.at(square))
    working, board = [Working("See why", reveal.steps)], TAPS.showing(revealed(reveal))
    if slip := hiding_slip(BOARD, FOE, square):
        return Answer(
            (verdict("cover", False, no="No cover."), f" {slip.text}"),
            working,
            notes=[TRY_AGAIN],
            glance=board,
            tone="bad",
        )
    right = verdict("cover", True, GUESSED_RIGHT)
    if grade == "total cover":
        hidden = " The wall blocks every line, so the archer cannot shoot you at all. That is total cover."
        return Answer((right, hidden), working, glance=board, tone="good")
    bare, covered = (first_roll(given.rules, _SHOOTER, each, "foe") for each in (you, you.with_effects(grade)))
    gain = (
        f"Your AC goes from {bare.ac.value} to {covered.ac.value}, and the archer’s chance to hit "
        f"{shifted(bare, covered)}."
    )
    return Answer(
        (right, " Even from the archer’s best corner, the wall is in the way."),
        [*working, total_working("Your AC", covered.ac)],
        facts=[Value("ac", covered.ac.value, "")],
        notes=[gain],
        glance=board,
        tone="good",
    )


CALCULATOR = Calculator(
    "lesson-cover",
    "Try it: take cover",
    "Where am I safer from the archer?",
    (TAPS.guess, *CHARACTER_INPUTS),
    answer,
    {},
    folds_rules=True,
    scene=True,
)
