import pytest

from widgets import calculate

EVERY_RULES = ["core", "pathfinal", "three-action", "pathfinal,three-action"]
PALADIN = {"bab": 8, "grip": "two-handed", "attack_bonus": 14, "weapon_damage": "3d6+10", "threat": "19–20"}
ROGUE = {"bab": 4, "str": 1, "dex": 4, "finesse": "yes"}


def values(id, *keys, **inputs):
    found = calculate(id, inputs)["values"]
    return found[keys[0]] if len(keys) == 1 else tuple(found[key] for key in keys)


def notes(id, **inputs):
    return " ".join(calculate(id, inputs)["notes"])


@pytest.mark.parametrize("rules", EVERY_RULES)
def test_power_attack_steps_up_from_bab_3_to_4_under_all_rules(rules):
    assert [values("power-attack", "penalty", "damage", bab=bab, rules=rules) for bab in (3, 4)] == [(-1, 2), (-2, 4)]


@pytest.mark.parametrize("grip", ["one bite", "Sole natural attack", "2H", "two\u2011handed", "both hands"])
def test_power_attack_at_bab_9_gives_9_for_a_sole_bite_or_two_hands(grip):
    assert values("power-attack", "penalty", "damage", bab=9, grip=grip) == (-3, 9)


def test_power_attack_at_bab_0_does_nothing_and_says_why():
    assert values("power-attack", "penalty", "damage", "available", bab=0) == (0, 0, False)
    assert "+1 or more" in notes("power-attack", bab=0)


def test_only_the_base_game_asks_for_the_feat():
    assert ["Power Attack feat" in notes("power-attack", bab=1, rules=each) for each in EVERY_RULES[:2]] == [
        True,
        False,
    ]


def test_power_attack_stops_paying_where_the_lost_hits_outweigh_the_damage():
    # 13 damage on n faces against 16 on one fewer: it pays while n is 6 or more, and again when n is stuck at 1.
    fighter = {"bab": 1, "grip": "two-handed", "attack_bonus": 5, "weapon_damage": "2d6+6"}
    assert values("power-attack", "stops_paying", **fighter) == 21
    assert "From AC 25" in notes("power-attack", **fighter)
    assert "Against AC 22, leave it off" in notes("power-attack", **fighter, ac=22)


def test_a_full_attack_counts_iteratives_or_three_strikes():
    # Against AC 20, +11 hits on 12 faces and +6 on 7. A hit averages 29.5, and criticals add a tenth.
    means = [
        values("power-attack", "mean_with", **PALADIN, ac=20, full_attack="yes", rules=each) for each in EVERY_RULES
    ]
    assert means == pytest.approx([19 / 20 * 29.5 * 1.1] * 2 + [36 / 20 * 29.5 * 1.1] * 2)


@pytest.mark.parametrize(("rules", "bonus"), list(zip(EVERY_RULES, [5, 8, 5, 8], strict=True)))
def test_a_finesse_trip_uses_dexterity_without_a_feat_only_in_pathfinal(rules, bonus):
    assert values("cmb", "cmb", **ROGUE, maneuver="Trip", rules=rules) == bonus


def test_cmb_adds_feats_and_conditions_and_gives_the_chance():
    inputs = {"maneuver": "dirty-trick", "training": "greater", "conditions": "shaken", "size": "small", "cmd": 20}
    assert values("cmb", "cmb", "ability", "needed", "chance", **ROGUE, **inputs) == (9, "dex", 11, 0.5)


def test_cmb_gives_no_chance_against_a_target_that_is_too_large():
    answer = calculate("cmb", {"maneuver": "throw", "cmd": 10, "target_size": "large"})
    assert "chance" not in answer["values"]
    assert "too large" in answer["notes"][0]


def test_a_score_typed_for_a_modifier_gets_a_warning():
    assert "enter +4" in notes("cmb", str=18)


@pytest.mark.parametrize(
    ("inputs", "needed"),
    [
        ({"maneuver": "trip", "legs": 4}, 14),
        ({"maneuver": "disarm", "legs": 4, "unarmed": "yes"}, 14),
        ({"maneuver": "steal", "fastened": "yes"}, 15),
        ({"maneuver": "grapple", "maintaining": "yes"}, 5),
        ({"maneuver": "drag", "training": "improved", "aoo_damage": 5}, 13),
        ({"maneuver": "sunder", "target_state": "stunned"}, 6),
        ({"maneuver": "sunder", "target_state": "helpless"}, 1),
        ({"maneuver": "throw", "holding": "yes", "rules": "pathfinal"}, 5),
    ],
)
def test_each_maneuver_takes_its_own_modifiers(inputs, needed):
    assert values("maneuver", "needed", cmb=5, cmd=15, **inputs) == needed


def test_keeping_up_a_grapple_does_not_provoke():
    assert "provokes no" in notes("maneuver", maneuver="grapple", maintaining="yes")
    assert "provokes an" in notes("maneuver", maneuver="grapple")


def test_a_modifier_for_another_maneuver_is_not_dropped_in_silence():
    assert "no difference" in notes("maneuver", maneuver="trip", whip="yes")


