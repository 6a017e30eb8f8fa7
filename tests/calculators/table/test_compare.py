"""House rules compared, against hand figures and an icepool model that shares no code with the book."""

import csv
import io
import os
from fractions import Fraction
from pathlib import Path

import icepool
import pytest
from icepool import d

from rulespkg.comparison.builds import BUILDS, character
from rulespkg.comparison.monsters import LEVELS, typical_monster
from rulespkg.pf1.ready_made import CHARACTERS, MONSTERS
from tests.published import PUBLISHED
from widgets import calculate, tables_of
from widgets.views.dataframes import csv_text

RULES = ("core", "pathfinal", "three-action", "pathfinal,three-action")


def values(**inputs):
    return calculate("compare", inputs)["values"]


@pytest.mark.parametrize("inputs", [{}, {"attack": "+5 for 2d6+6, 19–20/×2", "target": "AC 12"}])
def test_a_level_1_fighter_goes_from_10_to_30_with_three_strikes_and_the_monster_gains_too(inputs):
    result = calculate("compare", inputs)
    assert "10.0 a round in the base game and 30.0 with three actions" in result["answer"]
    assert result["values"]["dealt_before"] == pytest.approx(0.7 * 13 * 1.1)
    assert result["values"]["moving"]["three-action"] == pytest.approx(2 * 0.7 * 13 * 1.1)
    # Two claws at +2 against AC 17 for 1d4+1; then six, with 1 more for its 2 Hit Dice.
    assert result["values"]["taken_before"] == pytest.approx(2 * 0.3 * 3.5 * 1.05)
    assert result["values"]["taken_after"] == pytest.approx(6 * 0.3 * 4.5 * 1.05)


def attack_die(bonus, damage, threat, ac, dr):
    def times(face, confirmation):
        lands, confirms = (each == 20 or (each != 1 and each + bonus >= ac) for each in (face, confirmation))
        return lands + (lands and confirms and face >= threat)

    return icepool.map(times, d(20), d(20)).map(lambda n: (n @ damage - dr).clip(0, None) if n else 0).simplify()


def best_round(attacks, threat, ac, dr, steps):
    """`attacks` are (bonus, damage, Power Attack's damage a step); `steps` is 0 for a side that may not trade."""
    rounds = [
        sum(attack_die(bonus - n, damage + n * gain, threat, ac, dr) for bonus, damage, gain in attacks)
        for n in {0, steps}
    ]
    return max(rounds, key=lambda die: die.mean())


def duel_won(dealt, hp, taken, own_hp):
    def drop_rounds(damage, hp):
        total, damage, dropped = icepool.Die([0]), damage.clip(0, hp), [0.0]
        while dropped[-1] < 1 - 1e-9:
            total = (total + damage).clip(0, hp)
            dropped.append(float(total.probability(hp)))
        return dropped

    mine, theirs = drop_rounds(dealt, hp), drop_rounds(taken, own_hp)
    theirs += [1.0] * len(mine)
    return sum((mine[n] - mine[n - 1]) * (1 - (theirs[n] + theirs[n - 1]) / 2) for n in range(1, len(mine)))


@pytest.mark.parametrize("rules", RULES)
def test_a_level_6_fighter_against_an_important_enemy_agrees_with_icepool(rules):
    free, three = "pathfinal" in rules, "three-action" in rules
    # BAB 6, Strength +6, a +1 greatsword and +2 from training; AC 23 and 58 hp. Level 6 gives +3 and DR 1.
    swing = 2 @ d(6) + 12 + 3 * three
    standing = best_round([(bonus, swing, 3) for bonus in ((15, 15, 15) if three else (15, 10))], 19, 19, three, 2)
    moving = best_round([(15, swing, 3)] * (1 + three), 19, 19, three, 2)
    # CR 6: AC 19, 70 hp, two claws at +12 that average 12.5 each, BAB 7 and 8 Hit Dice.
    taken = best_round([(12, d(6) + 9 + 4 * three, 2)] * (6 if three else 2), 20, 23, three, 2 * free)
    ours = values(level=6, tier="important")
    assert [ours[name][rules] for name in ("standing", "moving", "taken")] == pytest.approx(
        [float(each.mean()) for each in (standing, moving, taken)]
    )
    assert ours["duel"][rules] == pytest.approx(duel_won(standing, 70, taken, 58), abs=1e-7)


