import icepool
import pytest

from widgets import calculate


def check(**inputs):
    return calculate("concentration", inputs)["values"]


@pytest.mark.parametrize(
    ("cause", "inputs", "dc"),
    [
        ("defensive", {}, 21),
        ("hurt", {"damage": 9}, 22),
        ("ongoing damage", {"damage": 9}, 17),
        ("spell", {"save_dc": 16}, 19),
        ("grappled", {"cmb": 7}, 20),
        ("entangled", {}, 18),
        ("vigorous motion", {}, 13),
        ("violent motion", {}, 18),
        ("extreme motion", {}, 23),
        ("rain", {}, 8),
        ("hail", {}, 13),
    ],
)
def test_each_distraction_sets_its_dc_for_a_third_level_spell(cause, inputs, dc):
    assert check(cause=cause, spell_level=3, **inputs)["dc"] == dc


def test_combat_casting_helps_only_when_defensive_or_grappled():
    caster = {"caster_level": 5, "ability": 4, "combat_casting": "yes"}
    assert [check(cause=cause, **caster)["bonus"] for cause in ("defensive", "grappled", "hurt")] == [13, 13, 9]


@pytest.mark.parametrize("caster_level", [0, 1, 9, 20, 25])
def test_a_1_or_a_20_is_only_a_number(caster_level):
    expected = (icepool.d20 + caster_level >= 21).probability(True)
    assert check(spell_level=3, caster_level=caster_level)["success"] == float(expected)


def test_damage_that_has_no_part_in_the_check_is_pointed_out():
    assert "no part" in calculate("concentration", {"damage": 5})["notes"][0]
