"""Moving, cover and areas, against the rules' own counts and against slow, plain models."""

from fractions import Fraction
from itertools import pairwise, product
from random import Random

import pytest

from rulespkg import ruleset
from rulespkg.pf1.board.areas import burst, cone, line, spread
from rulespkg.pf1.board.board import Board, square_name
from rulespkg.pf1.board.cover import cover
from rulespkg.pf1.board.grid import Miniature
from rulespkg.pf1.board.lines import enters
from rulespkg.pf1.board.moving import explain_cost, routes, shortest, steps_open
from rulespkg.pf1.board.straight import away_from, charge_lane, pushed
from rulespkg.pf1.size import HUGE, LARGE, MEDIUM

CORE, FIELD = ruleset(), Board.empty(26, 26)


def drawn(picture):
    """Capitals are the party, and small letters its foes."""
    rows = picture.split()
    placed = [
        Miniature((x, y), name=each, party=each.isupper())
        for y, row in enumerate(rows)
        for x, each in enumerate(row)
        if each.isalpha()
    ]
    return Board(tuple("".join("." if each.isalpha() else each for each in row) for row in rows), tuple(placed))


def scattered(seed, side=7):
    chance = Random(seed)
    cells = chance.choices(".#~", (8, 2, 2), k=side * side)
    for name, at in zip("ABab", chance.sample(range(side * side), 4), strict=True):
        cells[at] = name
    return drawn(" ".join("".join(cells[at : at + side]) for at in range(0, side * side, side)))


def mirrored(board):
    flipped = Board(tuple("".join(column) for column in zip(*board.rows, strict=True)))
    return flipped.placing(*(each.at(each.corner[::-1]) for each in board.miniatures))


@pytest.mark.parametrize(
    ("size", "round", "diagonal", "straight"),
    [(5, 4, 1, 2), (10, 12, 3, 4), (15, 24, 6, 7), (20, 44, 11, 14), (30, 96, 24, 28), (60, 384, 96, 104)],
)
def test_the_counts_of_squares_in_the_rules(size, round, diagonal, straight):
    assert len(burst(FIELD, (13, 13), size)) == len(spread(FIELD, (13, 13), size)) == round
    for across, down in product((-1, 0, 1), repeat=2):
        if across or down:
            caster = Miniature((13 - (across > 0), 13 - (down > 0)))
            toward = (caster.corner[0] + across, caster.corner[1] + down)
            assert len(cone(FIELD, caster, toward, size)) == (diagonal if across and down else straight)


def test_a_line_takes_six_squares_straight_or_four_on_the_diagonal_and_stops_at_a_wall():
    caster = Miniature((13, 13))
    assert [len(line(FIELD, caster, toward, 30)) for toward in ((14, 13), (13, 2), (12, 12), (15, 11))] == [6, 6, 4, 4]
    board = drawn("A..#.")
    assert line(board, board["A"], (4, 0), 30) == [(1, 0), (2, 0)]


def test_a_short_straight_cone_has_rows_of_one_three_and_three():
    board = drawn("..... ..... ..... ..A..")
    assert [square_name(each) for each in cone(board, board["A"], (2, 0), 15)] == [
        "b1",
        "c1",
        "d1",
        "b2",
        "c2",
        "d2",
        "c3",
    ]


def test_a_spread_turns_a_corner_that_stops_a_burst():
    board = drawn("..... .###. ..... .....")
    assert (2, 0) not in burst(board, (2, 3), 30)
    assert (2, 0) in spread(board, (2, 3), 30)
    assert (2, 0) not in spread(board, (2, 3), 20)


@pytest.mark.parametrize("width", [1, 2, 3])
def test_a_line_enters_a_space_just_when_some_point_along_it_is_inside(width):
    chance = Random(1)
    for _ in range(300):
        start, end, square = ((chance.randint(0, 4), chance.randint(0, 4)) for _ in range(3))
        points = ([a + (b - a) * Fraction(step, 48) for a, b in zip(start, end, strict=True)] for step in range(49))
        inside = any(square[0] < x < square[0] + width and square[1] < y < square[1] + width for x, y in points)
        assert enters(start, end, square, width) == (inside and start != end)


@pytest.mark.parametrize("seed", range(10))
def test_a_creature_of_any_size_can_stop_just_where_all_its_squares_are_floor_and_empty(seed):
    board = scattered(seed, side=9)
    board = board.placing(board["a"]._replace(size=LARGE), board["b"]._replace(helpless=True))
    taken = {square for name in "aB" for square in board[name].squares}
    empty = {each for each in board.squares if board.ground(each) != "#"} - taken
    for size, width in (MEDIUM, 1), (LARGE, 2), (HUGE, 3):
        who, inside = board["A"]._replace(size=size), list(product(range(width), repeat=2))
        free = [(x, y) for x, y in board.squares if all((x + right, y + below) in empty for right, below in inside)]
        assert board.free_squares(who) == free
        assert [each for each in board.squares if board.can_stop(who.at(each))] == free


