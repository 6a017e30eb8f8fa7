"""The d20 calculators under a table's standing modifiers, and for the creatures that a reader has chosen."""

import pytest

from rulespkg.pf1.ready_made import CHARACTERS, MONSTERS
from tests.published import PUBLISHED
from widgets import calculate

EVERY_RULES = ["core", "pathfinal", "three-action", "pathfinal,three-action"]
TAKE_A_CREATURE = [
    *("attack-bonus", "armor-class", "cmb", "cmd", "conditions", "escape-bonds", "fighting-defensively", "maneuver"),
    *("saving-throw", "feint", "demoralize", "power-attack", "two-weapons", "natural-attacks", "weapon-damage"),
    *("hamstring", "throw", "scanned"),
]
PALADIN, STALKER, RANGER = "Enlarged paladin", "Gloom stalker", "Longbow ranger\nRoutine: 2"
SWORD = {"weapon": "longsword", "str": 4}
WEIGHED = {"bab": 1, "attack_bonus": 5, "weapon_damage": "1d8+4", "ac": 16}


def values(id, *keys, project=None, **inputs):
    found = calculate(id, {"rules": "core", **inputs}, project=project)["values"]
    return found[keys[0]] if len(keys) == 1 else tuple(found[key] for key in keys)


@pytest.fixture
def standing(play):
    """The project in which each (statistic, amount, type) is a house rule."""

    def project(*modifiers):
        rule = (
            '[[house-rule]]\nname = "Rule {}"\ntext = "More."\nmodifier = {{ to = "{}", amount = {}, type = "{}" }}\n'
        )
        return play("".join(rule.format(at, *each) for at, each in enumerate(modifiers, 1)))

    return project


def test_a_standing_attack_bonus_counts_once_in_every_roll(standing):
    ours = standing(("attack", 2, "untyped"))
    assert values("attack-bonus", "attack", bab=4, str=3, project=ours) == 9
    assert values("attack-bonus", "attack", as_character=PALADIN, project=ours) == 16
    assert values("two-weapons", "main_hand", "off_hand", bab=4, str=3, feat="twf", project=ours) == ([5], [5])
    assert values("natural-attacks", "attacks", bab=4, str=3, project=ours)[0]["bonus"] == 9
    assert values("cmb", "cmb", bab=4, str=3, project=ours) == 9
    assert values("maneuver", "needed", cmb=7, cmd=20, project=ours) == 11
    assert values("fighting-defensively", "hit", attack_bonus=7, ac=16, project=ours) == 0.5
    assert values("power-attack", "mean_without", **WEIGHED, project=ours) == pytest.approx(0.6 * 1.05 * 8.5)


@pytest.mark.parametrize(
    ("modifiers", "added"),
    [
        ([("damage", 3, "untyped")], 3),
        ([("damage", 2, "morale"), ("damage", 2, "morale")], 2),
        ([("damage", 2, "morale"), ("damage", 2, "luck")], 4),
    ],
)
def test_standing_damage_bonuses_reach_every_hit_and_stack_by_type(modifiers, added, standing):
    ours = standing(*modifiers)
    assert values("weapon-damage", "dice", **SWORD, project=ours) == f"1d8+{4 + added}"
    assert values("two-weapons", "main_damage", "off_damage", str=4, project=ours) == (4 + added, 2 + added)
    assert values("natural-attacks", "attacks", str=4, project=ours)[0]["damage"] == f"1d6+{6 + added}"
    assert values("power-attack", "mean_without", **WEIGHED, project=ours) == pytest.approx(0.5 * 1.05 * (8.5 + added))


def test_a_typed_bonus_does_not_stack_with_a_standing_one(standing):
    assert (
        values("weapon-damage", "bonus", **SWORD, modifiers="+1 morale", project=standing(("damage", 2, "morale"))) == 6
    )


def test_a_standing_strength_bonus_is_shared_out_by_the_grip(standing):
    ours = standing(("str", 2, "untyped"))
    assert values("weapon-damage", "dice", weapon="greatsword", grip="2h", str=3, project=ours) == "2d6+7"
    assert values("two-weapons", "main_hand", "main_damage", "off_damage", str=3, project=ours) == ([-1], 5, 2)
    assert values("natural-attacks", "attacks", str=3, project=ours)[0]["damage"] == "1d6+7"
    assert values("cmd", "cmd", "cmb", str=3, project=ours) == (15, 5)
    assert values("power-attack", "mean_without", **WEIGHED, project=ours) == pytest.approx(0.6 * 1.05 * 10.5)


