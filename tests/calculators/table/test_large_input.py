"""Input near the published limits gets an answer."""

from itertools import pairwise

import icepool
import pytest

from widgets import calculate

RULES = ("core", "pathfinal", "three-action", "pathfinal,three-action")


@pytest.mark.parametrize("rules", RULES)
def test_thirty_attacks_wear_down_five_thousand_hit_points(rules):
    typed = {"attack": "30 claws +25 (4d6+10)", "target": "AC 30; hp 5000", "rules": rules}
    drop = calculate("attack", typed)["values"]["drop"]
    assert all(earlier <= later for earlier, later in pairwise(drop))
    assert drop[0] < 1e-12
    assert drop[-1] > 0.9


def test_odds_that_are_too_large_to_keep_exact_still_agree_with_icepool():
    typed = {"attack": "ray +40 (150d6)", "target": "AC 10; hp 1600; Immune critical hits", "rules": "core"}
    attack = icepool.Die([0, 150 @ icepool.d6], times=[1, 19])
    two = attack + attack
    three = sum(ways * two.quantity(">=", 1600 - damage) for damage, ways in attack.items())
    assert calculate("attack", typed)["values"]["drop"][:3] == pytest.approx(
        [0, float(two.probability(">=", 1600)), three / attack.denominator() ** 3], abs=1e-13
    )


def test_a_drop_that_takes_the_best_of_luck_is_not_called_impossible():
    typed = {"attack": "ray +40 (1000d6)", "target": "AC 10; hp 6000; Immune critical hits", "rules": "core"}
    assert 0 < calculate("attack", typed)["values"]["drop"][0] < 1e-15


def test_too_much_lethal_and_nonlethal_damage_leaves_out_only_the_chance_of_zero_hit_points():
    typed = {"attack": "30 saps +25 (2d6+10 nonlethal plus 2d6 fire)", "target": "AC 30; hp 2000; fast healing 5"}
    answer = calculate("attack", typed | {"rules": "core"})
    assert answer["values"]["drop"] is None
    assert answer["values"]["down"][-1] > 0.99
    assert any("left out" in note and "limit" in note for note in answer["notes"])
