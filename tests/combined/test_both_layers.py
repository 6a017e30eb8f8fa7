import pytest

from rulespkg.games import layer, ruleset
from widgets import calculate


@pytest.fixture(params=["pathfinal,three-action", "three-action,pathfinal"])
def both(request):
    return lambda id, **inputs: calculate(id, {"rules": request.param, **inputs})["values"]


def test_dr_reduces_a_physical_spell_unless_the_table_sides_with_the_hybrid(both):
    blade = {"level": 9, "damage": "20 slashing", "spell": "yes"}
    assert both("house-dr", **blade)["taken"] == 17
    assert both("house-dr", **blade, defences="DR 10/silver")["taken"] == 10
    assert both("house-dr", **blade, defences="DR 10/silver", dr_against_spells="never")["taken"] == 20


def test_house_and_class_dr_meet_physelemental_damage_and_the_largest_dr_counts(both):
    hit = {"level": 13, "class_dr": 3, "damage": "20 physFire"}
    assert both("house-dr", **hit)["taken"] == 12
    assert both("house-dr", **hit, defences="DR 10/silver")["taken"] == 10
    assert both("house-dr", **hit, defences="DR 5/silver")["taken"] == 12


@pytest.mark.parametrize(("resistance", "taken"), [(5, 13), (10, 10)])
def test_house_dr_against_all_damage_and_a_resistance_give_the_larger(both, resistance, taken):
    hit = both("house-dr", level=17, damage="20 fire", defences=f"Resist fire {resistance}", dr_stops="all")
    assert hit["taken"] == taken


def test_combat_options_cost_nothing_but_come_before_the_first_attack(both):
    turn = both("turn", actions="move, power attack, fight defensively, strike x2")
    assert (turn["cost"], turn["legal"]) == (3, True)
    assert not both("turn", actions="strike, power attack, strike")["legal"]
    assert not both("turn", actions="fight defensively, move, cast")["legal"]


def test_hamstring_throw_and_scanning_cost_one_each(both):
    assert both("turn", actions="scan, hamstring, throw")["cost"] == 3
    assert both("turn", actions="throw (2)")["cost"] == 2


def test_hamstring_replaces_only_one_attack_of_its_strike(both):
    assert both("turn", actions="hamstring", extras=1)["attacks"] == 2


def test_the_level_bonus_is_multiplied_or_absorbed_with_the_main_damage(both):
    assert both("damage", damage="20 fire", level=8, target="Weak fire")["taken"] == 36
    assert both("damage", damage="20 fire", level=8, target="Absorb fire")["healed"] == 24


def test_guard_stops_the_level_bonus_too_and_comes_before_house_dr(both):
    assert both("damage", damage="20 slashing", level=8, target="Guard 1", target_level=9)["taken"] == 0


def test_one_physfire_hit_meets_the_level_bonus_a_weakness_and_house_dr_in_that_order(both):
    assert both("damage", damage="16 physFire", level=8, target="Weak fire", target_level=9)["taken"] == 27


@pytest.mark.parametrize("house_rule", layer("three-action").house_rules, ids=lambda each: each.id)
def test_leaving_out_a_rule_of_the_hybrid_takes_what_depends_on_it_along(house_rule):
    rules = ruleset("pathfinal,three-action", left_out=[house_rule.id])
    assert not rules.has(house_rule.id)
    assert not any(house_rule.id in each.needs for each in rules.house_rules)
    assert rules.has("guard")


@pytest.mark.parametrize("maneuver", ["trip", "disarm", "sunder"])
def test_pathfinders_maneuvers_that_replace_an_attack_do_so_within_a_strike(both, maneuver):
    turn = both("turn", actions=f"move, {maneuver}, strike", extras=1)
    assert (turn["cost"], turn["legal"], turn["attacks"]) == (3, True, 4)


def test_a_throw_is_not_the_strike_that_fighting_defensively_needs(both):
    assert not both("turn", actions="fight defensively, throw")["legal"]
    assert all(both("turn", actions=f"fight defensively, {each}")["legal"] for each in ("trip", "rapid shot"))


def test_strong_to_criticals_halves_the_extra_level_bonus_even_after_a_save(both):
    hit = {"damage": "18 piercing", "source": "spell", "level": 16, "critical": "x2", "saved": "yes"}
    ordinary, critical = 18 // 2 + 8, 36 // 2 + 16
    assert both("damage", **hit, target="Strong crits")["taken"] == ordinary + (critical - ordinary) // 2


@pytest.mark.parametrize(
    ("standing", "taken"), [({}, 20), ({"tier": "major"}, 17), ({"tier": "major", "target_level": 13}, 15)]
)
def test_a_pasted_blocks_cr_gives_house_dr_once_it_is_marked_as_a_boss(both, standing, taken):
    hag = "Hag CR 9\nAC 20, touch 11, flat-footed 19\nhp 90 (12d10+24)"
    assert both("damage", damage="20 slashing", target=hag, **standing)["taken"] == taken
