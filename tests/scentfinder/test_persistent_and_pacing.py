from fractions import Fraction

import icepool
import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.dice import read_dice
from rulespkg.scentfinder.defences import Protections
from rulespkg.scentfinder.degrees import DEGREES
from rulespkg.scentfinder.pacing import BASE_HP, designed_hp, hit_odds, hits_needed, typical_damage
from rulespkg.scentfinder.persistent import average_spared, damage_to_come, end_turn, inflict, starting_value, treat

RULES = ruleset("scentfinder")


def needed(dice, hp, **defences):
    return hits_needed(hit_odds(RULES, read_dice(dice), ["fire"], Protections(**defences)), hp)


def test_types_run_side_by_side_and_fade_by_one():
    running, taken = {"fire": 4, "poison": 2}, []
    while running:
        damage, running = end_turn(RULES, running)
        taken.append(damage.value)
    assert taken == [6, 4, 2, 1]


def test_an_untreated_value_totals_its_triangular_number():
    assert [damage_to_come(RULES, n) for n in range(13)] == [n * (n + 1) // 2 for n in range(13)]


@pytest.mark.parametrize(("defence", "value"), [("weak", 6), ("resistant", 2), ("immune", 0)])
def test_defences_change_the_first_roll(defence, value):
    assert starting_value(RULES, "fire", 4, Protections(**{defence: ["fire"]})).value == value


@pytest.mark.parametrize(("ruling", "value"), [("higher", 4), ("add", 7), ("replace", 3)])
def test_the_same_type_again_follows_the_ruling_and_a_zero_is_never_applied(ruling, value):
    rules = ruleset("scentfinder", {"persistent-same-type": ruling})
    assert inflict(rules, {"fire": 4}, "fire", 3) == {"fire": value}
    assert inflict(rules, {"fire": 4}, "fire", 0) == {"fire": 4}


def test_treatment_ends_it_or_halves_it_rounding_down():
    assert [treat({"fire": 5}, "fire", degree).get("fire") for degree in DEGREES] == [None, 2, 5, 5]
    assert treat({"fire": 1, "acid": 3}, "fire", "success") == {"acid": 3}


def test_treatment_is_weighed_by_its_chances():
    chances = {"triumph": Fraction(1, 10), "success": Fraction(1, 2)}
    assert average_spared(RULES, 5, chances) == Fraction(15, 10) + Fraction(15 - 3, 2)
    assert average_spared(RULES, 5, chances, turns=1) == Fraction(5, 10) + Fraction(5 - 2, 2)


def test_a_d8_counts_as_five_and_three_of_them_make_fifteen_hp():
    assert typical_damage(read_dice("d8")) == 5
    assert designed_hp(read_dice("d8")).value == RULES.value(BASE_HP) == 15
    assert needed("5", 15).exactly == {3: 1}


def test_several_dice_round_their_total():
    assert typical_damage(read_dice("2d8")) == 9


def test_three_rolled_d8_hits_usually_fall_short():
    assert needed("d8", 15).within(3) == Fraction(208, 512)


@pytest.mark.parametrize(
    ("dice", "defences", "oracle"),
    [
        ("d4", {}, icepool.d4),
        ("2d6+1", {"weak": ["fire"]}, 2 @ icepool.d6 + 3),
        ("d8", {"resistant": ["fire"]}, (icepool.d8 - 2).clip(0, None)),
        ("d6-3", {"weak": ["fire"]}, icepool.Die([0, 0, 0, 3, 4, 5])),
    ],
)
def test_hits_needed_match_icepool(dice, defences, oracle):
    odds = needed(dice, 22, **defences)
    assert [odds.within(n) for n in range(1, 13)] == [(n @ oracle >= 22).probability(True) for n in range(1, 13)]


def test_the_average_number_of_hits_matches_icepool():
    assert needed("d8", 15).mean == icepool.d8.mean_time_to_sum(15)


def test_a_harmless_attack_never_ends_the_fight():
    odds = needed("2", 15, resistant=["fire"])
    assert (odds.exactly, odds.longer, odds.mean) == ({}, 1, None)
