"""Where a thrown flask lands when it misses."""

from itertools import product

from rulespkg.kernel.dice import roll_of
from rulespkg.kernel.words import counted
from rulespkg.pf1.attack.bonus import range_penalty
from rulespkg.pf1.board.splash import DIRECTIONS, scatter, splashed
from rulespkg.pf1.modifiers import stacked
from widgets.calculators.pf1._board import Token, board
from widgets.calculators.shared.rolling import roll_button
from widgets.framework.answer import Answer, Value, Working, modifier, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Drawing
from widgets.framework.inputs import number

DISTANCE = number("distance", "Distance thrown (ft)", 5, 1000, 10)
INCREMENT = number("increment", "Range increment (ft)", 5, 200, 10)
DIE = number("d8", "The d8 shows", min(DIRECTIONS), max(DIRECTIONS), 1)


def answer(given: Given) -> Answer:
    penalty = range_penalty(given[DISTANCE], given[INCREMENT], thrown=True)
    miss = scatter(given[DISTANCE], given[INCREMENT], given[DIE])
    return Answer(
        (
            "It lands ",
            Value("squares", miss.squares, counted(miss.squares, "square")),
            " ",
            Value("direction", miss.direction, miss.direction),
        ),
        [Working("The miss", [*miss.steps, *stacked([penalty])])],
        facts=[
            modifier("range_penalty", penalty.amount, "Range penalty"),
            verdict("splashes_target", splashed(miss.lands, (0, 0)), label="Splashes the target"),
        ],
        glance=lambda: [_drawing(given, miss.squares, miss.direction)],
        buttons=[roll_button("Roll the d8", DIE, roll_of(1, len(DIRECTIONS)))],
    )


def _drawing(given: Given, squares: int, direction: str) -> Drawing:
    middle = max(squares + 1, 4)
    landings = {face: scatter(given[DISTANCE], given[INCREMENT], face).lands for face in DIRECTIONS}
    tokens = [Token((middle, middle), 1, "T", "bad")] + [
        Token((middle + x, middle + y), 1, str(face), "special" if face == given[DIE] else "faint")
        for face, (x, y) in landings.items()
    ]
    around = product(range(-middle, middle + 1), repeat=2)
    shaded = [(middle + x, middle + y) for x, y in around if splashed(landings[given[DIE]], (x, y))]
    return Drawing(
        "The thrower stands below; the splash is shaded",
        f"The flask lands {counted(squares, 'square')} {direction}, and splashes the squares around it.",
        lambda: board(2 * middle + 1, shaded, tokens),
    )


CALCULATOR = Calculator(
    "splash",
    "Splash scatter",
    "Where does a splash weapon land when it misses?",
    (DISTANCE, INCREMENT, DIE),
    answer,
    {"distance": "25", "increment": "10", "d8": "4"},
)
