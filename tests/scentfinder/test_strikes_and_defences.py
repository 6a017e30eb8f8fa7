import random

import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.derivation import Step, derive
from rulespkg.kernel.dice import read_dice
from rulespkg.scentfinder.attacks import save, strike, suffers_effects
from rulespkg.scentfinder.defences import Protections, damage_taken
from rulespkg.scentfinder.degrees import DEGREES, degree_of

RULES = ruleset("scentfinder")
LATE = ruleset("scentfinder", {"weakness-check": "after-resistance"})


def taken(amount, types, rules=RULES, situations=(), **defences):
    lists = Protections(**{name: words.split() for name, words in defences.items()})
    return damage_taken(rules, derive(Step("", "", amount)), types.split(), lists, situations).value


@pytest.mark.parametrize(
    ("dice", "rolled", "damage"),
    [("d8", 6, [8, 6, 1, 0]), ("2d6+3", 9, [15, 9, 1, 0]), ("d4-3", -2, [1, 0, 1, 0]), ("0", 0, [0, 0, 0, 0])],
)
def test_a_strike_deals_maximum_rolled_one_or_nothing(dice, rolled, damage):
    assert [strike(RULES, degree, read_dice(dice), rolled).value for degree in DEGREES] == damage


def test_a_save_takes_nothing_one_rolled_or_maximum():
    assert [save(RULES, degree, read_dice("d8"), 6).value for degree in DEGREES] == [0, 1, 6, 8]


def test_only_a_triumph_avoids_extra_effects():
    assert [suffers_effects(degree) for degree in DEGREES] == [False, True, True, True]


@pytest.mark.parametrize(
    ("face", "target", "degree"),
    [
        (2, 12, "triumph"),
        (3, 12, "success"),
        (12, 12, "success"),
        (13, 12, "failure"),
        (17, 8, "failure"),
        (18, 8, "bungle"),
        (1, 0, "failure"),
        (20, 20, "success"),
    ],
)
def test_a_low_d20_is_good_and_no_face_is_special(face, target, degree):
    assert degree_of(face, target) == degree


def test_each_type_counts_two_either_way():
    assert taken(7, "fire cold", resistant="fire cold") == 3
    assert taken(7, "fire cold", weak="fire cold acid") == 11
    assert taken(7, "fire fire", weak="fire Fire") == 9


def test_partial_immunity_halves_once_and_rounds_up():
    assert [taken(amount, "fire cold acid", immune="fire cold") for amount in (7, 1)] == [4, 1]


def test_immune_and_weak_to_the_only_type_is_nothing_but_in_a_mix_both_apply():
    assert taken(7, "fire", immune="fire", weak="fire") == 0
    assert taken(7, "fire cold", immune="fire", weak="fire") == 6


def test_untyped_damage_meets_no_immunity():
    assert taken(7, "", immune="fire") == 7


def test_weakness_needs_some_damage():
    assert [taken(amount, "fire", weak="fire") for amount in (0, 1)] == [0, 3]


def test_resistance_and_weakness_cancel_unless_weakness_is_checked_late():
    assert [taken(1, "fire cold", rules, resistant="fire", weak="cold") for rules in (RULES, LATE)] == [1, 0]
    assert taken(3, "fire cold", LATE, resistant="fire", weak="cold") == 3


def test_a_situation_counts_like_a_type_but_its_immunity_is_whole():
    assert taken(5, "fire", situations=["sunlit"], weak="fire sunlit") == 9
    assert taken(5, "fire", situations=["misty"], immune="misty", weak="fire") == 0
    assert taken(5, "fire", situations=["sunlit"], immune="fire") == 0


def test_any_hit_agrees_with_the_procedure_done_in_one_line():
    dice = random.Random(7)
    for _ in range(500):
        types, immune, resistant, weak = (set(dice.sample("abcd", dice.randint(low, 3))) for low in (1, 0, 0, 0))
        amount = dice.randint(0, 12)
        left = 0 if types <= immune else -(-amount // 2) if types & immune else amount
        expected = left and max(left + 2 * len(types & weak) - 2 * len(types & resistant), 0)
        lists = {"immune": " ".join(immune), "resistant": " ".join(resistant), "weak": " ".join(weak)}
        assert taken(amount, " ".join(types), **lists) == expected