@pytest.mark.parametrize("rules", RULES)
def test_a_level_1_ranger_agrees_with_icepool_and_pays_for_two_weapons_only_when_using_both(rules):
    free, three = "pathfinal" in rules, "three-action" in rules
    pair = [(3, d(6) + 4, 2), (3, d(6) + 2, 1)]
    standing = best_round(pair * (3 if three else 1), 19, 12, 0, free)
    moving = best_round(pair * 2 if three else [(5, d(6) + 4, 2)], 19, 12, 0, free)
    taken = best_round([(2, d(4) + 1 + three, 2)] * (6 if three else 2), 20, 16, 0, free)
    ours = values(build="ranger")
    assert ours["standing"][rules] == pytest.approx(float(standing.mean()))
    assert ours["moving"][rules] == pytest.approx(float(moving.mean()))
    assert ours["duel"][rules] == pytest.approx(duel_won(standing, 15, taken, 12), abs=1e-7)


def test_the_readers_rulings_reach_each_set_of_rules_that_asks_them():
    ours = values(**{"extra-attacks": "once-a-turn", "third-attack-penalty": "5"})
    assert ours["standing"]["core"] == pytest.approx(0.7 * 13 * 1.1)
    assert ours["standing"]["three-action"] == pytest.approx((0.7 + 0.7 + 0.45) * 13 * 1.1)
    assert ours["taken"]["three-action"] == pytest.approx((0.3 + 0.3 + 0.05 + 0.05) * 4.5 * 1.05)


def test_an_edition_changes_the_comparison_even_just_after_the_standard_one_was_shown(play):
    assert values()["standing"]["pathfinal"] == pytest.approx(0.65 * 16 * 1.1)
    ours = play(
        'rules = ["pathfinal"]\n[[house-rule]]\nname = "Brutal"\ntext = "More."\n'
        'set = { "power-attack.damage-per-step" = 4 }'
    )
    standing = calculate("compare", project=ours)["values"]["standing"]
    assert (standing["pathfinal"], standing["ours"]) == pytest.approx((0.65 * 16 * 1.1, 0.65 * 19 * 1.1))


@pytest.mark.parametrize(
    ("modifiers", "dealt", "taken"),
    [
        # Without them: +5 against AC 12 for 2d6+6, and two claws at +2 against AC 17 for 1d4+1.
        ([("attack", 2, "untyped")], 0.8 * 13 * 1.1, 2 * 0.4 * 3.5 * 1.05),
        ([("damage", 3, "untyped")], 0.7 * 16 * 1.1, 2 * 0.3 * 6.5 * 1.05),
        ([("damage", 2, "morale")] * 2, 0.7 * 15 * 1.1, 2 * 0.3 * 5.5 * 1.05),
        ([("ac", 2, "untyped")], 0.6 * 13 * 1.1, 2 * 0.2 * 3.5 * 1.05),
        ([("str", 2, "untyped")], 0.8 * 16 * 1.1, 2 * 0.4 * 5.5 * 1.05),
    ],
)
@pytest.mark.parametrize("inputs", [{}, {"attack": "greatsword +5 (2d6+6/19-20)"}])
def test_an_editions_standing_modifier_counts_once_on_each_side_and_is_named(play, inputs, modifiers, dealt, taken):
    rule = '[[house-rule]]\nname = "Ours {}"\ntext = "More."\nmodifier = {{ to = "{}", amount = {}, type = "{}" }}\n'
    ours = play("".join(rule.format(at, *each) for at, each in enumerate(modifiers)))
    result = calculate("compare", inputs, project=ours)
    assert (result["values"]["dealt_after"], result["values"]["taken_after"]) == pytest.approx((dealt, taken))
    assert result["values"]["dealt_before"] == pytest.approx(0.7 * 13 * 1.1)
    assert any(step["rule"].startswith("house-rule-ours") for step in result["steps"])


def test_under_three_actions_the_rangers_later_off_hand_attack_is_an_iterative():
    # Level 6: BAB 6, Strength +6, +1 short swords, +2 from training and −2 for two weapons, against AC 19.
    ours = values(build="ranger", level=6)["standing"]
    assert ours["core"] == pytest.approx((0.75 + 0.5) * (12.5 + 9.5) * 1.1)
    assert ours["three-action"] == pytest.approx(3 * 0.75 * (15.5 + 12.5) * 1.1)


