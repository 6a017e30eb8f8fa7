from itertools import product

import pytest

from rulespkg.pf1.board.grid import Miniature, flanking, square_cost, threatens_square
from rulespkg.pf1.effects.feats import ARCANE_STRIKE
from rulespkg.pf1.size import LARGE, TINY
from widgets import calculate


@pytest.mark.parametrize(("target", "feet"), [("b2", 5), ("c3", 15), ("d4", 20), ("e5", 30), ("e3", 25), ("A 7", 30)])
def test_diagonals_alternate_five_and_ten_feet(target, feet):
    assert calculate("grid", {"attacker": "a1", "target": target})["values"]["feet"] == feet


@pytest.mark.parametrize(
    ("attacker", "east"),
    [
        (Miniature((0, 0)), [0, 1]),
        (Miniature((0, 0), TINY), [0]),
        (Miniature((0, 0), reach_weapon=True), [2]),
        (Miniature((-1, 0), LARGE), [0, 1, 2]),
        (Miniature((-1, 0), LARGE, long=True), [0, 1]),
        (Miniature((-1, 0), LARGE, reach_weapon=True), [3, 4]),
    ],
)
def test_the_squares_threatened_in_a_line(attacker, east):
    assert [x for x in range(7) if threatens_square(attacker, (x, 0))] == east


def test_ten_feet_of_reach_covers_the_second_diagonal():
    assert threatens_square(Miniature((0, 0), reach_weapon=True), (2, 2))


def test_around_a_medium_target_only_the_opposite_square_flanks():
    around = [square for square in product((-1, 0, 1), repeat=2) if square != (0, 0)]
    for one, other in product(around, repeat=2):
        flanks, _ = flanking(Miniature(one), Miniature(other), Miniature((0, 0)))
        assert flanks == (other == (-one[0], -one[1]))


@pytest.mark.parametrize(("ally", "flanks"), [("h6", True), ("h7", True), ("h5", False), ("g5", False), ("i6", False)])
def test_either_square_across_a_large_target_flanks(ally, flanks):
    inputs = {"attacker": "e7", "target": "f6", "target_size": "large", "ally": ally}
    assert calculate("grid", inputs)["values"]["flanking"] == flanks


def test_hampered_squares_double_for_real():
    assert [(square_cost(times, False), square_cost(times, True)) for times in (1, 2, 3)] == [(2, 3), (4, 6), (8, 12)]


def test_a_flask_thrown_25_feet_at_increment_10_strays_three_squares():
    values = calculate("splash", {"distance": 25, "increment": 10, "d8": 1})["values"]
    assert values == {
        "squares": 3,
        "direction": "back toward the thrower",
        "range_penalty": -4,
        "splashes_target": False,
    }


def test_a_flask_goes_five_increments_at_most():
    with pytest.raises(ValueError, match=r"distance: .*50 ft"):
        calculate("splash", {"distance": 55, "increment": 10})


def test_a_feint_meets_the_higher_defence_and_an_animal_costs_eight():
    foe = {"bluff": 12, "target_bab": 4, "target_wis": 1}
    assert calculate("feint", foe | {"sense_motive": 3})["values"] == {"chance": 0.9, "dc": 15}
    assert calculate("feint", foe | {"sense_motive": 9, "mind": "animal"})["values"] == {"chance": 0.3, "dc": 19}
    assert calculate("feint", foe | {"mind": "mindless"})["values"] == {"chance": 0}


def test_each_retry_makes_demoralizing_five_harder_and_a_20_is_no_sure_thing():
    foe = {"intimidate": 2, "target_hd": 3, "target_wis": 1, "compared": "larger"}
    assert calculate("demoralize", foe)["values"] == {"chance": 0.65, "dc": 14}
    assert calculate("demoralize", foe | {"tries": 3})["values"] == {"chance": 0, "dc": 29}


def test_arcane_strike_grows_every_five_levels_up_to_five():
    assert [ARCANE_STRIKE.at(level) for level in (4, 5, 19, 20, 25)] == [1, 2, 4, 5, 5]