def test_standing_modifiers_reach_defences_and_checks(standing):
    ours = standing(("ac", 1, "luck"), ("will", 2, "luck"), ("checks", 3, "luck"))
    assert values("armor-class", "ac", "touch", armor=4, project=ours) == (15, 11)
    assert values("cmd", "cmd", project=ours) == 11
    assert values("attack-bonus", "needed", ac=15, project=ours) == 16
    assert [values("saving-throw", "bonus", save=each, project=ours) for each in ("reflex", "will")] == [0, 2]
    assert [values(id, "chance", project=ours) for id in ("feint", "demoralize")] == [0.7, 0.65]


@pytest.mark.parametrize(("id", "inputs"), [("weapon-damage", SWORD), ("power-attack", WEIGHED), ("two-weapons", {})])
def test_the_working_names_a_standing_modifier(id, inputs, standing):
    steps = calculate(id, inputs, project=standing(("damage", 3, "untyped")))["steps"]
    assert any(step["text"].startswith("Rule 1") and step["part"] != "House rules at this table" for step in steps)


@pytest.mark.parametrize(
    ("strength", "rating", "dice"),
    [(3, "", "1d8+3"), (3, 0, "1d8"), (3, 2, "1d8+2"), (1, 2, "1d8+1"), (-1, "", "1d8−1")],
)
def test_a_composite_bow_with_no_rating_suits_its_owner(strength, rating, dice):
    assert values("weapon-damage", "dice", weapon="composite longbow", str=strength, rating=rating) == dice


def test_the_paladins_power_attack_keeps_his_grip_and_weighs_his_whole_turn():
    # Against AC 21, +14/+9 hit on 14 and 9 faces for 20.5, and +11/+6 on 11 and 6 for 29.5. Criticals add a tenth.
    answer = calculate("power-attack", {"as_character": PALADIN, "ac": 21, "rules": "core"})
    found = [answer["values"][key] for key in ("damage", "mean_without", "mean_with")]
    assert found == pytest.approx([9, 23 / 20 * 20.5 * 1.1, 17 / 20 * 29.5 * 1.1])
    assert "use it" in answer["notes"][0]


@pytest.mark.parametrize("rules", EVERY_RULES)
@pytest.mark.parametrize("against", ["AC 21", STALKER, "Warded statue", "Barrow sentry\nEffects: prone"])
@pytest.mark.parametrize("character", [PALADIN, RANGER, f"{STALKER}\nEffects: shaken, power attack"])
def test_a_chosen_pair_gets_the_attack_pages_figures(character, against, rules):
    pair = {"as_character": character, "against": against, "rules": rules}
    page = calculate("attack", pair)["values"]
    weighed = values("power-attack", "mean_with", "mean_without", **pair)
    assert weighed == (page["mean_with_power_attack"], page["mean_without_power_attack"])
    assert values("attack-bonus", "whole_turn", "needed", **pair) == (page["bonuses"], page["needed"][0])


@pytest.mark.parametrize(
    ("character", "condition", "reason"), [(RANGER, "prone", "crossbows"), (PALADIN, "grappled", "two hands")]
)
def test_an_attack_that_the_rules_forbid_has_no_chance(character, condition, reason):
    answer = calculate("attack-bonus", {"as_character": character, "conditions": condition, "ac": 15})
    assert [answer["values"][key] for key in ("allowed", "chance", "full_attack")] == [False, 0, []]
    assert reason in answer["answer"]


def test_a_crossbow_works_while_prone_and_a_bite_while_grappled():
    assert values("attack-bonus", "attack", as_character="light crossbow +6 (1d8)", conditions="prone") == 6
    brute = "greatsword +9 (2d6+6), bite +4 (1d6+2)"
    assert values("attack-bonus", "attack", "full_attack", as_character=brute, conditions="grappled") == (2, [2])


