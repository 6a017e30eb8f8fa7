"""Duels that outlast the first rounds that are followed, against a table of both sides' hit points."""

import random
from collections import Counter
from itertools import pairwise, product

import pytest

from rulespkg import Creature, ruleset
from rulespkg.pf1.odds.duel import Duel


def fencer(hp, bonus, damage):
    return Creature.read(f"AC 21; hp {hp}; Melee pin +{bonus} ({damage})")


def blows(bonus, damage):
    """At AC 21, with a threat on a 20 alone."""
    hits = bonus / 20
    return {0: 1 - hits, damage: hits - hits / 20, 2 * damage: hits / 20}


def wins_going_first(hp, mine, rival_hp, theirs):
    wins = {}
    for left in range(1, hp + 1):
        for rival_left in range(1, rival_hp + 1):
            total = 0
            for dealt, chance in mine.items():
                if dealt >= rival_left:
                    total += chance
                else:
                    replies = (each for each in theirs.items() if dealt or each[0])
                    total += chance * sum(p * wins.get((left - taken, rival_left - dealt), 0) for taken, p in replies)
            wins[left, rival_left] = total / (1 - mine[0] * theirs[0])
    return wins[hp, rival_hp]


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_are_those_of_the_table(seed):
    pick = random.Random(seed).randint
    one, other = ((pick(5, 110), pick(2, 19), pick(1, 3)) for _ in range(2))
    mine, theirs = blows(*one[1:]), blows(*other[1:])
    first, second = wins_going_first(one[0], mine, other[0], theirs), wins_going_first(other[0], theirs, one[0], mine)
    assert float(fencer(*one).duel(fencer(*other)).wins) == pytest.approx((first + 1 - second) / 2, abs=1e-12)


def test_hitting_more_often_does_not_win_a_duel_that_both_sides_need_longer_for():
    """The quick one needs some 10,000 rounds, and the other under 3,000."""
    quick, tough = fencer(300, 19, 1), fencer(10_000, 2, 1)
    for one, other in (quick, tough), (tough, quick):
        with pytest.raises(ValueError, match="the limit is 120 rounds"):
            one.duel(other)


UNHURT = "AC 20; hp 90; DR 50/—; Melee dagger +10 (1d4)"
HARMLESS = "AC 10, flat-footed 10; Melee claw +11 (1d6+1)"


@pytest.mark.parametrize("defences", ["hp 8000", "hp 80; fast healing 1"])
def test_one_that_cannot_be_hurt_wins_if_it_wears_its_foe_down_however_slowly(defences):
    assert Creature.read(UNHURT).duel(Creature.read(f"{defences}; {HARMLESS}")) == Duel(1, 0)


@pytest.mark.parametrize(
    ("more", "defences"),
    [("", "hp 80; fast healing 20"), ("\nSpecial Attacks sneak attack +9d6\nEffects: hidden", "hp 80; DR 10/—")],
    ids=["it heals more than a critical deals", "only the first blow gets through"],
)
def test_one_that_cannot_be_hurt_does_not_win_against_a_foe_that_it_can_never_drop(more, defences):
    pair = Creature.read(UNHURT + more), Creature.read(f"{defences}; {HARMLESS}")
    for one, other in pair, pair[::-1]:
        with pytest.raises(ValueError, match="the limit is 120 rounds"):
            one.duel(other)


def test_a_lopsided_duel_is_not_called_certain():
    """The claws can miss for ever, and the dagger can deal more than is healed."""
    beast = Creature.read("AC 20; hp 200; fast healing 1; Melee 4 claws +20 (2d6+12)")
    prey = Creature.read("AC 12; hp 30; fast healing 1; Melee dagger +2 (1d4)")
    assert 1 - 1e-12 < beast.duel(prey).wins == prey.duel(beast).loses < 1


def standing_by_round(hp, first_blows, later_blows, healing=0):
    rows, chances = {0: 1.0}, [1.0]
    for at in range(400):
        before, rows = rows, Counter()
        for (lost, chance), (dealt, share) in product(before.items(), (later_blows if at else first_blows).items()):
            if lost + dealt < hp:
                rows[max(lost + dealt - healing, 0)] += chance * share
        chances.append(sum(rows.values()))
    return chances


def wins_by_rounds(rival_stands, stands, goes_first):
    falls = (before - after for before, after in pairwise(rival_stands))
    return sum(chance * stands[at + (not goes_first)] for at, chance in enumerate(falls))


def test_a_slow_duel_against_fast_healing_is_answered():
    healer, other = Creature.read("AC 21; hp 20; fast healing 1; Melee pin +4 (6)"), fencer(20, 4, 6)
    hit = blows(4, 6)
    rival_stands, stands = standing_by_round(20, hit, hit), standing_by_round(20, hit, hit, healing=1)
    expected = sum(wins_by_rounds(rival_stands, stands, first) for first in (True, False)) / 2
    assert float(healer.duel(other).wins) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("both", [False, True])
def test_hiding_guards_a_duellist_only_until_it_attacks(both):
    """Its own attack gains nothing here, since flat-footed AC is the same and there is no sneak attack."""
    seen = Creature.read("AC 21, touch 10, flat-footed 21; hp 20; Melee pin +10 (6)")
    hidden, hit = seen.with_effects("hidden"), blows(10, 6)
    blind = {dealt: chance / 2 + (not dealt) / 2 for dealt, chance in hit.items()}
    plain, covered = standing_by_round(20, hit, hit), standing_by_round(20, blind, hit)
    expected = (wins_by_rounds(covered if both else plain, plain, True) + wins_by_rounds(plain, covered, False)) / 2
    rival = hidden if both else seen
    assert float(hidden.duel(rival).wins) == pytest.approx(expected, abs=1e-12)
    assert float(rival.duel(hidden).loses) == pytest.approx(expected, abs=1e-12)


def test_a_duel_that_both_heals_and_bruises_is_refused():
    brawler = Creature.read("AC 15; hp 20; Absorb fire; Melee club +10 (1d6+4 nonlethal plus 1d6 fire)")
    with pytest.raises(ValueError, match="both heals and bruises"):
        brawler.duel(brawler, ruleset("pathfinal"))


def test_a_win_that_rests_on_a_smites_first_hit_is_not_sure():
    """That hit drops it on a 3 or 4. Any other is healed in full."""
    paladin = Creature.read("AC 15; hp 30; DR 10/—\nMelee club +10 (1d4)")
    wight = Creature.read("CE Medium undead\nAC 11; hp 23; fast healing 20; Immune critical hits\nMelee slam +0 (1d4)")
    with pytest.raises(ValueError, match="the limit is 120 rounds"):
        paladin.with_effects("smite evil (+0 attack and AC, +10 damage)").duel(wight)


@pytest.mark.parametrize(("own", "effect"), [("hidden", ""), ("", "hidden"), ("", "feinted"), ("", "stoneskin (CL 1)")])
def test_what_passes_does_not_put_a_sure_win_in_doubt(own, effect):
    wall = Creature.read("AC 15, flat-footed 13; hp 30; DR 10/—\nMelee club +0 (1d4)").with_effects(own)
    weak = Creature.read("AC 20, flat-footed 18; hp 200\nMelee club +0 (1d4)").with_effects(effect)
    assert wall.duel(weak) == Duel(1, 0)
