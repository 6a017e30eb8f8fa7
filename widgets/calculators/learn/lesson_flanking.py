"""Finding the square from which you flank."""

from rulespkg.exercises.laying_out import ALLY, GOBLIN, YOU
from rulespkg.exercises.standing import FLANKING, flank_reveal, flank_slip
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import signed
from rulespkg.pf1.board.board import Board
from rulespkg.pf1.effects import situations
from widgets.calculators.learn import _lesson_cast
from widgets.calculators.learn._board_lesson import GUESSED_RIGHT, TRY_AGAIN, GuessingBoard, shifted
from widgets.calculators.learn._lesson_cast import first_roll, hero
from widgets.calculators.learn._puzzles import revealed
from widgets.calculators.shared.creatures import CHARACTER_INPUTS
from widgets.framework.answer import Answer, Value, Working, bonus_working, verdict
from widgets.framework.calculator import Calculator, Given

FOE = GOBLIN.at((2, 2))
BOARD = Board.empty(5, 5).placing(YOU.at((0, 4)), ALLY.at((1, 1)), FOE)
TAPS = GuessingBoard(BOARD, BOARD.free_squares(YOU))


def answer(given: Given) -> Answer:
    square, you = given[TAPS.guess], hero(given, "attack")
    if not square:
        rule = Working("The rule", [Step("Two who threaten a foe from opposite sides flank it", FLANKING)])
        return Answer(["Where would you stand to flank the goblin?"], [rule], glance=TAPS.showing())
    slip, reveal = flank_slip(BOARD, FOE, square), flank_reveal(BOARD, FOE, square)
    if slip:
        return Answer(
            (verdict("flanks", False, no="No flank."), f" {slip.text}"),
            [Working("See why", [slip])],
            notes=[TRY_AGAIN],
            glance=TAPS.showing(revealed(reveal)),
            tone="bad",
        )
    alone, flanking = (
        first_roll(given.rules, each, _lesson_cast.GOBLIN) for each in (you, you.with_effects(situations.FLANKING.name))
    )
    before, after = alone.bonus.value, flanking.bonus.value
    gain = (
        f"You now attack at {signed(after)} instead of {signed(before)}, and your chance to hit "
        f"{shifted(alone, flanking)}. Your ally gets the same bonus."
    )
    return Answer(
        (verdict("flanks", True, GUESSED_RIGHT), " The goblin is between the two of you."),
        [Working("See why", reveal.steps), bonus_working("Your attack bonus", flanking.bonus)],
        facts=[Value("bonus", after, "")],
        notes=[gain if after != before else f"It adds nothing to your {flanking.name}, though."],
        glance=TAPS.showing(revealed(reveal)),
        tone="good",
    )


CALCULATOR = Calculator(
    "lesson-flanking",
    "Try it: flank",
    "Where do I stand to flank?",
    (TAPS.guess, *CHARACTER_INPUTS),
    answer,
    {},
    folds_rules=True,
    scene=True,
)