@pytest.mark.parametrize(
    ("id", "inputs", "expected"),
    [
        ("attack-bonus", {}, {"attack": 12, "needed": 12, "full_attack": [12, 7]}),
        ("armor-class", {"effects": "cover"}, {"ac": 24, "touch": 14, "flat_footed": 24}),
        ("cmb", {"maneuver": "trip", "target_effects": "prone"}, {"cmb": 13, "needed": 13}),
        ("cmd", {}, {"cmd": 26, "cmb": 13}),
        ("maneuver", {"target_effects": "stunned"}, {"needed": 8}),
        ("hamstring", {}, {"needed": 17}),
        ("throw", {}, {"needed": 17}),
        ("escape-bonds", {}, {"dc": 37, "chance": 0}),
        ("saving-throw", {"save": "will"}, {"bonus": 7}),
        ("conditions", {"conditions": "shaken"}, {"conditions": ["frightened"]}),
        ("fighting-defensively", {"trade": "both"}, {"penalty": -7, "ac_bonus": 5, "hit": 0.1, "be_hit": 0.55}),
        ("feint", {"bluff": 18}, {"dc": 22, "chance": 0.55}),
        ("demoralize", {"intimidate": 14, "compared": "larger"}, {"dc": 22, "chance": 0.55}),
        ("weapon-damage", {"effects": "sickened, power attack"}, {"dice": "3d6+17", "bonus": 17}),
        ("scanned", {"which_save": "reflex"}, {"ac": 20, "ac_others": 21, "save": 9}),
    ],
)
def test_a_shaken_paladin_and_a_gloom_stalker_take_the_examples_place(id, inputs, expected):
    found = chosen(id, f"{PALADIN}\nEffects: shaken", STALKER, **inputs).as_data()["values"]
    assert {key: found[key] for key in expected} == expected


def chosen(id, character, foe, **inputs):
    calculator = PUBLISHED.calculator(id)
    names = {field.name for field in calculator.inputs}
    pair = {name: text for name, text in (("as_character", character), ("against", foe)) if name in names}
    assert pair
    return PUBLISHED.run(id, {**calculator.example, "rules": "core", **pair, **inputs})


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Melee greataxe +11 (1d12+6) or longsword +9/+4 (1d8+4), short sword +8 (1d6+2)", ([9, 4], [8], 4, 2)),
        ("2 daggers +8/+3 (1d4+2)", ([8, 3], [8, 3], 2, 2)),
        ("longsword +9/+4 (1d8+4); BAB 6; Str 18; Feats Two-Weapon Fighting", ([5, 0], [5], 4, 2)),
    ],
)
def test_two_weapons_are_a_characters_printed_pair_or_else_its_weapon_and_another(line, expected):
    assert values("two-weapons", "main_hand", "off_hand", "main_damage", "off_damage", as_character=line) == expected


def test_three_actions_drop_the_off_hands_later_attacks():
    assert values("two-weapons", "off_hand", bab=11, str=4, feat="greater", light="yes", rules="three-action") == [13]


def test_natural_attacks_are_a_monsters_own_with_its_effects():
    answer = calculate("natural-attacks", {"as_character": STALKER, "power_attack": "yes", "rules": "core"})
    assert answer["answer"] == "Bite +12 (1d8+12), 2 claws +12 (1d6+12)"
    assert [each["name"] for each in values("natural-attacks", "attacks", attacks="2 hooves, other")] == [
        "hoof",
        "other",
    ]


def test_a_foes_stat_block_tells_what_cannot_be_done_to_it():
    assert values("feint", "chance", bluff=30, against="Barrow sentry") == 0
    assert values("feint", "chance", bluff=10, against="Thicket boar") == 0.55
    assert not values("maneuver", "allowed", maneuver="trip", as_character="Nimble rogue", against=STALKER)
    assert values("cmd", "against_trip", as_character="CMD 14 (18 vs. trip)") == 18


@pytest.mark.parametrize("id", TAKE_A_CREATURE)
def test_any_creature_gets_an_answer_on_either_side(id):
    creatures = [*CHARACTERS, *MONSTERS, "longsword +9/+4 (1d8+6)", "net +5 touch (entangle)", "AC 15"]
    for at, character in enumerate(creatures):
        answer = chosen(id, character, creatures[-at], rules=EVERY_RULES[at % 4]).answer_or_raise()
        answer.figures()
        for working in answer.working:
            total = working.total.replace("−", "-")
            if total.lstrip("+-").isdigit():
                assert sum(step.amount or 0 for step in working.steps if step.counts) == int(total)


def test_a_weapons_dice_are_still_named_where_their_average_is_dealt():
    inputs = {"rules": "three-action", "average-damage": "on"}
    assert values("weapon-damage", "dice", "mean", **SWORD, **inputs) == ("1d8+4", 9)
    assert values("weapon-damage", "dice", "mean", as_character=RANGER) == ("1d8+3 plus 1d6 fire", 11)
