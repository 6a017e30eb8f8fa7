from fractions import Fraction

import pytest

from rulespkg.games import ruleset
from rulespkg.pf1.combatant import AGILE_MANEUVERS, DEFENSIVE_COMBAT_TRAINING, WEAPON_FINESSE, Combatant
from rulespkg.pf1.condition_list import named
from rulespkg.pf1.maneuvers.bonus import cmb, cmd
from rulespkg.pf1.maneuvers.catalogue import BULL_RUSH, DIRTY_TRICK, GRAPPLE, TRIP, maneuvers
from rulespkg.pf1.maneuvers.check import Check, attempt, outcomes, refusal, success_chance
from rulespkg.pf1.maneuvers.grapple import escape_chance, escape_dc
from rulespkg.pf1.modifiers import read_modifiers
from rulespkg.pf1.size import HUGE, LARGE, MEDIUM, TINY

CORE = ruleset()
FIGHTER = Combatant(bab=4, strength=3, dexterity=2)
NIMBLE = Combatant(bab=4, strength=1, dexterity=4)
DODGE = read_modifiers("+1 dodge")


def test_no_ability_is_counted_twice_in_cmd():
    assert (cmb(CORE, FIGHTER).value, cmd(CORE, FIGHTER, DODGE).value) == (7, 20)


def test_flat_footed_cmd_loses_dodge_as_well_as_dexterity():
    assert cmd(CORE, FIGHTER, DODGE, conditions=named(CORE, "flat-footed")).value == 17


def test_armor_and_cover_do_not_help_cmd_but_every_ac_penalty_hurts():
    worn = read_modifiers("+6 armor, +2 shield, +1 natural, +2 deflection, +1 luck, -2 (rage)")
    assert cmd(CORE, FIGHTER, worn, conditions=named(CORE, "cover", "prone")).value == 16


def test_a_negative_level_costs_cmb_and_cmd_one_each():
    held = named(CORE, "energy drained")
    assert (cmb(CORE, FIGHTER, conditions=held).value, cmd(CORE, FIGHTER, conditions=held).value) == (6, 18)


def test_a_tiny_creature_must_use_dexterity_for_cmb_and_keeps_strength_in_cmd():
    tiny = FIGHTER._replace(size=TINY)
    assert (cmb(CORE, tiny).value, cmd(CORE, tiny).value) == (4, 17)


def test_defensive_combat_training_counts_hit_dice():
    assert cmd(CORE, FIGHTER._replace(hit_dice=8, feats=frozenset([DEFENSIVE_COMBAT_TRAINING]))).value == 23


def test_agile_maneuvers_takes_the_better_ability():
    agile = frozenset([AGILE_MANEUVERS])
    assert [cmb(CORE, each._replace(feats=agile), GRAPPLE).value for each in (NIMBLE, FIGHTER)] == [8, 7]


def test_weapon_finesse_reaches_only_the_maneuvers_made_with_the_weapon():
    duelist = NIMBLE._replace(finesse=True, feats=frozenset([WEAPON_FINESSE]))
    nimble = [name for name, each in maneuvers(CORE).items() if cmb(CORE, duelist, each).value == 8]
    assert nimble == ["disarm", "sunder", "trip"]


def test_being_grappled_hinders_every_maneuver_but_the_grapple():
    held = named(CORE, "grappled")
    assert [cmb(CORE, FIGHTER, each, conditions=held).value for each in (GRAPPLE, TRIP)] == [7, 5]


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
    chances = [success_chance(strict, Check(each, 7, 18)) for each in (TRIP, BULL_RUSH)]
    assert chances == [Fraction(9, 20), Fraction(10, 20)]


def test_against_a_helpless_target_every_face_counts_as_a_20():
    (only,) = outcomes(CORE, Check(BULL_RUSH, 0, 10, automatic=True))
    assert (only.chance, only.attempt.margin) == (1, 10)


def test_size_and_anatomy_rule_out_some_maneuvers():
    assert [bool(refusal(TRIP, MEDIUM, size)) for size in (LARGE, HUGE, None)] == [False, True, False]
    assert not refusal(GRAPPLE, MEDIUM, HUGE)
    assert "ooze" in refusal(TRIP, MEDIUM, MEDIUM, ["ooze"])
    assert "incorporeal" in refusal(GRAPPLE, MEDIUM, None, bodiless=True)


def test_a_natural_20_does_not_slip_bonds_tied_by_a_better_grappler():
    dc = escape_dc(8).value
    assert (dc, escape_chance(7, dc), escape_chance(8, dc)) == (28, 0, Fraction(1, 20))
