"""Targets that heal, and damage that is partly nonlethal, against a fight played out state by state."""

import random
from collections import Counter
from itertools import product
from math import comb

import icepool
import pytest

from widgets import calculate

HITS = ((0, 0.5), (1, 0.475), (2, 0.025))  # at +0 against AC 11: a miss, a hit and a critical


def values(**inputs):
    return calculate("attack", inputs)["values"]


def played_out(hp, attacks, a_hit, fast_healing=0, regeneration=0):
    """`a_hit` turns the weapon's roll and a d3 into lethal damage, nonlethal damage, and whether regeneration stops."""
    outcomes = Counter({(0, 0, False): HITS[0][1]})
    for times, chance in HITS[1:]:
        for *weapon, rider in product(range(1, 4), repeat=times + 1):
            outcomes[a_hit(sum(weapon), rider)] += chance / 3 ** (times + 1)
    states, chances = {(0, 0, False): 1.0}, []
    for _ in range(10):
        for _ in range(attacks):
            before, states = states, Counter()
            for ((lost, bruised, stopped), chance), (hit, share) in product(before.items(), outcomes.items()):
                spilt = 0 if regeneration else max(bruised + hit[1] - hp, 0)
                if lost + hit[0] + spilt < hp:
                    states[lost + hit[0] + spilt, min(bruised + hit[1], hp), stopped or hit[2]] += chance * share
        chances.append(1 - sum(states.values()))
        before, states = states, Counter()
        for (lost, bruised, stopped), chance in before.items():
            healed = fast_healing + (0 if stopped else regeneration)
            states[max(lost - healed, 0), max(bruised - max(healed - lost, 0), 0), False] += chance
    return chances


@pytest.mark.parametrize("seed", range(40))
def test_the_chance_to_drop_counts_healing_and_nonlethal_damage(seed):
    rng = random.Random(seed)
    hp, attacks, resisted = rng.randint(3, 16), rng.randint(1, 3), rng.choice([0, 1, 2])
    fast, slow = rng.choice([(0, 0), (2, 0), (0, 3), (0, 3), (1, 2)])
    gentle, stopper = rng.choice(["", "nonlethal"]), rng.choice(["acid or fire", "acid", "silver weapons, good spells"])

    def a_hit(weapon, rider):
        fire = max(rider - resisted, 0)
        return (
            fire + weapon * (not gentle),
            weapon * bool(gentle),
            "silver" in stopper or ("fire" in stopper and fire > 0),
        )

    healing = [f"fast healing {fast}"] * bool(fast) + [f"regeneration {slow} ({stopper})"] * bool(slow)
    found = values(
        attack=f"{attacks} silver clubs +0 (1d3 {gentle} plus 1d3 fire)",
        target="; ".join([f"AC 11; hp {hp}", *healing, f"Resist fire {resisted}"]),
    )
    assert found["drop"] == pytest.approx(played_out(hp, attacks, a_hit, fast, slow), abs=1e-11)


@pytest.mark.parametrize("hp", [4, 11])
def test_weapons_of_one_kind_of_damage_and_of_both_add_up_together(hp):
    def attack(lethal, nonlethal):
        hit = icepool.vectorize(lethal, nonlethal)
        return icepool.Die([icepool.Vector((0, 0)), hit], times=[1, 1])

    a_round = attack(icepool.d(2), 0) + attack(0, icepool.d(3)) + attack(icepool.d(2), 2) + attack(1, icepool.d(2))
    zero = [(n @ a_round).map(lambda hurt: hurt[0] + max(hurt[1] - hp, 0) >= hp).probability(True) for n in range(1, 7)]
    portions = "1d2/x1", "1d3 nonlethal/x1", "2 nonlethal/x1 plus 1d2 fire", "1d2 nonlethal/x1 plus 1 acid"
    found = values(attack=", ".join(f"club +0 ({each})" for each in portions), target=f"AC 11; hp {hp}")
    assert found["drop"][:6] == pytest.approx(list(map(float, zero)), abs=1e-12)