def test_a_sample_character_has_the_feats_of_its_level():
    assert [character(BUILDS["archer"], level).has_feat("Deadly Aim") for level in (2, 3)] == [False, True]


def test_effects_reach_the_samples_at_every_level():
    ours = values(effects="shaken", target_effects="prone")
    assert (ours["dealt_before"], ours["taken_before"]) == pytest.approx((0.8 * 13 * 1.1, 2 * 0.1 * 3.5 * 1.05))
    standing = tables_of("compare", {"effects": "shaken"})["Damage dealt, standing still"]
    assert standing.loc[1, "Base game"] == pytest.approx(0.6 * 13 * 1.1)


def test_an_effect_that_only_some_rules_have_is_named_where_it_does_not_count():
    result = calculate("compare", {"target_effects": "scanned"})
    assert result["values"]["dealt_before"] == pytest.approx(0.7 * 13 * 1.1)
    assert result["notes"] == ["Not counted under “Base game” and “Three actions”: scanned."]


def test_a_side_that_cannot_attack_deals_nothing_and_loses():
    result = calculate("compare", {"build": "archer", "effects": "prone"})
    assert (result["values"]["dealt_before"], result["values"]["duel"]["core"]) == (0, 0)
    assert "Prone" in result["notes"][0]


def test_the_chosen_creatures_take_the_place_of_the_examples():
    chosen = {"as_character": "Shield fighter\nEffects: shaken", "against": "Ditch goblin", "power_attack": "no"}
    ours = values(**chosen, attack="club +30 (9d6)", target="AC 40", own_ac="5", level="9")
    # Longsword +5 (1d8+3/19–20), less 2, against AC 14; club +3 (1d4+1) against AC 19.
    assert (ours["dealt_before"], ours["taken_before"]) == pytest.approx((0.5 * 7.5 * 1.1, 0.25 * 3.5 * 1.05))


def test_a_chosen_character_with_no_attack_borrows_the_samples_and_keeps_its_own_ac():
    result = calculate("compare", {"as_character": "AC 15"})
    assert result["values"]["dealt_before"] == pytest.approx(0.7 * 13 * 1.1)
    assert result["values"]["taken_before"] == pytest.approx(2 * 0.4 * 3.5 * 1.05)
    assert "lists no attack" in result["notes"][0]


@pytest.mark.parametrize(("own", "foe"), list(zip(CHARACTERS, MONSTERS, strict=False)))
def test_a_chosen_creature_gives_what_it_gives_when_pasted(own, foe):
    assert values(as_character=own, against=foe) == values(attack=own, target=foe)


def test_fast_healing_counts_in_the_duel():
    plain, healing = (calculate("compare", {"target": f"AC 12; hp 40{more}"}) for more in ("", "; fast healing 5"))
    assert healing["values"]["duel"]["core"] < plain["values"]["duel"]["core"]
    assert healing["notes"] == []


def test_the_paladins_weakness_counts_only_under_pathfinal_and_the_answer_says_so():
    result = calculate(
        "compare",
        {
            "attack": "+1 physHoly greatsword +14/+9 (3d6+10/19-20)",
            "target": "AC 24; hp 90; DR 10/silver; Weak holy",
            "level": 8,
        },
    )
    plain = best_round([(bonus, 3 @ d(6) + 10, 0) for bonus in (14, 9)], 19, 24, 10, 0)
    assert result["values"]["standing"]["core"] == pytest.approx(float(plain.mean()))
    assert result["values"]["standing"]["pathfinal"] == pytest.approx(36.5, abs=0.05)
    assert any("Base game" in note and "weak holy" in note.lower() for note in result["notes"])


def test_pasted_stat_blocks_bring_their_own_level_hit_points_and_attacks():
    ours = values(
        attack="AC 20\nhp 40 (4d10+14)\nMelee club +9 (1d6+4)\nBase Atk +4",
        target="Brute CR 3\nAC 15\nhp 30 (6d8+3)\nMelee slam +9 (1d8+1)",
        power_attack="no",
    )
    assert ours["standing"]["three-action"] == pytest.approx(3 * 0.75 * (7.5 + 2) * 1.05)
    assert ours["taken"]["three-action"] == pytest.approx(3 * 0.5 * (5.5 + 3) * 1.05)
    dealt, taken = attack_die(9, d(6) + 4, 20, 15, 0), attack_die(9, d(8) + 1, 20, 20, 0)
    assert ours["duel"]["core"] == pytest.approx(duel_won(dealt, 30, taken, 40), abs=1e-7)


