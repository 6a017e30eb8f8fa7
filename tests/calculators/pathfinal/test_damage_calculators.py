import pytest

from tests.published import PUBLISHED
from widgets import calculate

KINDS = ["none", "weak", "strong", "immune", "absorb"]
# What becomes of 20 damage, with physical down the side. Negative is healing.
GRID = [
    [20, 30, 10, 0, -20],
    [30, 40, 20, 0, -20],
    [10, 20, 5, 0, -20],
    [0, 0, 0, 0, -20],
    [-20, -20, -20, -20, -20],
]
EVERY_RULES = ["core", "pathfinal", "three-action", "pathfinal,three-action"]


def values(id, **inputs):
    return calculate(id, inputs)["values"]


@pytest.mark.parametrize("physical", KINDS)
@pytest.mark.parametrize("element", KINDS)
def test_each_cell_of_the_stacking_grid_gives_its_amount_and_is_the_one_lit(physical, element):
    row, column = KINDS.index(physical), KINDS.index(element)
    answer = PUBLISHED.run("interaction-stacking", {"amount": "20", "physical": physical, "element": element}).answer
    found = {value.key: value.data for value in answer.values}
    assert (found["taken"], found["healed"]) == (max(GRID[row][column], 0), max(-GRID[row][column], 0))
    (grid,), (amounts,) = answer.glance(), answer.figures()
    assert [(y, x) for y, cells in enumerate(grid.rows) for x, cell in enumerate(cells[1:]) if cell.lit] == [
        (row, column)
    ]
    assert [[cell.number for cell in cells[1:]] for cells in amounts.rows] == GRID


@pytest.mark.parametrize(("amount", "expected"), [(0, 0), (1, 1), (3, 1), (15, 3)])
def test_a_quarter_is_one_division_and_at_least_1(amount, expected):
    assert values("interaction-stacking", amount=amount, physical="strong", element="strong")["taken"] == expected


@pytest.mark.parametrize("rules", EVERY_RULES)
def test_stacking_keeps_its_layer_on_under_any_rules(rules):
    result = calculate("interaction-stacking", {"amount": "7", "element": "Weak", "rules": rules})
    assert result["values"]["taken"] == 10
    assert "pathfinal" in result["rules"]


def test_guard_over_a_series_of_hits():
    hits = "9 fire; 100 slashing; 8 fire; gain Guard 3; 1; 1; 7"
    found = values("guard", target="Guard; Fire Guard; Absorb fire", hit_dice=4, hits=hits)
    assert found == {"taken": 7, "healed": 8, "guard": 0, "capacity": 2}


def test_with_no_hit_dice_guard_has_no_limit_and_an_ability_can_set_one():
    assert values("guard", target="Guard 9")["guard"] == 9
    assert values("guard", target="Guard 9", hit_dice=1, capacity=4)["guard"] == 4


@pytest.mark.parametrize(("hits", "cause"), [("2d6 fire", "what was rolled"), ("gain DR 5/—", "only Guard")])
def test_guard_refuses_what_it_cannot_follow(hits, cause):
    with pytest.raises(ValueError, match=f"hits: .*{cause}"):
        values("guard", hits=hits)


def test_a_status_save_gives_the_chance_the_duration_and_the_result_of_a_roll():
    found = values("status-save", status="strong", bonus=2, dc=15, rounds=3, roll=7)
    assert found == {"afflicted": True, "chance": 0.35, "rounds": 1}


def test_the_wheel_knows_an_element_by_its_pathfinder_name_too():
    assert values("element", element="cold") == {"beats": "wind", "weak_to": "fire"}
    assert values("element", element="sonic") == {"beats": None, "weak_to": None}
