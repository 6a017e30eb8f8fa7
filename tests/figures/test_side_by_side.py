from widgets.editions.edition import Edition
from widgets.figures import side_by_side


def cells(table):
    return [[getattr(cell, "text", cell) for cell in row[1:]] for row in table.rows]


def test_fifteen_fire_damage_meets_each_works_own_defences():
    assert cells(side_by_side.fire_damage(Edition())) == [
        [22, 10, 0],
        [22, 7, 0],
        [22, 10, 0],
        ["Not given"] * 3,
        [17, 13, 0],
    ]


def test_a_turn_holds_one_attack_or_three_strikes_or_two_maneuvers():
    counts = cells(side_by_side.most_in_a_turn(Edition()))
    assert cells(side_by_side.what_a_turn_holds(Edition()))[2:4] == [["3 actions"], ["1 Action"]]
    assert counts == [[1, 1, 1], [1, 1, 1], [3, 2, 3], [2, 2, 1], ["Not given"] * 3]


def test_the_first_roll_for_your_life_is_a_d20_or_a_d6():
    pathfinder, _, _, pathways, _ = cells(side_by_side.at_zero_hit_points(Edition()))
    assert pathfinder[0] == "Disabled at 0, then dying; dead at −10"
    assert "11 or more on a d20 (50%)" in pathfinder[1]
    assert "2 or more on a d6 (83.3%)" in pathways[1]


def test_the_comparison_follows_the_editions_rulings():
    ours = Edition(rulings={"casting-cost": "table"})
    assert cells(side_by_side.most_in_a_turn(ours))[2][2] == 1
