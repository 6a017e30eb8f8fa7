"""The lessons' hero attacks at +5 for 1d8+3, has AC 17 and is level 2."""

import pytest

from widgets import calculate


def lesson(name, **inputs):
    return calculate(f"lesson-{name}", {key.replace("_", "-"): text for key, text in inputs.items()})


@pytest.mark.parametrize(
    ("roll", "ac", "hit", "why"),
    [(9, 15, False, "short of"), (10, 15, True, "a tie"), (20, 40, True, "always"), (1, 5, False, "always")],
)
def test_an_attack_says_why_it_hit_or_missed(roll, ac, hit, why):
    result = lesson("attack", roll=roll, ac=ac)
    assert result["values"]["hit"] is hit
    assert why in result["answer"]


def test_damage_follows_the_tables_level_bonus_and_its_averages():
    assert lesson("damage", roll=1)["values"]["damage"] == 1 + 3
    assert lesson("damage", roll=1, rules="three-action")["values"]["damage"] == 1 + 3 + 1
    averaged = lesson("damage", roll=1, rules="three-action", average_damage="on")
    assert averaged["values"]["damage"] == 5 + 3 + 1
    assert "average" in averaged["notes"][-1]


def test_a_confirmed_threat_counts_the_die_and_the_bonus_twice():
    assert lesson("critical", dice="10, 4, 7")["values"] == {"critical": True, "damage": 4 + 7 + 6}
    assert lesson("critical", dice="9, 4, 7")["values"] == {"critical": False, "damage": 4 + 3}


def test_two_strikes_fit_only_at_a_three_action_table():
    assert not lesson("turn", actions="strike, strike")["values"]["legal"]
    assert lesson("turn", actions="strike, strike", rules="three-action")["values"]["legal"]
    assert "left out" in lesson("turn", actions="full attack", rules="three-action")["notes"][-1]


def test_fighting_defensively_turns_a_narrow_hit_into_a_miss():
    assert lesson("defend", dice="13")["values"] == {"hit": True, "ac": 17}
    assert lesson("defend", dice="13", defensive="yes")["values"] == {"hit": False, "ac": 19}


def test_a_fallen_hero_sinks_until_stable_and_dies_at_minus_constitution():
    assert lesson("dying", log="hit 9, stabilise 10")["values"] == {"state": "dying", "hp": -4}
    assert lesson("dying", log="hit 9, stabilise 11")["values"] == {"state": "stable", "hp": -3}
    assert lesson("dying", log="hit 9, hit 6, hit 5")["values"] == {"state": "dead", "hp": -14}


def test_the_ogre_is_harder_to_trip_than_the_goblin():
    assert lesson("maneuver", dice="7")["values"]["success"]
    assert not lesson("maneuver", dice="12", foe="ogre")["values"]["success"]


@pytest.mark.parametrize("rules", ["core", "pathfinal,three-action"])
def test_power_attack_pays_against_the_goblin_and_not_against_the_highest_ac(rules):
    assert [lesson("power-attack", guess="no", ac=ac, rules=rules)["values"]["pays"] for ac in (15, 24)] == [
        True,
        False,
    ]


def test_power_attacks_averages_include_misses_and_criticals():
    means = lesson("power-attack", guess="yes")["values"]
    assert (means["plain"], means["traded"]) == pytest.approx((0.55 * 1.1 * 7.5, 0.5 * 1.1 * 9.5))


def test_dr_stops_the_sword_but_not_the_mace_or_fire():
    taken = [lesson("weakness", weapon=each)["values"]["taken"] for each in ("sword", "mace", "fire spell")]
    assert taken == [7, 12, 12]


def test_only_a_pathfinal_table_meets_guard_and_absorption():
    knight = lesson("weakness", monster="knight", rules="pathfinal")
    assert (knight["values"]["taken"], knight["notes"][-1]) == (0, "A second hit like it would deal 12.")
    assert lesson("weakness", monster="bomb", weapon="fire spell", rules="pathfinal")["values"]["healed"] == 12
    with pytest.raises(ValueError, match=r"^monster: "):
        lesson("weakness", monster="knight")


def test_each_roll_at_deaths_door_needs_one_more():
    assert "needs 4" in lesson("deaths-door", rolls="2, 3")["answer"]
    assert not lesson("deaths-door", rolls="2, 2")["values"]["alive"]


def test_a_pathways_action_holds_two_attacks_but_not_an_attack_and_a_spell():
    assert [lesson("round", actions=each)["values"]["legal"] for each in ("2 attacks", "attack, spell")] == [
        True,
        False,
    ]


def test_a_scentfinder_save_is_a_strike_turned_over():
    assert lesson("strike", dice="12, 4")["values"] == {"degree": "success", "damage": 4}
    assert lesson("save", dice="12, 4")["values"] == {"degree": "success", "damage": 1}
