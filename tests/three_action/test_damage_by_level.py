import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.dice import read_dice
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.reading import read_damage
from rulespkg.three_action.average import average_of
from widgets import calculate


def values(id, **inputs):
    return calculate(id, inputs)["values"]


@pytest.mark.parametrize(("level", "bonus"), [(1, 0), (5, 2), (6, 3), (7, 3), (20, 10)])
def test_the_level_bonus_is_half_the_level_or_hit_dice(level, bonus):
    assert values("level-bonus", level=level)["bonus"] == bonus


def test_the_level_bonus_is_added_once_and_multiplied_on_a_critical():
    assert values("level-bonus", level=6, damage="1d8+4 plus 1d6 fire")["roll"] == "1d8+7 plus 1d6 fire"
    assert values("level-bonus", level=6, damage="1d8+4 plus 1d6 fire", critical=3)["roll"] == "3d8+21 plus 1d6 fire"


def test_a_save_halves_the_dice_alone_or_by_the_other_ruling_the_total():
    hands = {"level": 4, "damage": "5 fire", "saved": "yes"}
    assert values("level-bonus", **hands)["taken"] == 4
    assert values("level-bonus", **hands, save_for_half="total")["taken"] == 3


def test_house_dr_is_1_at_level_5_and_rises_at_each_odd_level_without_a_cap():
    expected = [0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9]
    assert [values("house-dr", level=level)["dr"] for level in range(1, 22)] == expected


def test_only_important_and_major_enemies_get_house_dr():
    tiers = ("minion", "regular", "important", "major")
    assert [values("house-dr", level=5, tier=tier)["dr"] for tier in tiers] == [0, 0, 1, 1]


def test_a_level_13_barbarians_own_dr_3_adds_up_to_8():
    assert values("house-dr", level=13, class_dr=3)["dr"] == 8


def test_class_dr_is_listed_once_with_house_dr_and_still_counts_without_it():
    steps = calculate("house-dr", {"level": 13, "class_dr": 3, "damage": "12"})["steps"]
    assert not any("does not add" in step["text"] for step in steps)
    assert values("house-dr", level=4, class_dr=2, damage="12")["taken"] == 10


def test_other_dr_that_nothing_bypasses_competes_with_the_sum():
    assert values("house-dr", level=13, class_dr=3, defences="DR 5/—")["dr"] == 8
    assert values("house-dr", level=13, class_dr=3, defences="DR 10/—")["dr"] == 10


@pytest.mark.parametrize(("weapon", "dr"), [("", 15), ("silver", 15), ("holy silver", 8), ("+5", 8)])
def test_a_pit_fiend_keeps_its_house_dr_when_its_typed_dr_is_bypassed(weapon, dr):
    assert values("house-dr", level=20, tier="major", defences="DR 15/good and silver", qualities=weapon)["dr"] == dr


@pytest.mark.parametrize(
    ("hit", "weapons_only", "everything"),
    [
        ({"damage": "10 slashing"}, 7, 7),
        ({"damage": "2 slashing"}, 0, 0),
        ({"damage": "10 fire"}, 10, 7),
        ({"damage": "1 slashing + 6 fire"}, 6, 4),
        ({"damage": "10 bludgeoning", "spell": "yes"}, 10, 7),
        ({"damage": "10 bludgeoning", "spell": "yes", "defences": "DR 5/—"}, 10, 5),
    ],
)
def test_house_dr_3_stops_weapons_only_or_by_the_other_ruling_everything(hit, weapons_only, everything):
    assert values("house-dr", level=9, **hit)["taken"] == weapons_only
    assert values("house-dr", level=9, **hit, dr_stops="all")["taken"] == everything


@pytest.mark.parametrize(("dice", "average"), [("1d8", 5), ("1d6", 4), ("2d4", 5), ("4d6", 14), ("1d8+1d6+2", 11)])
def test_each_group_of_dice_averages_rounded_up(dice, average):
    assert average_of(read_dice(dice)) == average


def test_an_average_hit_takes_every_modifier_and_a_critical_is_still_rolled():
    hit = values("average-damage", damage="1d8+4 plus 1d6 fire", level=6)
    assert hit == {"damage": 16, "critical": "2d8+14 plus 1d6 fire", "mean": 15}


def test_average_damage_is_off_until_the_table_chooses_it():
    assert values("level-bonus", level=2, damage="1d8")["roll"] == "1d8+1"
    assert values("level-bonus", level=2, damage="1d8", average_damage="on")["roll"] == "6"


@pytest.mark.parametrize(
    ("left_out", "taken"), [("", 5 + 10 + 4 - 5), ("level-bonus", 10), ("house-dr", 17), ("average-damage", 13)]
)
def test_each_damage_rule_can_be_left_out_by_itself(left_out, taken):
    rules = ruleset("three-action", {"average-damage": "on"}, left_out=[left_out])
    hit = Hit(read_damage(rules, "1d8+10").parts, level=8)
    assert resolve(plan_hit(rules, hit, Defences(level=9, class_dr=2))).taken == taken
