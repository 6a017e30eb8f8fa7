"""Corners of the base game that come up at a table, each worked out from the rules' text."""

import pytest

from widgets import calculate

EVERY_RULES = ["core", "pathfinal", "three-action", "pathfinal,three-action"]


def values(id, *keys, **inputs):
    found = calculate(id, inputs)["values"]
    return found[keys[0]] if len(keys) == 1 else tuple(found[key] for key in keys)


@pytest.mark.parametrize("rules", EVERY_RULES)
@pytest.mark.parametrize(
    ("conditions", "allowed", "barred"),
    [
        ("stunned", "", "move"),
        ("dazed", "", "speak"),
        ("dying", "", "delay"),
        ("nauseated", "move", "strike"),
        ("nauseated", "move", "move, move"),
        ("nauseated", "move", "move, swift spell"),
        ("entangled", "move 15 ft", "move 20 ft"),
        ("entangled, exhausted", "move 5 ft", "move 10 ft"),
        ("grappled", "strike", "move"),
        ("pinned", "cast", "strike"),
        ("panicked", "move", "strike"),
        ("prone", "crawl, strike", "move"),
    ],
)
def test_a_condition_narrows_the_turn_under_all_rules(rules, conditions, allowed, barred):
    assert values("turn", "legal", rules=rules, actions=barred)
    assert values("turn", "legal", rules=rules, actions=allowed, conditions=conditions)
    assert not values("turn", "legal", rules=rules, actions=barred, conditions=conditions)


@pytest.mark.parametrize(
    ("conditions", "actions", "legal"),
    [
        ("fatigued", "charge", False),
        ("blinded", "withdraw", False),
        ("staggered", "charge 30 ft", True),
        ("staggered", "move, strike", False),
        ("disabled", "charge 20 ft", False),
        ("pinned", "escape grapple", True),
        ("pinned", "drink potion", False),
        ("grappled", "full attack", True),
        ("grappled", "5-foot step, full attack", False),
        ("prone", "stand up, move", True),
        ("", "move, drop prone", True),
        ("", "drop prone, move", False),
        ("", "climb 15 ft", True),
        ("", "climb 20 ft", False),
    ],
)
def test_what_a_hampered_turn_holds_in_the_base_game(conditions, actions, legal):
    assert values("turn", "legal", rules="core", actions=actions, conditions=conditions) is legal


def test_a_climb_at_half_speed_names_its_price():
    assert "−5" in calculate("turn", {"rules": "core", "actions": "climb 15 ft"})["notes"][0]


@pytest.mark.parametrize(
    ("modifiers", "conditions", "touch", "incorporeal"),
    [
        ("+4 armor (mage armor)", "", 12, 16),
        ("+4 shield (shield spell), +1 deflection", "cover", 17, 17),
        ("+2 shield (reinforced buckler)", "cover", 16, 12),
        ("+2 shield (ring of force)", "", 12, 14),
    ],
)
def test_only_force_stops_an_incorporeal_touch_even_under_better_armor(modifiers, conditions, touch, incorporeal):
    inputs = {"armor": 6, "dex": 2, "modifiers": modifiers, "conditions": conditions}
    assert values("armor-class", "touch", "incorporeal_touch", **inputs) == (touch, incorporeal)


@pytest.mark.parametrize(("rules", "bonus"), [("core", 0), ("three-action", 4), ("pathfinal,three-action", 4)])
def test_power_attack_is_weighed_with_the_level_bonus(rules, bonus):
    inputs = {"bab": 8, "grip": "2h", "attack_bonus": 14, "weapon_damage": "3d6+10", "threat": 19, "ac": 20, "level": 8}
    expected = (0.75 * 1.1 * (20.5 + bonus), 0.6 * 1.1 * (29.5 + bonus))
    assert values("power-attack", "mean_without", "mean_with", rules=rules, **inputs) == pytest.approx(expected)


def test_power_attack_is_weighed_with_average_damage_but_criticals_are_rolled():
    inputs = {"bab": 1, "attack_bonus": 9, "weapon_damage": "1d8", "ac": 20, "average-damage": "on"}
    assert values("power-attack", "mean_without", rules="three-action", **inputs) == pytest.approx(
        0.475 * 5 + 0.025 * 9
    )


def test_routines_add_the_level_bonus_to_every_attack():
    inputs = {"rules": "three-action", "bab": 6, "str": 4, "level": 8}
    assert values("two-weapons", "main_damage", "off_damage", **inputs) == (8, 6)
    assert values("natural-attacks", "attacks", **inputs)[0]["damage"] == "1d6+10"


def test_a_broken_weapon_threatens_only_on_a_20_and_only_doubles():
    assert values("attack-bonus", "critical", bab=6, ac=10, threat=18, conditions="broken") == 0.05 * 15 / 20
    mean = values(
        "attack", "mean", rules="core", attack="pick +11 (1d6+6/18-20/x4)", target="AC 20", conditions="broken"
    )
    assert mean == pytest.approx(0.5 * 1.05 * 7.5)


def test_a_broken_weapon_does_not_hinder_a_bull_rush():
    assert [values("cmb", "cmb", maneuver=each, bab=4, conditions="broken") for each in ("bull rush", "trip")] == [4, 2]


def test_a_target_with_no_legs_cannot_be_tripped():
    assert not values("maneuver", "allowed", maneuver="trip", legs=0)


def test_a_monsters_free_trip_cannot_backfire():
    assert values("maneuver", "result", maneuver="trip", cmd=20, roll=2, free_trip="yes") == "Nothing happens"


def test_a_dagger_used_at_range_is_thrown_and_adds_strength():
    assert values("weapon-damage", "dice", weapon="dagger", grip="ranged", str=3) == "1d4+3"


def test_a_long_large_ally_does_not_flank_from_10_feet():
    placed = {"attacker": "e6", "target": "f6", "ally": "h6", "ally_size": "large"}
    assert [values("grid", "flanking", ally_long=long, **placed) for long in ("no", "yes")] == [True, False]


@pytest.mark.parametrize(
    ("then", "hp", "state"),
    [
        ("aid", -3, "stable"),
        ("wake", -3, "dying"),
        ("aid, wake", -3, "disabled"),
        ("aid, wake, heal 1", -2, "disabled"),
        ("aid, wake, strain", -4, "dying"),
        ("aid, wake, damage 1, aid", -4, "stable"),
    ],
)
def test_a_stable_character_wakes_disabled_and_acting_starts_the_dying_again(then, hp, state):
    assert values("hit-points", "hp", "state", hp=10, log=f"damage 13, {then}") == (hp, state)
