"""Duels that outlast the first rounds that are followed, against a table of both sides' hit points."""

import random

import pytest

from rulespkg import Creature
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
