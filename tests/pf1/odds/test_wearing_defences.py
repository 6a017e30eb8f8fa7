"""Whole fights against stoneskin and mirror images, which are too long for exact weights, against a plain table."""

import random
from collections import defaultdict
from fractions import Fraction
from itertools import islice, product

import pytest

from rulespkg import Creature, ruleset
from rulespkg.kernel.odds import Odds
from rulespkg.pf1.damage.defences import DR, Defences
from rulespkg.pf1.damage.wear import charges_of, worn
from rulespkg.pf1.odds.rolls import HitOdds, RollOdds, Round
from rulespkg.pf1.odds.rounds import wearing_down
from rulespkg.pf1.odds.running_total import Change, RunningTotal


def blows(bonus, sides, flat):
    """The chance of each damage roll against AC 20, with a threat on a 20 alone."""
    lands, faces, found = (bonus + 1) / 20, range(1, sides + 1), defaultdict(float)
    for face in faces:
        found[face + flat] += (lands - lands / 20) / sides
    for pair in product(faces, faces):
        found[sum(pair) + 2 * flat] += lands / 20 / sides**2
    return found


def drops_by_table(attacks, rolled, hp, points, images, healing):
    """A miss by 5 or less destroys an image, and a hit strikes the creature or one of its images."""
    lands, standing, fallen = sum(rolled.values()), {(points, images, 0): 1.0}, 0
    for _ in range(10):
        for _ in range(attacks):
            before, standing = standing, defaultdict(float)
            for (points, images, lost), chance in before.items():
                popped = 5 / 20 + lands * images / (images + 1)
                standing[points, max(images - 1, 0), lost] += chance * popped
                standing[points, images, lost] += chance * (1 - lands - 5 / 20)
                for damage, share in rolled.items():
                    stopped = min(damage, points, 10)
                    if lost + damage - stopped >= hp:
                        fallen += chance * share / (images + 1)
                    else:
                        standing[points - stopped, images, lost + damage - stopped] += chance * share / (images + 1)
        yield fallen
        before, standing = standing, defaultdict(float)
        for (points, images, lost), chance in before.items():
            standing[points, images, max(lost - healing, 0)] += chance


@pytest.mark.parametrize("seed", range(10))
def test_the_chance_to_drop_it_is_the_tables(seed):
    pick = random.Random(seed)
    attacks, bonus, sides, flat = pick.randint(2, 5), pick.randint(7, 12), pick.choice([4, 6]), pick.randint(3, 9)
    hp, points, images, healing = pick.randint(15, 40), pick.randint(15, 45), seed % 3, pick.choice([0, 2])
    defences = [f"DR 10/adamantine (up to {points} points)", *[f"fast healing {healing}"] * bool(healing)]
    target = Creature.read(f"AC 20; hp {hp}; {'; '.join(defences)}")
    target = target.with_effects(f"mirror image ({images} images)") if images else target
    odds = Creature.read(f"Melee {attacks} claws +{bonus} (1d{sides}+{flat})").full_attack(target)
    expected = list(drops_by_table(attacks, blows(bonus, sides, flat), hp, points, images, healing))
    assert list(map(float, odds.drop_chances())) == pytest.approx(expected, abs=1e-11)
    assert odds.damage.at_least(0) == 1


def test_a_long_fight_against_stoneskin_is_not_refused():
    odds = Creature.read("Melee 5 claws +11 (1d6+1/x3 plus 1d6 fire)").full_attack(
        Creature.read("AC 20; hp 200").with_effects("stoneskin (CL 7)")
    )
    first, *_, last = odds.drop_chances()
    assert first == 0  # five criticals deal at most 5 × (21 + 6)
    assert 0 < last < 1


def test_a_fight_that_is_all_but_over_is_followed_no_further_and_is_not_called_certain():
    odds = Creature.read("Melee 9 claws +18 (1d6+14)").full_attack(Creature.read("AC 20; hp 60; fast healing 1"))
    chances = list(islice(wearing_down(odds.round, 60, 10)[1], 100))
    assert len(chances) < 10
    assert 1 - 1e-12 < chances[-1] < 1


def test_hits_that_cannot_miss_are_followed_until_the_drop_is_certain():
    """At worst a round deals 10 and 1 is healed, so the eleventh takes the last of 100 hit points."""
    nearly_always_two = [HitOdds([(1, (Odds(1, [1, 10**30], 10**30 + 1),))], 0)]
    attacks = Round([RollOdds(1, 0, 1, 0, 0, lambda *_: nearly_always_two)] * 10, lambda state: (state, 1))
    assert [chance == 1 for chance in wearing_down(attacks, 100, 10)[1]] == [False] * 10 + [True]


def test_rounding_keeps_the_least_likely_outcome_possible_and_adds_none():
    rare = Change(lambda state: {state: Odds(0, [10**6 - 1, 0, 1], 10**6)})
    so_far = RunningTotal.certain(0, 0)
    for _ in range(60):
        so_far = so_far.then([rare])
    (odds,) = so_far.branches().values()
    assert so_far.is_rounded
    assert [outcome for outcome, _ in odds.outcomes()] == list(range(0, 121, 2))
    assert float(odds.chance(2)) == pytest.approx(60e-6 * (1 - 1e-6) ** 59, rel=1e-10)


@pytest.mark.parametrize("points", [19, 20, 21, 30])
def test_of_two_stoneskins_only_the_larger_counts(points):
    """Three hits of 10 spend it, so only a fourth does any damage."""
    target = Creature.read("AC 10; Immune critical hits; DR 10/adamantine (30 points)")
    odds = Creature.read("Melee 4 slams +30 (10)").full_attack(target.with_effects(f"stoneskin ({points} points)"))
    assert odds.mean == 10 * Fraction(19, 20) ** 4


def test_a_saved_fight_may_call_any_dr_that_wears_out_stoneskin():
    defences = Defences(dr=(DR(5, points=8),))
    assert charges_of(ruleset("core"), worn(ruleset("core"), defences, {"stoneskin": 3})) == {"DR 5/—": 3}
