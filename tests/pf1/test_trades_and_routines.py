import random
from fractions import Fraction

import icepool
import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.derivation import Derivation
from rulespkg.kernel.dice import roll_of
from rulespkg.kernel.layers import HouseRule, Layer
from rulespkg.pf1.attack import trades
from rulespkg.pf1.attack.grips import GRIPS, TWO_HANDED
from rulespkg.pf1.attack.natural_attacks import natural_attacks, read_limbs
from rulespkg.pf1.attack.planning import plan_turn
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.attack.routines import two_weapon_penalties, two_weapons
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.damage.hit import Part
from rulespkg.pf1.odds.advice import without_and_with_power_attack

CORE = ruleset()


def figures(trade):
    return trade.penalty.value, trade.gain.value


@pytest.mark.parametrize(
    ("grip", "damage"),
    [
        ("one-handed", 6),
        ("light", 6),
        ("two-handed", 9),
        ("off-hand", 3),
        ("sole-natural", 9),
        ("primary-natural", 6),
        ("secondary-natural", 3),
        ("mounted-lance", 9),
        ("ranged", 6),
        ("touch", 0),
        ("ranged-touch", 0),
    ],
)
def test_at_bab_9_the_grip_sets_the_damage_and_never_the_penalty(grip, damage):
    assert figures(trades.power_attack(CORE, 9, GRIPS[grip])) == (-3, damage)


def test_at_range_the_feat_is_deadly_aim():
    assert "Deadly Aim" in trades.power_attack(CORE, 1, GRIPS["thrown"]).needs


def test_a_house_rule_on_damage_per_step_is_multiplied_and_then_rounded_down():
    brutal = HouseRule("brutal", "Brutal", "", "", effects=(trades.DAMAGE_PER_STEP.set(3),))
    rules = ruleset("pathfinal", own=[Layer("ours", "Ours", (brutal,))])
    assert figures(trades.power_attack(rules, 8, TWO_HANDED)) == (-3, 13)


def test_acrobatics_improves_fighting_defensively_and_total_defense():
    assert [figures(trades.fighting_defensively(CORE, each)) for each in (False, True)] == [(-4, 2), (-4, 3)]
    assert [trades.total_defense(CORE, each).gain.value for each in (False, True)] == [4, 6]


def test_combat_expertise_needs_no_bab():
    assert figures(trades.expertise(CORE, 0)) == (-1, 1)


@pytest.mark.parametrize(("bab", "attacks"), [(0, 1), (5, 1), (6, 2), (10, 2), (11, 3), (15, 3), (16, 4), (30, 4)])
def test_iteratives_come_at_6_11_and_16(bab, attacks):
    assert [Derivation(each.place).value for each in wield(CORE, Creature(bab=bab))] == [0, -5, -10, -15][:attacks]


def test_the_feat_and_a_light_weapon_each_ease_two_weapon_fighting():
    penalties = [two_weapon_penalties(trained, light) for trained in (False, True) for light in (False, True)]
    assert penalties == [(-6, -10), (-4, -8), (-4, -4), (-2, -2)]


def test_greater_two_weapon_fighting_gives_three_off_hand_attacks():
    blade = Attack(bonuses=(0,))
    fighter = Creature(bab=11).with_attacks(*two_weapons(blade, blade, 11, "greater", light=True))
    assert [each.bonus.value for each in plan_turn(CORE, fighter).rolls] == [-2, -7, -12] * 2


@pytest.mark.parametrize(
    ("typed", "facts", "roles"),
    [
        ("bite", {}, [("sole-natural", 0)]),
        ("tail slap", {}, [("sole-natural", 0)]),
        ("two hooves", {}, [("primary-natural", 0)]),
        ("Bite and 2 Hooves", {}, [("primary-natural", 0), ("secondary-natural", -5)]),
        ("bite, 2 wings", {"feats": ("Multiattack",)}, [("primary-natural", 0), ("secondary-natural", -2)]),
        ("bite", {"armed": True}, [("secondary-natural", -5)]),
        ("claw, claw", {}, [("primary-natural", 0)]),
    ],
)
def test_a_natural_attacks_role_depends_on_the_whole_body(typed, facts, roles):
    found = natural_attacks(Creature(feats=facts.get("feats", ())), read_limbs(typed), facts.get("armed", False))
    assert [(each.grip.name, each.penalty.amount if each.penalty else 0) for each in found] == roles


@pytest.mark.parametrize(("typed", "cause"), [("claws", "How many"), ("bitte", "bite"), ("20 claws, 20 wings", "30")])
def test_an_unclear_list_of_natural_attacks_is_refused(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_limbs(typed)


def oracle(bonus, ac, sides, flat, threat, multiplier):
    def hits(face):
        return face == 20 or (face > 1 and face + bonus >= ac)

    def times(first, again):
        return 0 if not hits(first) else multiplier if first >= threat and hits(again) else 1

    rolls = icepool.map(times, icepool.d20, icepool.d20)
    return rolls.map(lambda n: (n @ (icepool.d(sides) + flat) + icepool.d4).clip(1) if n else 0).mean()


def without_and_with(bab, attack, ac):
    odds = Creature(bab=bab).with_attacks(attack).full_attack(Creature(ac=ac))
    return tuple(each.mean for each in without_and_with_power_attack(odds))


def test_the_payoff_agrees_with_icepool():
    dice = random.Random(4)
    for _ in range(15):
        bonus, ac, sides, flat = dice.randint(0, 15), dice.randint(8, 45), dice.choice([4, 8]), dice.randint(-5, 8)
        threat, multiplier = dice.randint(17, 20), dice.randint(2, 4)
        parts = Part(roll_of(1, sides, flat)), Part(roll_of(1, 4), multiplies=False)
        attack = Attack(bonuses=(bonus, bonus - 5), parts=parts, threat=threat, multiplier=multiplier, grip=TWO_HANDED)
        expected = tuple(
            sum(oracle(each + penalty, ac, sides, flat + gain, threat, multiplier) for each in attack.bonuses)
            for penalty, gain in ((0, 0), (-2, 6))
        )
        assert without_and_with(6, attack, ac) == expected


def test_a_level_1_fighter_at_plus_5_for_2d6_plus_6_averages_10_against_ac_12():
    attack = Attack(bonuses=(5,), parts=(Part(roll_of(2, 6, 6)),), threat=19, grip=TWO_HANDED)
    assert without_and_with(1, attack, 12)[0] == Fraction(1001, 100)
