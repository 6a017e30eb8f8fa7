"""The benchmarks' workloads against answers worked out independently."""

from fractions import Fraction
from itertools import accumulate

import pytest

from tests.benchmarks import odds as workloads


def test_one_attack_averages_six_point_three_and_misses_half_the_time():
    assert workloads.w1() == (Fraction(63, 10), Fraction(1, 2))


def test_a_full_attack_has_its_known_mean_and_tails():
    mean, nothing, much = workloads.w2()
    assert (mean, nothing) == (Fraction(6961, 100), Fraction(975744, 9765625))
    assert float(much) == pytest.approx(0.0362486928, abs=1e-10)


def test_the_sweep_agrees_with_icepool_at_a_few_acs():
    points = workloads.w3()
    for power_attack, ac in (False, 10), (True, 33), (False, 46):
        damage = workloads.their_round(power_attack, ac)
        assert points[41 * power_attack + ac - 10] == (damage.mean(), damage.probability(">=", 150))


def test_the_round_in_which_350_hit_points_drop():
    in_round = [0.0000000439, 0.0014387693, 0.0387641529, 0.1647097606, 0.2709802051]
    in_round += [0.2501133920, 0.1568658373, 0.0747304506, 0.0290055052, 0.0096109121]
    assert [float(each) for each in workloads.w4()] == pytest.approx(list(accumulate(in_round)), abs=5e-10)


def test_a_saved_vulnerable_and_resisted_spell():
    assert float(workloads.w5()) == pytest.approx(0.5994777564, abs=1e-10)


def test_the_duel_against_a_power_attacking_twin():
    assert workloads.w6() == 0.7048322327
