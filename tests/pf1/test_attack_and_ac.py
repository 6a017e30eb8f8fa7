import random
from dataclasses import replace

import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.layers import HouseRule, Layer
from rulespkg.pf1.armor_class import armor_class, miss_chance
from rulespkg.pf1.attack.bonus import attack_bonus, into_melee, range_penalty
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.combatant import WEAPON_FINESSE
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.effects.catalogue import EFFECTS, every_effect
from rulespkg.pf1.effects.effect import Effect, bonus
from rulespkg.pf1.effects.in_force import barring, effects_on
from rulespkg.pf1.modifiers import read_modifiers
from rulespkg.pf1.saves import save_bonus
from rulespkg.pf1.size import LARGE, SMALL

CORE = ruleset()
SCOUT = Creature(bab=4, strength=12, dexterity=16)
ARCHER = SCOUT.with_attacks(Attack(ranged=True))
GEAR = (("armor", 4), ("shield", 1), ("natural", 2), ("deflection", 1), ("dodge", 1))
ARMORED = replace(SCOUT, ac_parts=GEAR)


def held(typed):
    return effects_on(CORE, ANYONE.with_effects(typed))


def test_melee_uses_strength_and_ranged_uses_dexterity():
    assert attack_bonus(CORE, replace(SCOUT, stated_size=LARGE)).value == 4
    assert attack_bonus(CORE, replace(ARCHER, stated_size=SMALL)).value == 8


def test_finesse_takes_both_the_feat_and_the_weapon():
    trained, rapier = replace(SCOUT, feats=(WEAPON_FINESSE,)), Attack("rapier")
    fighters = (SCOUT.with_attacks(rapier), trained, trained.with_attacks(rapier))
    assert [attack_bonus(CORE, each).value for each in fighters] == [5, 5, 7]


def test_an_incorporeal_creature_strikes_with_dexterity():
    assert attack_bonus(CORE, replace(SCOUT, subtypes=("incorporeal",))).value == 7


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
    printed = ANYONE.with_attacks(Attack(bonuses=(7,), ranged=True))
    assert attack_bonus(CORE, SCOUT.with_effects(situation)).value == 5 + melee
    assert attack_bonus(CORE, ARCHER.with_effects(situation)).value == 7 + ranged
    assert attack_bonus(CORE, printed.with_effects(situation)).value == 7 + ranged


def test_touch_drops_armor_and_flat_footed_drops_dexterity_and_dodge():
    defenders = ARMORED, ARMORED.with_effects("flat-footed")
    figures = [armor_class(CORE, each, touch=touch).value for each in defenders for touch in (False, True)]
    assert figures == [22, 15, 18, 11]


def test_a_dexterity_penalty_stays_when_flat_footed():
    assert armor_class(CORE, Creature(dexterity=6).with_effects("flat-footed")).value == 8


def test_armor_caps_dexterity_but_never_dodge():
    assert armor_class(CORE, replace(ARMORED, max_dex=0)).value == 19


def test_a_dexterity_loss_comes_off_before_the_armors_cap():
    assert armor_class(CORE, replace(ARMORED, max_dex=1).with_effects("entangled")).value == 20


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
    defender = ARMORED.with_effects(situation)
    assert [armor_class(CORE, defender, ranged=each).value for each in (False, True)] == [melee, ranged]


def test_adjusting_a_printed_ac_agrees_with_working_it_out_afresh():
    dice, names = random.Random(3), sorted(every_effect(CORE, "condition", "situation"))
    for _ in range(300):
        defender, effects = replace(ARMORED, dexterity=dice.randint(1, 22)), dice.sample(names, 3)
        ac, flat_footed = (armor_class(CORE, each).value for each in (defender, defender.with_effects("flat-footed")))
        printed = Creature(ac=ac, flat_footed=flat_footed, dexterity=defender.dexterity)
        adjusted, afresh = (armor_class(CORE, each.with_effects(*effects)).value for each in (printed, defender))
        assert adjusted == afresh


def test_cover_and_lost_dexterity_touch_reflex_alone():
    saver = Creature(base_saves=(3, 3, 3), constitution=14, dexterity=14)
    saver = saver.with_effects("improved cover", "fatigued", "sickened")
    assert [save_bonus(CORE, saver, save).value for save in ("fortitude", "reflex")] == [3, 6]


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
    assert ", ".join(each.name for each in held(typed)) == in_force


def test_every_negative_level_counts():
    assert attack_bonus(CORE, SCOUT.with_effects(*["negative level"] * 3)).value == 2


def test_miss_chances_never_add_up():
    assert miss_chance(CORE, ANYONE.with_effects("blinded"), ANYONE.with_effects("concealment", "invisible")) == 50


def test_the_fatigued_can_attack_but_not_charge():
    assert barring(held("fatigued"), "charge").name == "fatigued"
    assert barring(held("fatigued"), "attack") is None


def test_a_house_rule_can_add_a_standing_modifier():
    effect = EFFECTS.add(Effect("heroic", bonuses=bonus(1, "melee", type="morale"), always=True))
    rules = ruleset(own=[Layer("ours", "Ours", (HouseRule("heroic", "Heroic", "", "", effects=(effect,)),))])
    assert attack_bonus(rules, SCOUT).value == 6
    assert attack_bonus(rules, SCOUT.with_modifiers("attack", *read_modifiers("+2 morale"))).value == 7
    assert attack_bonus(rules, ARCHER).value == 7