@pytest.mark.parametrize(
    ("stopped_by", "qualities", "stops"),
    [
        ("good weapons, good spells", "holy", True),
        ("good weapons, good spells", "+5", False),
        ("good and silver weapons, good spells", "good", False),
        ("good and silver weapons, good spells", "good, silver", True),
        ("evil weapons and effects", "evil", True),
        ("cold iron", "cold iron", True),
        ("bludgeoning or fire", "", True),
    ],
)
def test_regeneration_stops_only_for_the_weapons_that_it_names(stopped_by, qualities, stops):
    inputs = {"attack": "club +9 (1d6+4)", "qualities": qualities}
    found = values(**inputs, target=f"AC 10; hp 30; regeneration 9 ({stopped_by})")["drop"]
    never_stopped = values(**inputs, target="AC 10; hp 30; fast healing 9")["drop"]
    assert (found[-1] > never_stopped[-1] + 0.5) if stops else (found == never_stopped)


def test_healing_can_be_left_out_and_is_when_it_has_a_proviso():
    plain = values(attack="club +9 (1d6+4)", target="AC 15; hp 30")["drop"]
    assert values(attack="club +9 (1d6+4)", target="AC 15; hp 30; fast healing 5", no_healing="yes")["drop"] == plain
    found = calculate("attack", {"attack": "club +9 (1d6+4)", "target": "AC 15; hp 30; fast healing 5 (in water)"})
    assert found["values"]["drop"] == plain
    assert any(note.startswith("Not in these odds") and "in water" in note for note in found["notes"])


@pytest.mark.parametrize(
    ("attack", "hp"),
    [
        ("30 claws +10 (1d6-2)", 250),
        ("sap +20/+15/+10 (3d6+14 nonlethal plus 1d6 fire)", 150),
        ("15 saps +20 (2d6+30 nonlethal), 15 swords +20 (2d6+30)", 5000),
        ("sap +20/+15/+10 (3d6+14 nonlethal plus 1d6 fire)", 400),
        ("30 saps +20 (3d6+14 nonlethal plus 1d6 fire)", 4000),
    ],
)
def test_a_large_fight_of_mixed_damage_still_has_its_chance_of_zero(attack, hp):
    found = values(attack=attack, target=f"AC 12; hp {hp}")
    assert all(0 <= zero <= down + 1e-12 for zero, down in zip(found["drop"], found["down"], strict=True))
    assert found["drop"][-1] > 0.5


def hits_of_ten(count):
    """The chance of so many hits or more in ten rounds of one attack that lands half the time."""
    return sum(comb(10, hits) for hits in range(count, 11)) / 2**10


def test_nonlethal_damage_that_gets_through_only_once_stoneskin_is_spent_is_still_nonlethal():
    """Two hits spend the stoneskin, two knock it out, and two more spill over."""
    target = "AC 11; hp 10; Immune critical hits"
    found = values(attack="sap +0 (5 nonlethal)", target=target, target_effects="stoneskin (10 points)")
    assert (found["down"][-1], found["drop"][-1]) == pytest.approx((hits_of_ten(4), hits_of_ten(6)))


def test_so_is_what_gets_through_only_as_clustered_shots():
    """Only a round in which both land deals anything: 5, once the DR has been met."""
    found = values(
        attack="2 shortbows +0 ranged (5 nonlethal)",
        effects="clustered shots",
        target="AC 11; hp 5; DR 5/—; Immune critical hits",
    )
    assert (found["down"][0], found["drop"][0], found["drop"][1]) == pytest.approx((1 / 4, 0, 1 / 16))


def test_absorbed_healing_comes_before_the_same_hits_nonlethal_damage():
    """Each hit clears 2 of the last one's and adds 5: totals of 5, 8 and 11. After that, 2 heal and 3 spill over."""
    inputs = {"attack": "Melee club +0 (5 nonlethal plus 2 fire)", "rules": "pathfinal"}
    tough, frail = (values(target=f"AC 11; hp {hp}; Absorb fire; Immune critical hits", **inputs) for hp in (11, 5))
    assert (tough["down"][-1], tough["drop"][-1]) == pytest.approx((hits_of_ten(3), 0))
    assert (frail["down"][-1], frail["drop"][-1]) == pytest.approx((hits_of_ten(1), hits_of_ten(4)))


@pytest.mark.parametrize(
    ("hp", "is_named"), [("10/20", True), ("10 of 20", True), ("20 (currently 10)", True), ("20/20", False)]
)
def test_wounds_that_the_odds_leave_out_are_named(hp, is_named):
    notes = calculate("attack", {"attack": "club +5 (1d6)", "target": f"AC 15; hp {hp}"})["notes"]
    assert any("currently" in note for note in notes) == is_named
