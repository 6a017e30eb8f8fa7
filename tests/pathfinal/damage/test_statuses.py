from fractions import Fraction

import pytest

from rulespkg.games import ruleset
from rulespkg.pathfinal.damage.statuses import Status, afflict

RULES = ruleset("pathfinal")


def test_with_no_interaction_it_is_an_ordinary_save():
    assert afflict(RULES, Status(15), 4).escapes == set(range(11, 21))
    assert afflict(RULES, Status(5), 30).chance == Fraction(1, 20)


def test_only_a_natural_20_saves_the_weak():
    assert afflict(RULES, Status(5), 30, "weak").escapes == afflict(RULES, Status(50), 0, "weak").escapes == {20}


def test_the_strong_gain_5_and_can_pass_on_a_1():
    assert afflict(RULES, Status(15), 4, "strong").escapes == set(range(6, 21))
    assert afflict(RULES, Status(15), 9, "strong").chance == 0


def test_the_strong_halve_the_duration_and_under_a_round_is_nothing():
    assert afflict(RULES, Status(30, 3), 0, "strong").rounds == 1
    assert afflict(RULES, Status(30, 1), 0, "strong").chance == 0
    assert afflict(RULES, Status(30), 0, "strong").rounds is None


def test_a_status_with_no_save_simply_lands():
    assert afflict(RULES, Status(None), 0, "weak").chance == 1


def test_an_interaction_with_one_status_overrides_one_with_all():
    assert afflict(RULES, Status(15), 0, "weak", "immune").chance == Fraction(19, 20)
    assert afflict(RULES, Status(15), 0, "none", "immune").chance == 0


def test_haste_works_on_a_creature_that_is_immune_to_all_statuses():
    assert afflict(RULES, Status(None, harmful=False), 0, blanket="immune").chance == 1


def test_only_poison_can_be_absorbed():
    assert afflict(RULES, Status(15, poison=True), 0, "absorb").chance == 0
    with pytest.raises(ValueError, match="only status"):
        afflict(RULES, Status(15), 0, "absorb")