def test_cmd_is_20_or_17_flat_footed():
    assert values("cmd", "cmb", "cmd", "flat_footed", bab=4, str="+3", dex=2, modifiers="dodge +1") == (7, 20, 17)


def test_armor_class_lists_the_bonus_that_did_not_stack():
    cleric = {"armor": 6, "dex": 4, "max_dex": 3, "modifiers": "+4 armor (mage armor), +1 deflection"}
    assert values("armor-class", "ac", "touch", "flat_footed", **cleric) == (20, 14, 17)
    assert "Mage armor" in notes("armor-class", **cleric)


def test_the_large_paladin_needs_a_9_against_ac_20():
    paladin = {"bab": 8, "str": 6, "size": "large", "modifiers": "+1 enhancement", "power_attack": "yes", "ac": 20}
    assert values("attack-bonus", "full_attack", "needed", **paladin) == ([11, 6], 9)
    assert values("attack-bonus", "chance", **paladin, miss_chance="50%") == 0.3


def test_two_weapons_lose_their_iteratives_but_not_their_penalty_under_three_actions():
    ranger = {"bab": 6, "str": 4, "feat": "twf", "light": "yes"}
    assert values("two-weapons", "main_hand", "off_hand", "off_damage", **ranger) == ([8, 3], [8], 2)
    assert values("two-weapons", "whole_turn", **ranger, rules="three-action") == [8] * 6


def test_natural_attacks_come_out_as_a_stat_block_prints_them():
    beast = {"attacks": "bite, 2 claws, tail slap", "bab": 6, "str": 5, "size": "large"}
    assert (
        calculate("natural-attacks", beast)["answer"] == "Bite +10 (1d8+5), 2 claws +10 (1d6+5), tail slap +5 (1d8+2)"
    )
    assert calculate("natural-attacks", {"bab": 9, "str": 3, "power_attack": "yes"})["answer"] == "Bite +9 (1d6+13)"


def test_a_strength_penalty_is_never_scaled_on_a_natural_attack():
    assert calculate("natural-attacks", {"attacks": "bite", "str": -2})["answer"] == "Bite −2 (1d6−2)"


def test_conditions_come_to_their_sum():
    inputs = {"conditions": "entangled, shaken, sickened", "dex": 3}
    assert values("conditions", "melee", "ranged", "melee_ac", "reflex", "will", **inputs) == (-6, -8, -2, -6, -4)


def test_a_stunned_creature_loses_dexterity_dodge_and_2_more():
    assert values("conditions", "melee_ac", "cmd", conditions="stunned", dex=3, dodge=1) == (-6, -6)


def test_negative_levels_are_not_counted_again_for_the_ticked_box():
    assert values("conditions", "melee", conditions="energy drained", negative_levels=3) == -3


def test_fighting_defensively_shows_both_sides_of_the_bargain():
    inputs = {"bab": 8, "trade": "both", "attack_bonus": 12, "ac": 16, "own_ac": 18, "foe_attack": 8}
    assert values("fighting-defensively", "penalty", "ac_bonus", "hit", "be_hit", **inputs) == (-7, 5, 0.5, 0.3)


def test_a_saving_throw_passes_on_a_tie():
    assert values("saving-throw", "bonus", "chance", save="Will", base=4, ability=1, dc=15, conditions="shaken") == (
        3,
        0.45,
    )


@pytest.mark.parametrize(
    ("id", "inputs", "message"),
    [
        ("power-attack", {"bab": "−3"}, "bab: .*out of range"),
        ("power-attack", {"bab": ""}, "bab: Enter a whole number"),
        ("power-attack", {"grip": "two-hnded"}, "grip: .*two-handed"),
        ("power-attack", {"bab": 1, "attack_bonus": 1, "weapon_damage": "999d999-99999"}, "weapon_damage: "),
        ("cmb", {"maneuver": "hamstring", "rules": "core"}, "maneuver: Hamstring comes from pathFinal Fantasy"),
        ("cmb", {"maneuver": "grappel"}, "maneuver: .*grapple"),
        ("conditions", {"conditions": "shakn"}, "conditions: .*shaken"),
        ("armor-class", {"modifiers": "+1 deflction"}, "modifiers: .*deflection"),
        ("armor-class", {"modifiers": "+6 armor, +2 Dex"}, "modifiers: Dexterity has a field"),
        ("armor-class", {"modifiers": "+1 enhancement"}, "modifiers: Add an enhancement"),
        ("attack-bonus", {"kind": "thrown", "distance": 60, "increment": 10}, "distance: .*50 ft"),
        ("attack-bonus", {"kind": "ranged", "distance": 60}, "increment: "),
        ("two-weapons", {"bab": 5, "feat": "improved"}, r"feat: .*\+6"),
        ("scanned", {"ac": 12, "flat_footed_ac": 15}, "flat_footed_ac: "),
    ],
)
def test_impossible_input_names_the_field_and_the_cause(id, inputs, message):
    with pytest.raises(ValueError, match=message):
        calculate(id, inputs)