@pytest.mark.parametrize(
    ("picture", "shot", "blow"),
    [
        ("..... A...a .....", "", ""),
        ("..... A.B.a .....", "soft cover", "soft cover"),
        ("..... A.#.a .....", "cover", "cover"),
        ("..#.. A.#.a ..#..", "total cover", "total cover"),
        ("..#.. A...a .....", "", ""),
        ("A# .a", "", "cover"),
        ("#. Aa", "", ""),
        ("A... ..#. .#.. ...a", "total cover", "total cover"),
    ],
)
def test_cover(picture, shot, blow):
    board = drawn(picture)
    assert [cover(board, board["A"], board["a"], ranged=ranged).grade for ranged in (True, False)] == [shot, blow]


def cheapest_by_brute_force(board, start):
    """Relaxes every step until nothing changes, in half squares: a diagonal is three."""
    foes = {each.corner for each in board.miniatures if not each.party}
    halves = {start: 0}
    for _ in board.squares:
        for (x, y), across, down in product(list(halves), (-1, 0, 1), (-1, 0, 1)):
            there = (x + across, y + down)
            if there not in foes and "#" not in map(board.ground, (there, (x + across, y), (x, y + down))):
                cost = halves[x, y] + (3 if across and down else 2) * (2 if board.ground(there) == "~" else 1)
                halves[there] = min(halves.get(there, cost), cost)
    return {square: cost // 2 * 5 for square, cost in halves.items() if not board.standing_on(square)}


@pytest.mark.parametrize("seed", range(15))
def test_any_board(seed):
    board = scattered(seed)
    mover, found = board["A"], shortest(board, board["A"])
    assert {end: route.cost for end, route in found.items()} == cheapest_by_brute_force(board, mover.corner)
    careful = routes(board, mover, 30)
    assert careful.keys() == {end for end, route in found.items() if route.cost <= 30}
    for end, route in careful.items():
        assert explain_cost(board, mover, route).value == route.cost <= 30
        assert len(route.provokes) <= len(found[end].provokes)
        assert all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in pairwise(route.squares))
    other = mirrored(board)
    assert cover(board, mover, board["a"], ranged=True).grade == cover(other, other["A"], other["a"], ranged=True).grade
    assert {each[::-1] for each in spread(board, (3, 3), 15)} == set(spread(other, (3, 3), 15))
    assert set(spread(board, (3, 3), 15)) <= set(burst(Board.empty(7, 7), (3, 3), 15))


def test_leaving_a_threatened_square_provokes_once_and_entering_one_does_not():
    board = drawn("A.... ..a.. #####")
    found = routes(board, board["A"], 30)
    assert found[1, 0].provokes == ()
    assert [(square_name(each.square), each.by) for each in found[4, 0].provokes] == [("b1", "a")]
    asleep = board.placing(board["a"]._replace(watchful=False))
    assert routes(asleep, board["A"], 30)[4, 0].provokes == ()


def test_a_longer_way_round_is_taken_if_it_is_safe_and_speed_allows():
    board = drawn("..... A.... ..a..")
    assert [bool(routes(board, board["A"], most)[4, 1].provokes) for most in (20, 25)] == [True, False]


def test_a_withdrawal_shields_its_first_square_alone():
    board = drawn("aA...")
    assert not routes(board, board["A"], 60, withdrawing=True)[4, 0].provokes
    board = drawn("a.A.. .....").placing(Miniature((0, 0), LARGE, name="a", party=False))
    assert routes(board, board["A"], 60, withdrawing=True)[4, 0].provokes[0].square == (3, 0)


def test_a_step_avoids_difficult_ground_corners_and_creatures():
    board = drawn(".#. ~Aa ..B")
    assert sorted(map(square_name, steps_open(board, board["A"]))) == ["a3", "b3"]


@pytest.mark.parametrize(
    ("picture", "fault"),
    [
        ("A...a", ""),
        ("A.a", "at least 10 ft"),
        ("A.B.a", "B is in the lane, at c1"),
        ("A~..a", "Difficult ground"),
        ("A#... ..... ..... ...a.", "A wall"),
        ("..#.. A...a ..#..", ""),
        ("A.......a", "at most 30"),
    ],
)
def test_a_charge_needs_a_clear_lane(picture, fault):
    board = drawn(picture)
    lane = charge_lane(CORE, board, board["A"], board["a"], 30)
    assert fault in lane.fault.text if fault else lane.fault is None


def test_a_push_goes_straight_back_until_something_stops_it():
    board = drawn("Aa..#")
    direction = away_from(board["A"], board["a"])
    assert [pushed(board, board["a"], direction, most).end for most in (5, 10, 30)] == [(2, 0), (3, 0), (3, 0)]
    assert pushed(FIELD, Miniature((5, 5)), (1, 1), 10).end == (6, 6)
