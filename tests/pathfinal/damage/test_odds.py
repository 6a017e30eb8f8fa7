"""Random hits on random targets, against a model written separately in icepool."""

import random
from fractions import Fraction

import icepool
import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.odds import TooMuchWork
from rulespkg.pf1.damage.chances import hit_odds, summary
from rulespkg.pf1.damage.defence_text import read_defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.reading import read_damage

KINDS = ["none", "none", "weak", "weak", "strong", "strong", "immune", "absorb"]
QUARTERS = {"weak": 6, "strong": 2, "weak weak": 8, "strong strong": 1}


def planned(damage, target, order="multiply-first", **how):
    rules = ruleset("pathfinal", {"damage-order": order})
    return plan_hit(rules, Hit(read_damage(rules, damage).parts, **how), read_defences(rules, target))


def through(amount, kinds, reduction, order):
    if "absorb" in kinds:
        return -amount
    if "immune" in kinds:
        return 0
    quarters = QUARTERS.get(" ".join(kind for kind in kinds if kind != "none"), 4)

    def scaled(n):
        return max(n * quarters // 4, 1) if n else 0

    return max(scaled(amount) - reduction, 0) if order == "multiply-first" else scaled(max(amount - reduction, 0))


def same(odds, die):
    ours = {outcome: Fraction(weight, odds.total) for outcome, weight in odds.outcomes()}
    return ours == {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


@pytest.mark.parametrize("seed", range(40))
def test_exact_odds_agree_with_the_model(seed):
    chance = random.Random(seed)
    physical, fire, ice = chance.choices(KINDS, k=3)
    sides, bonus, critical = chance.choice([4, 6, 8]), chance.randint(-3, 9), chance.randint(1, 3)
    dr, resist_fire, resist_ice = (chance.randint(0, 8) for _ in range(3))
    order = chance.choice(["multiply-first", "subtract-first"])
    interactions = zip((physical, fire, ice), ("physical", "fire", "ice"), strict=True)
    target = f"DR {dr}/silver; Resist fire {resist_fire}, ice {resist_ice}; "
    target += "; ".join(f"{kind} {subject}" for kind, subject in interactions if kind != "none")
    plan = planned(f"1d{sides}{bonus:+} physFire plus 2d4 ice", target, order, critical=critical)
    blade = (critical @ (icepool.d(sides) + bonus)).map(
        lambda n: through(max(n, 1), (physical, fire), max(dr, resist_fire), order)
    )
    model = blade + (2 @ icepool.d4).map(lambda n: through(n, (ice,), resist_ice, order))
    assert same(hit_odds(plan), model)
    totals = summary(plan)
    assert (totals.taken - totals.healed, totals.least) == (model.mean(), model.min_outcome())


def test_strong_to_criticals_halves_the_extra_rolls_apart_from_the_first():
    model = icepool.map(lambda a, b: max(a + b // 2 - 5, 0), icepool.d8 + 3, 2 @ (icepool.d8 + 3))
    assert same(hit_odds(planned("1d8+3", "Strong critical hits; DR 5/—", critical=3)), model)


def test_two_physical_parts_share_their_dr():
    model = icepool.map(lambda a, b: max(a + b * 3 // 2 - 10, 0), icepool.d8, 2 @ icepool.d6)
    assert same(hit_odds(planned("1d8 slashing plus 2d6 physFire", "Weak fire; DR 10/—")), model)


@pytest.mark.parametrize("seed", range(20))
def test_the_working_of_any_roll_adds_up_to_a_result_that_the_odds_allow(seed):
    chance = random.Random(seed)
    phrases = ["DR 4/—", "Resist fire 3", "Weak fire", "Strong crits", "Fire Guard", "Absorb ice", "Strong physical"]
    target = "; ".join(chance.sample(phrases, 3))
    plan = planned("1d6-1 slashing plus 1d4 physFire plus 1d4 ice", target, critical=chance.randint(1, 2))
    result = resolve(plan, [chance.randint(roll.dice.lowest, roll.dice.highest) for roll in plan.rolls])
    assert result.derivation.value == result.taken
    assert hit_odds(plan).chance(result.taken - result.healed) > 0


@pytest.mark.parametrize(("damage", "target"), [("100d6 + 100d6 physFire", "DR 5/—"), ("99d99 + 99d99 fire", "")])
def test_odds_that_would_take_too_long_are_refused(damage, target):
    with pytest.raises(TooMuchWork, match="limit"):
        hit_odds(planned(damage, target))
