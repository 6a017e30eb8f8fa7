from dataclasses import replace
from fractions import Fraction

import pytest

from rulespkg.games import ruleset
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.combatant import WEAPON_FINESSE
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.maneuvers.bonus import AGILE_MANEUVERS, DEFENSIVE_COMBAT_TRAINING, cmb, cmd
from rulespkg.pf1.maneuvers.catalogue import BULL_RUSH, DIRTY_TRICK, GRAPPLE, TRIP, maneuvers
from rulespkg.pf1.maneuvers.check import Check, attempt, outcomes, plan_check, refusal, success_chance
from rulespkg.pf1.maneuvers.circumstances import GRAB
from rulespkg.pf1.maneuvers.grapple import escape_chance, escape_dc
from rulespkg.pf1.modifiers import read_modifiers
from rulespkg.pf1.size import HUGE, LARGE, TINY

CORE = ruleset()
FIGHTER = Creature(bab=4, strength=16, dexterity=14)
NIMBLE = Creature(bab=4, strength=12, dexterity=18)
DODGER = replace(FIGHTER, ac_parts=(("dodge", 1),))


def test_no_ability_is_counted_twice_in_cmd():
    assert (cmb(CORE, FIGHTER).value, cmd(CORE, DODGER).value) == (7, 20)


def test_flat_footed_cmd_loses_dodge_as_well_as_dexterity():
    assert cmd(CORE, DODGER.with_effects("flat-footed")).value == 17


def test_armor_and_cover_do_not_help_cmd_but_every_ac_penalty_hurts():
    worn = read_modifiers("+6 armor, +2 shield, +1 natural, +2 deflection, +1 luck, -2 (rage)")
    assert cmd(CORE, FIGHTER.with_modifiers("ac", *worn).with_effects("cover", "prone")).value == 16


def test_a_negative_level_costs_cmb_and_cmd_one_each():
    drained = FIGHTER.with_effects("energy drained")
    assert (cmb(CORE, drained).value, cmd(CORE, drained).value) == (6, 18)


def test_a_tiny_creature_must_use_dexterity_for_cmb_and_keeps_strength_in_cmd():
    tiny = replace(FIGHTER, stated_size=TINY)
    assert (cmb(CORE, tiny).value, cmd(CORE, tiny).value) == (4, 17)


def test_defensive_combat_training_counts_hit_dice():
    assert cmd(CORE, replace(FIGHTER, hit_dice=8, feats=(DEFENSIVE_COMBAT_TRAINING,))).value == 23


def test_agile_maneuvers_takes_the_better_ability():
    agile = (AGILE_MANEUVERS,)
    assert [cmb(CORE, replace(each, feats=agile), GRAPPLE).value for each in (NIMBLE, FIGHTER)] == [8, 7]


def test_weapon_finesse_reaches_only_the_maneuvers_made_with_the_weapon():
    duelist = replace(NIMBLE, feats=(WEAPON_FINESSE,)).with_attacks(Attack("rapier"))
    nimble = [name for name, each in maneuvers(CORE).items() if cmb(CORE, duelist, each).value == 8]
    assert nimble == ["disarm", "sunder", "trip"]


def test_being_grappled_hinders_every_maneuver_but_the_grapple():
    held = FIGHTER.with_effects("grappled")
    assert [cmb(CORE, held, each).value for each in (GRAPPLE, TRIP)] == [7, 5]


@pytest.mark.parametrize(
    ("name", "margin", "words"),
    [
        ("bull rush", 4, "5 ft"),
        ("bull rush", 5, "10 ft"),
        ("drag", 10, "15 ft"),
        ("reposition", 9, "10 ft"),
        ("dirty trick", 5, "2 rounds"),
        ("disarm", 9, "one item"),
        ("disarm", 10, "both hands"),
        ("disarm", -9, "Nothing"),
        ("disarm", -10, "your own weapon"),
        ("overrun", 4, "through"),
        ("overrun", 5, "prone"),
        ("trip", 0, "Knocked prone"),
        ("trip", -10, "You fall"),
    ],
)
def test_the_margin_decides_what_a_maneuver_does(name, margin, words):
    assert words in attempt(CORE, Check(maneuvers(CORE)[name], 10, 20 - margin), 10).text


def test_greater_dirty_trick_rolls_its_duration():
    assert "1d4+2 rounds" in attempt(CORE, Check(DIRTY_TRICK.with_training("greater"), 10, 10), 10).text


def test_a_natural_20_succeeds_with_no_margin_and_a_natural_1_fails():
    assert attempt(CORE, Check(TRIP, 0, 40), 20)[:2] == (True, 0)
    assert not attempt(CORE, Check(TRIP, 40, 10), 1).succeeded


def test_the_ruling_on_ties_touches_trip_and_not_bull_rush():
    strict = ruleset(rulings={"maneuver-tie": "fails"})
    checks = (plan_check(strict, Creature(cmb=7), Creature(cmd=18), each) for each in (TRIP, BULL_RUSH))
    chances = [success_chance(strict, each) for each in checks]
    assert chances == [Fraction(9, 20), Fraction(10, 20)]


def test_against_a_helpless_target_every_face_counts_as_a_20():
    (only,) = outcomes(CORE, Check(BULL_RUSH, 0, 10, automatic=True))
    assert (only.chance, only.attempt.margin) == (1, 10)


def test_size_and_anatomy_rule_out_some_maneuvers():
    targets = [Creature(stated_size=size) for size in (LARGE, HUGE, None)]
    assert [bool(refusal(CORE, FIGHTER, each, TRIP)) for each in targets] == [False, True, False]
    assert not refusal(CORE, FIGHTER, Creature(stated_size=HUGE), GRAPPLE)
    assert "ooze" in refusal(CORE, FIGHTER, ANYONE, TRIP, ["ooze"])
    assert "ooze" in refusal(CORE, FIGHTER, Creature(kind="ooze"), TRIP)
    assert "incorporeal" in refusal(CORE, Creature(subtypes=("incorporeal",)), ANYONE, GRAPPLE)


@pytest.mark.parametrize("text", ["CMD 24 (can't be tripped)", "CMD 24 (cannot be tripped)", "CMD 24; Immune trip"])
def test_a_stat_block_can_rule_out_a_trip_and_nothing_else(text):
    assert [bool(refusal(CORE, FIGHTER, Creature.read(text), each)) for each in (TRIP, BULL_RUSH)] == [True, False]


def test_grab_is_not_added_to_a_printed_figure_that_holds_it():
    grabbers = map(Creature.read, ("CMB +7", "CMB +7 (+11 grapple)"))
    assert [plan_check(CORE, each, Creature(cmd=20), GRAPPLE, [GRAB]).check.bonus for each in grabbers] == [11, 11]


def test_a_natural_20_does_not_slip_bonds_tied_by_a_better_grappler():
    dc = escape_dc(8).value
    assert (dc, escape_chance(7, dc), escape_chance(8, dc)) == (28, 0, Fraction(1, 20))
