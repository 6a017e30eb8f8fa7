import random
from fractions import Fraction

import icepool
import pytest

from rulespkg.kernel.dice import read_dice
from rulespkg.kernel.odds import TooMuchWork
from rulespkg.kernel.reaching import chance_to_reach


@pytest.mark.parametrize("seed", range(30))
def test_the_chance_to_reach_any_total_is_icepools(seed):
    chance = random.Random(seed)
    pools = [(chance.choice([-2, -1, 1, 2, 5]), chance.choice([1, 2, 3, 6, 20])) for _ in range(chance.randint(0, 3))]
    dice = read_dice("3" + "".join(f"{number:+}d{sides}" for number, sides in pools))
    die = sum((number @ icepool.d(sides) for number, sides in pools), icepool.Die([3]))
    for wanted in range(dice.lowest - 1, dice.highest + 3):
        assert chance_to_reach(dice, wanted) == die.probability(">=", wanted)


@pytest.mark.parametrize("text", ["999d1000", "999d20", "499d6+500d8"])
def test_a_huge_pool_passes_its_average_half_of_the_time(text):
    dice = read_dice(text)
    assert chance_to_reach(dice, int(dice.mean) + 1) == Fraction(1, 2)


def test_many_sizes_of_huge_dice_are_refused():
    with pytest.raises(TooMuchWork, match="limit"):
        chance_to_reach(read_dice("300d1000+300d999+300d997"), 450_000)
