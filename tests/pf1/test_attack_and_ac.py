import random

import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.layers import HouseRule, Layer
from rulespkg.pf1.armor_class import adjusted_ac, armor_class
from rulespkg.pf1.attack import adjusted_attack, attack_bonus, into_melee, range_penalty
from rulespkg.pf1.combatant import WEAPON_FINESSE, Combatant
from rulespkg.pf1.condition_list import by_name, named
from rulespkg.pf1.conditions import STANDING_MODIFIERS, StandingModifier, barring, miss_chance
from rulespkg.pf1.modifiers import Modifier, read_modifiers
from rulespkg.pf1.saves import save_bonus
from rulespkg.pf1.size import LARGE, SMALL

CORE = ruleset()
SCOUT = Combatant(bab=4, strength=1, dexterity=3)
GEAR = read_modifiers("+4 armor, +1 shield, +2 natural, +1 deflection, +1 dodge")


def test_melee_uses_strength_and_ranged_uses_dexterity():
    assert attack_bonus(CORE, SCOUT._replace(size=LARGE)).value == 4
    assert attack_bonus(CORE, SCOUT._replace(size=SMALL), ranged=True).value == 8


def test_finesse_takes_both_the_feat_and_the_weapon():
    trained = SCOUT._replace(feats=frozenset([WEAPON_FINESSE]))
    fighters = (SCOUT._replace(finesse=True), trained, trained._replace(finesse=True))
    assert [attack_bonus(CORE, each).value for each in fighters] == [5, 5, 7]


def test_an_incorporeal_creature_strikes_with_dexterity():
    assert attack_bonus(CORE, SCOUT._replace(incorporeal=True)).value == 7


@pytest.mark.parametrize(("distance", "penalty"), [(0, 0), (10, 0), (11, -2), (25, -4), (50, -8)])
def test_each_increment_past_the_first_costs_2(distance, penalty):
    assert range_penalty(distance, 10, thrown=True).amount == penalty


def test_a_throw_reaches_five_increments_and_a_shot_ten():
    assert range_penalty(100, 10).amount == -18
    for distance, thrown in ((51, True), (101, False)):
        with pytest.raises(ValueError, match="increments"):
            range_penalty(distance, 10, thrown)


def test_a_large_target_is_easier_to_pick_out_of_a_melee():
    assert [into_melee(sizes).amount for sizes in range(4)] == [-4, -4, -2, 0]


@pytest.mark.parametrize(
    ("situation", "melee", "ranged"),
    [
        ("flanking", 2, 0),
        ("charging", 2, 0),
        ("higher ground", 1, 0),
        ("invisible", 2, 2),
        ("dazzled", -1, -1),
        ("shaken", -2, -2),
        ("frightened", -2, -2),
        ("entangled", -2, -4),
        ("grappled", -2, -4),
        ("fatigued", -1, -1),
        ("exhausted", -3, -3),
        ("squeezing", -4, -4),
        ("prone", -4, 0),
    ],
)
def test_the_attackers_situation_changes_its_roll(situation, melee, ranged):
    held = named(CORE, situation)
    assert attack_bonus(CORE, SCOUT, conditions=held).value == 5 + melee
    assert attack_bonus(CORE, SCOUT, ranged=True, conditions=held).value == 7 + ranged
    assert adjusted_attack(CORE, 7, ranged=True, conditions=held).value == 7 + ranged


def test_touch_drops_armor_and_flat_footed_drops_dexterity_and_dodge():
    figures = [
        armor_class(CORE, SCOUT, GEAR, touch=touch, denied=denied).value
        for touch, denied in ((False, False), (True, False), (False, True), (True, True))
    ]
    assert figures == [22, 15, 18, 11]


def test_a_dexterity_penalty_stays_when_flat_footed():
    assert armor_class(CORE, Combatant(dexterity=-2), denied=True).value == 8


def test_armor_caps_dexterity_but_never_dodge():
    assert armor_class(CORE, SCOUT, GEAR, max_dex=0).value == 19


def test_a_dexterity_loss_comes_off_before_the_armors_cap():
    assert armor_class(CORE, SCOUT, GEAR, max_dex=1, conditions=named(CORE, "entangled")).value == 20


@pytest.mark.parametrize(
    ("situation", "melee", "ranged"),
    [
        ("cover", 26, 26),
        ("soft cover", 22, 26),
        ("partial cover, improved cover", 30, 30),
        ("kneeling", 20, 24),
        ("prone", 18, 26),
        ("squeezing", 18, 18),
        ("charging", 20, 20),
        ("flat-footed", 18, 18),
        ("stunned", 16, 16),
        ("blinded", 16, 16),
        ("grappled", 20, 20),
        ("helpless", 9, 13),
        ("grappled, pinned", 14, 14),
    ],
)
def test_the_defenders_situation_changes_its_ac(situation, melee, ranged):
    held = named(CORE, *situation.split(", "))
    assert [armor_class(CORE, SCOUT, GEAR, ranged=each, conditions=held).value for each in (False, True)] == [
        melee,
        ranged,
    ]


def test_adjusting_a_printed_ac_agrees_with_working_it_out_afresh():
    dice = random.Random(3)
    for _ in range(300):
        defender = Combatant(dexterity=dice.randint(-5, 6))
        held = named(CORE, *dice.sample(sorted(by_name(CORE)), 3))
        printed, flat_footed = (armor_class(CORE, defender, GEAR, denied=each).value for each in (False, True))
        adjusted = adjusted_ac(CORE, printed, flat_footed=flat_footed, dexterity=defender.dexterity, conditions=held)
        assert adjusted.value == armor_class(CORE, defender, GEAR, conditions=held).value


def test_cover_and_lost_dexterity_touch_reflex_alone():
    held = named(CORE, "improved cover", "fatigued", "sickened")
    assert [save_bonus(CORE, save, 3, 2, conditions=held).value for save in ("fortitude", "reflex")] == [3, 6]


@pytest.mark.parametrize(
    ("typed", "in_force"),
    [
        ("shaken, shaken", "frightened"),
        ("frightened, shaken", "panicked"),
        ("panicked, panicked", "panicked"),
        ("fatigued, fatigued", "exhausted"),
        ("sickened, SICKENED", "sickened"),
        ("grappled, pinned", "pinned"),
        ("dying", "dying, unconscious, helpless"),
        ("flat footed", "flat-footed"),
    ],
)
def test_conditions_worsen_imply_and_replace_one_another(typed, in_force):
    assert ", ".join(each.name for each in named(CORE, *typed.split(", "))) == in_force


def test_every_negative_level_counts():
    assert attack_bonus(CORE, SCOUT, conditions=named(CORE, *["negative level"] * 3)).value == 2


def test_miss_chances_never_add_up():
    assert miss_chance(CORE, named(CORE, "blinded"), named(CORE, "concealment", "invisible")) == 50


def test_the_fatigued_can_attack_but_not_charge():
    assert barring(named(CORE, "fatigued"), "charge").name == "fatigued"
    assert barring(named(CORE, "fatigued"), "attack") is None


def test_a_house_rule_can_add_a_standing_modifier():
    effect = STANDING_MODIFIERS.add(StandingModifier("melee", Modifier("Heroic", 1, "morale")))
    rules = ruleset(own=[Layer("ours", "Ours", (HouseRule("heroic", "Heroic", "", "", effects=(effect,)),))])
    assert attack_bonus(rules, SCOUT).value == 6
    assert attack_bonus(rules, SCOUT, modifiers=read_modifiers("+2 morale")).value == 7
    assert attack_bonus(rules, SCOUT, ranged=True).value == 7
