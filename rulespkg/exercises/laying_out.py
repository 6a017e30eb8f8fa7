"""Small boards drawn from a seed, put into words, and made into questions."""

from collections.abc import Callable, Iterable, Sequence

from rulespkg.exercises.problem import Draw, Problem, Slip, Topic
from rulespkg.exercises.puzzle import Puzzle
from rulespkg.kernel.derivation import Step, derive
from rulespkg.kernel.words import listed
from rulespkg.pf1.board.board import DIFFICULT, WALL, Board, square_name
from rulespkg.pf1.board.grid import Miniature, Square
from rulespkg.pf1.size import LARGE, SMALL

FLOOR = Board.empty(7, 6)  # a finger fits its squares on a phone, and six of it fit a sheet of paper

YOU = Miniature((0, 0), name="You")
ALLY = Miniature((0, 0), name="Ally")
GOBLIN = Miniature((0, 0), SMALL, name="Goblin", party=False)
ORC = Miniature((0, 0), name="Orc", party=False)
SKELETON = Miniature((0, 0), name="Skeleton", party=False)
ARCHER = Miniature((0, 0), name="Archer", party=False)
OGRE = Miniature((0, 0), LARGE, name="Ogre", party=False)

Draft = Callable[[Draw], Problem | None]  # none, if its board makes a poor question


def board_topic(id: str, title: str, rule: str, *kinds: Draft) -> Topic:
    """The seed picks a kind of question, and then lays out boards until one suits it."""

    def draft(_: object, draw: Draw) -> Problem:
        kind, problem = draw.one_of(kinds), None
        while not (problem and problem.slips):
            problem = kind(draw)
        return problem

    return Topic(id, title, rule, draft, on_a_board=True)


def tap_problem(question: str, hint: str, puzzle: Puzzle, slip_at: Callable[[Square], Step | None]) -> Problem:
    """`slip_at` says what would lead someone to a wrong square."""
    wrong = ((each, slip_at(each)) for each in puzzle.choices if each not in puzzle.right)
    slips = tuple(Slip(square_name(square), why.text, why.rule) for square, why in wrong if why)
    return Problem(question, derive(*puzzle.reveal.steps), hint, slips, puzzle=puzzle)


def told_apart(right: int, slips: Iterable[Slip]) -> tuple[Slip, ...]:
    """One for each wrong number. A board's numbers are few, so two slips often lead to the same."""
    merged: dict[object, Slip] = {}
    for slip in slips:
        if earlier := merged.get(slip.value):
            merged[slip.value] = earlier._replace(text=f"{earlier.text} Or else y{slip.text.removeprefix('Y')}")
        elif slip.value != right:
            merged[slip.value] = slip
    return tuple(merged.values())


def scattered(draw: Draw, board: Board, *these: Miniature) -> Board:
    for each in these:
        board = board.placing(each.at(draw.one_of(board.free_squares(each))))
    return board


def with_strip(draw: Draw, board: Board, ground: str, length: int) -> Board:
    """A straight run of wall or difficult ground, with room to pass at both ends."""
    across, down = draw.one_of(((1, 0), (0, 1)))
    x = draw.number(1, board.across - 2 - across * (length - 1))
    y = draw.number(1, board.down - 2 - down * (length - 1))
    return board.with_ground(ground, [(x + across * step, y + down * step) for step in range(length)])


def squares_of(board: Board, ground: str) -> list[Square]:
    return [each for each in board.squares if board.ground(each) == ground]


def called(who: Miniature) -> str:
    """ "the orc", "your ally" or "you"."""
    if who.name == YOU.name:
        return "you"
    return f"{'your' if who.party else 'the'} {who.name.lower()}"


def described(board: Board) -> str:
    """All that the picture shows, so that the question can be answered without it."""
    others = [_introduced(each) for each in board.others(YOU)]
    you = f"You are at {square_name(board[YOU.name].corner)}"
    return " ".join([f"{you}, with {listed(others)}." if others else f"{you}.", *ground_described(board)])


def ground_described(board: Board) -> list[str]:
    grounds = (("A wall fills", WALL), ("Difficult ground covers", DIFFICULT))
    return [f"{words} {_span(squares)}." for words, ground in grounds if (squares := squares_of(board, ground))]


def _introduced(who: Miniature) -> str:
    article = "your" if who.party else "an" if who.name[0] in "AEIOU" else "a"
    return f"{article} {who.name.lower()} {'filling' if who.width > 1 else 'at'} {_span(who.squares)}"


def _span(block: Sequence[Square]) -> str:
    """A rectangle, by its first square and its last."""
    return " to ".join(dict.fromkeys(map(square_name, (block[0], block[-1]))))