def test_a_duel_past_the_limits_is_left_blank_and_the_damage_is_still_given():
    result = calculate("compare", {"target": "AC 12; hp 20000"})
    assert result["values"]["duel"]["core"] is None
    assert result["values"]["standing"]["core"] == pytest.approx(10.01)
    assert "limit" in result["notes"][0]


def test_a_character_with_two_routines_chooses_one():
    ours = values(attack="club +5 (1d6) or spear +1 (1d8)", routine=2)
    assert ours["standing"]["core"] == pytest.approx(0.5 * 4.5 * 1.05)
    with pytest.raises(ValueError, match="routine: You have 2 routines"):
        values(attack="club +5 (1d6) or spear +1 (1d8)", routine=3)


def test_your_own_two_weapons_shed_their_penalty_after_a_move_and_no_note_says_otherwise():
    both = calculate("compare", {"attack": "longsword +6 (1d8+3), short sword +6 (1d6+1)", "power_attack": "no"})
    alone = values(attack="longsword +8 (1d8+3)", power_attack="no")
    assert (both["values"]["moving"]["core"], both["notes"]) == (alone["moving"]["core"], [])


def test_damage_that_the_base_game_lacks_is_refused_by_name():
    with pytest.raises(ValueError, match=r"attack: .*physholy"):
        values(attack="sword +5 (2d6+6 physHoly)")


def test_a_notebook_gets_dataframes_and_the_site_a_csv_of_the_same_numbers():
    standing = tables_of("compare")["Damage dealt, standing still"]
    assert list(standing.index) == list(range(1, 21))
    assert list(standing.loc[1]) == pytest.approx([10.01, 11.44, 30.03, 34.32])
    (sheet,) = (each for each in PUBLISHED.run("compare", {}).answer.figures() if getattr(each, "download", ""))
    _, *rows = csv.reader(io.StringIO(csv_text(sheet)))
    assert [[float(cell) for cell in row[1:]] for row in rows] == standing.values.tolist()


@pytest.mark.parametrize("attacks", [1, 2, 3])
def test_a_typical_monsters_attacks_add_up_to_its_damage_and_never_roll_below_1(attacks):
    for cr in LEVELS:
        dice = [each.damage[0].dice for each in typical_monster(cr, attacks).routine]
        assert sum((each.mean for each in dice), Fraction(0)) == typical_monster(cr, 1).routine[0].damage[0].dice.mean
        assert min(each.lowest for each in dice) >= 1


def test_the_typical_monsters_match_the_published_design_targets():
    if not os.environ.get("RULEBOOK_DATA"):
        pytest.skip("RULEBOOK_DATA does not name the folder of published figures")
    with Path(os.environ["RULEBOOK_DATA"], "monster-statistics-by-cr.csv").open(encoding="utf-8") as file:
        published = {row["cr"]: row for row in csv.DictReader(file)}
    for cr in LEVELS:
        row = published[str(cr)]
        monster = typical_monster(cr, 1)
        (bite,) = monster.routine
        assert (monster.hp, monster.ac, *bite.bonuses, bite.damage[0].dice.mean) == tuple(
            int(row[name]) for name in ("hp", "ac", "attack_high", "damage_high")
        )


def test_a_ray_meets_the_typical_monsters_touch_ac():
    found = calculate("compare", {"attack": "ray +0 (10/x1)", "level": "10"})["values"]
    assert found["dealt_before"] == 10 * 11 / 20  # at CR 10, touch AC 10


@pytest.mark.parametrize(
    ("ability", "switch", "ac"),
    [("rage (20 rounds/day)", "rage", 16), ("smite evil 3/day (+3 attack and AC, +8 damage)", "smite evil", 21)],
)
def test_a_switch_that_is_chosen_for_damage_changes_the_defences_too(ability, switch, ac):
    hero = f"AC 18; hp 80 (8d12+24)\nMelee greataxe +13/+8 (1d12+7/x3)\nSpecial Attacks {ability}\nStr 20, Con 16"
    inputs = {"attack": hero, "target": "CE Medium humanoid\nAC 21; hp 110\nMelee 2 slams +12 (2d8+10)"}
    chosen = values(**inputs)
    assert chosen["taken"]["core"] == pytest.approx(2 * (33 - ac) / 20 * 19 * 1.05)
    assert chosen["duel"] == values(**inputs, effects=switch)["duel"]
