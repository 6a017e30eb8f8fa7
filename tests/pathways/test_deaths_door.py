import random
from fractions import Fraction
from itertools import product

import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.layers import HouseRule, Layer
from rulespkg.pathways.deaths_door import (
    FIRST_NUMBER,
    Adventurer,
    dying_run,
    end_combat,
    end_round,
    heal,
    number_needed,
    prevent_death,
    survival,
    take_damage,
)
from rulespkg.pathways.health import CLASS_BONUSES, health

RULES = ruleset("pathways")
NATURALS = ruleset("pathways", {"natural-six": "on"})
DOWN = Adventurer(0, 20)


def first_number(number, **rulings):
    house_rule = HouseRule("own", "Own", "", "own", effects=(FIRST_NUMBER.set(number),))
    return ruleset("pathways", rulings, own=[Layer("own", "Own", (house_rule,))])


def rolled(creature, *faces, rules=RULES):
    for face in faces:
        creature = prevent_death(rules, end_round(creature).creature, face).creature
    return creature


@pytest.mark.parametrize(("name", "level", "hp"), [("warrior", 1, 20), ("wizard", 1, 14), ("warrior", 5, 68)])
def test_health_is_eight_plus_the_class_bonus_for_every_level(name, level, hp):
    assert health(RULES, RULES.value(CLASS_BONUSES[name]), level).value == hp


def test_there_is_no_level_zero():
    with pytest.raises(ValueError, match="level 1"):
        health(RULES, 12, 0)


def test_the_first_roll_needs_two_and_the_second_three():
    assert [number_needed(RULES, passed).value for passed in range(6)] == [2, 3, 4, 5, 6, 7]


def test_the_sixth_roll_is_certain_death_unless_a_six_always_passes():
    five = [Fraction(5, each) for each in (6, 9, 18, 54, 324)]
    assert survival(RULES, 6) == [1, *five, 0]
    assert survival(NATURALS, 6) == [1, *five, Fraction(5, 1944)]


@pytest.mark.parametrize("passed", [0, 2, 4])
def test_the_odds_match_playing_out_every_run_of_three_dice(passed):
    def lives(faces):
        return all(face == 6 or face >= passed + at + 2 for at, face in enumerate(faces))

    survivors = sum(lives(faces) for faces in product(range(1, 7), repeat=3))
    assert survival(NATURALS, 3, passed)[3] == Fraction(survivors, 216)


def test_a_table_can_change_the_first_number():
    assert survival(first_number(4), 2) == [1, Fraction(1, 2), Fraction(1, 6)]


def test_a_one_fails_against_a_one_only_under_the_ruling():
    assert survival(first_number(1), 1)[1] == 1
    assert survival(first_number(1, **{"natural-six": "on"}), 1)[1] == Fraction(5, 6)


def test_the_felling_blow_stops_at_zero_and_calls_for_no_roll():
    assert take_damage(Adventurer(5, 20), 99).creature == DOWN


def test_further_damage_and_the_end_of_the_round_each_call_for_a_roll():
    assert take_damage(DOWN, 1).creature.roll_due
    assert end_round(DOWN).creature.roll_due
    assert not take_damage(DOWN, 0).creature.roll_due
    assert not end_round(Adventurer(1, 20)).creature.roll_due


def test_one_failed_roll_kills_and_the_dead_cannot_be_healed():
    assert not rolled(DOWN, 2, 3).dead
    with pytest.raises(ValueError, match="dead"):
        heal(rolled(DOWN, 2, 2), 5)


def test_a_roll_that_is_due_cannot_be_dodged_by_healing():
    with pytest.raises(ValueError, match="comes first"):
        heal(end_round(DOWN).creature, 5)


def test_healing_counts_up_from_zero_and_stops_at_the_maximum():
    assert [heal(DOWN, amount).creature.hp for amount in (0, 3, 50)] == [0, 3, 20]


def test_dropping_again_after_two_passed_rolls_needs_four():
    again = take_damage(heal(rolled(DOWN, 6, 6), 3).creature, 9).creature
    assert rolled(again, 3).dead
    assert not rolled(again, 4).dead


def test_the_count_restarts_only_when_the_combat_is_over_and_the_creature_is_up():
    down = end_combat(rolled(DOWN, 6, 6)).creature
    assert rolled(down, 3).dead
    assert heal(down, 1).creature == Adventurer(1, 20)
    assert end_combat(heal(rolled(DOWN, 6, 6), 1).creature).creature == Adventurer(1, 20)


def test_dying_slows_a_creature_but_never_speeds_it_up():
    assert [dying_run(RULES, run) for run in (6, 2, 1)] == [2, 2, 1]


def test_in_any_fight_hp_stay_in_range_and_nobody_passes_six_rolls():
    dice = random.Random(4)
    for _ in range(100):
        creature = Adventurer(10, 10)
        while not creature.dead:
            if creature.roll_due:
                creature = prevent_death(RULES, creature, dice.randint(4, 6)).creature
            else:
                creature = dice.choice([take_damage, take_damage, heal])(creature, dice.randint(0, 12)).creature
            assert 0 <= creature.hp <= 10
            assert creature.passed <= 5
