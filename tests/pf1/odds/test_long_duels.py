"""Duels that outlast the first rounds that are followed, against a table of both sides' hit points."""

import random

import pytest

from rulespkg import Creature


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
