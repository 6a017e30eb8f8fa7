import pytest

from widgets import calculate

EVERY_RULES = ["core", "pathfinal", "three-action", "pathfinal,three-action"]


def values(id, **inputs):
    return calculate(id, inputs)["values"]


@pytest.mark.parametrize("rules", EVERY_RULES)
def test_damage_is_the_same_under_any_rules_until_a_layers_input_is_given(rules):
    found = values("damage", damage="7 slashing + 4 fire", target="DR 10/—", rules=rules)
    assert (found["taken"], found["healed"]) == (4, 0)


@pytest.mark.parametrize(("order", "expected", "other"), [("multiply-first", 35, 30), ("subtract-first", 30, 35)])
def test_the_paladins_blow_names_its_ruling_and_what_the_other_would_give(order, expected, other):
    inputs = {"damage": "3d6+19 physHoly", "rolled": "30", "qualities": "+1", "target": "DR 10/silver; Weak holy"}
    result = calculate("damage", {**inputs, "damage-order": order})
    assert (result["values"]["taken"], result["values"]["ac"]) == (expected, -4)
    assert any(order in step["text"] for step in result["steps"])
    assert f"gives {other}." in result["notes"][-1]


def test_dice_give_the_exact_average_of_damage_and_of_healing():
    found = values("damage", damage="1d8 plus 1d6 fire", target="DR 5/—; Absorb fire")
    assert (found["taken"], found["healed"], found["min"], found["max"]) == (0.75, 3.5, -6, 2)


def test_a_thousand_dice_of_two_types_still_get_an_average():
    assert values("damage", damage="500d6 plus 500d6 fire")["taken"] == 3500


def test_a_roll_under_1_is_1_nonlethal():
    found = values("damage", damage="1d4−3", rolled="−2")
    assert (found["taken"], found["nonlethal"]) == (1, 1)


def test_a_critical_on_the_weak_gives_the_dc_of_the_save():
    found = values("damage", damage="10", critical="×3", attack_bonus="+9", target="Weak critical hits")
    assert (found["taken"], found["stun_dc"]) == (45, 19)


def test_the_level_bonus_and_house_dr_join_in_under_both_layers():
    inputs = {"damage": "20 physFire", "target": "Weak fire", "level": 8, "target_level": 9, "class_dr": 2}
    assert values("damage", **inputs, rules="pathfinal,three-action")["taken"] == 36 - 5


def test_a_whole_stat_block_serves_as_the_target_and_what_was_not_counted_is_listed():
    block = """Rime Wight CR 4
    NE Medium undead
    AC 17, touch 11, flat-footed 16 (+1 Dex, +6 natural)
    hp 38 (5d8+15)
    Defensive Abilities rime shell; DR 5/silver; Immune cold; Weaknesses vulnerability to fire"""
    result = calculate("damage", {"damage": "9 slashing + 6 fire + 5 ice + 2 shadow", "target": block})
    assert (result["values"]["taken"], result["values"]["healed"]) == (13, 2)
    assert any("rime shell" in note for note in result["notes"])


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"target": "Weak fier"}, "target: .*Did you mean “fire”"),
        ({"target": "Guard 2", "rules": "core"}, "target: “guard 2” needs a rule of pathFinal Fantasy"),
        ({"damage": "9 physFire", "rules": "three-action"}, "damage: “physfire” needs a rule of pathFinal Fantasy"),
        ({"damage": "9 fier", "rules": "core"}, "damage: .*Did you mean “fire”"),
        ({"damage": "1d6", "rolled": "7"}, "rolled: .*1 to 6"),
        ({"damage": "100000d100000"}, "damage: .*limit"),
    ],
)
def test_damage_refuses_bad_input_by_name(inputs, message):
    with pytest.raises(ValueError, match=message):
        calculate("damage", {"damage": "9", **inputs})


def test_a_critical_says_what_to_roll_and_how_often():
    found = values("critical", damage="1d8+5 plus 1d6 fire", multiplier="x3", threat="19-20", bonus=9, ac=20)
    assert (found["dice"], found["mean"], found["ordinary_mean"]) == ("3d8+15 plus 1d6 fire", 32, 13)
    assert found["chance"] == pytest.approx(0.1 * 0.5)
    assert found["attack_mean"] == pytest.approx(0.45 * 13 + 0.05 * 32)


def test_improved_critical_doubles_the_range_but_a_threat_must_still_hit():
    chances = [values("critical", damage="1d6", threat=18, improved="yes", ac=ac)["chance"] for ac in (11, 19)]
    assert chances == pytest.approx([0.3 * 0.5, 0.1 * 0.1])


def test_a_large_paladins_greatsword():
    found = values("weapon-damage", weapon="Greatsword", size="large", str=6, grip="two-handed", modifiers="+1")
    assert (found["dice"], found["mean"]) == ("3d6+10", 20.5)


@pytest.mark.parametrize(
    ("weapon", "bonus"),
    [("dagger", 4), ("rapier", 4), ("longsword", 6), ("longbow", 0), ("composite longbow", 2), ("light crossbow", 0)],
)
def test_a_named_weapon_takes_only_the_strength_that_it_can(weapon, bonus):
    assert values("weapon-damage", weapon=weapon, str=4, grip="two-handed", rating=2)["bonus"] == bonus
