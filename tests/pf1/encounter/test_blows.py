"""Attacks, maneuvers and damage in a fight, with the dice that a table threw."""

import pytest

from rulespkg import Encounter, ruleset
from rulespkg.kernel.rolling import rolled
from rulespkg.pf1.armor_class import armor_class

FIGHTER = """Fighter
AC 18, touch 11, flat-footed 17; hp 50; BAB 6; CMB +9; CMD 20; Str 16
Melee longsword +10/+5 (1d8+3)
Ranged longbow +7/+2 (1d8)"""
OGRE = "Ogre\nAC 17, touch 8, flat-footed 17; hp 30; Fort +6; Con 15; CMB +7; CMD 18; Melee club +7 (2d8+7)"


def facing(foe=OGRE, rules="core", hero=FIGHTER, count=1, rulings=None):
    fight = Encounter(ruleset(rules, rulings)).add(foe, initiative=20, count=count)
    fight = fight.add(hero, initiative=10, party=True)
    while fight.current.member.party is False:
        fight = fight.next_turn()
    return fight


def bonuses(fight):
    return [each.working[1].total for each in fight.last.story if each.kind == "attack"]


def test_a_full_attack_is_one_step_and_each_target_keeps_its_own_wounds():
    fight = facing(count=2).attack("Ogre 2", roll=rolled(7, 9, 11))
    assert [each.hp for each in fight] == [30, 21, 50]
    assert str(fight.last) == (
        "Fighter hits Ogre 2 with longsword for 9 damage, leaving 21 hp. Fighter misses Ogre 2 with longsword."
    )
    assert (fight.last.throws, fight.current.turn.actions_left) == ((7, 9, 11), 0)
    with pytest.raises(ValueError, match="no attack to make"):
        fight.attack("Ogre 1")


def test_the_attacks_left_when_a_target_drops_go_to_the_next():
    fight = facing(count=2).lose("Ogre 1", 28).attack("Ogre 1", roll=rolled(7, 9))
    assert len(fight.current.turn.attacks_left) == 1
    assert bonuses(fight.attack("Ogre 2", roll=rolled(2))) == ["+5"]


def test_a_move_leaves_one_attack_or_two_strikes():
    assert bonuses(facing().take("move").attack("Ogre", roll=rolled(2))) == ["+10"]
    assert bonuses(facing(rules="three-action").take("move").attack("Ogre", roll=rolled(2, 2))) == ["+10", "+10"]


def test_what_does_not_fit_is_played_if_it_is_asked_for_by_name_and_the_story_says_so():
    fight = facing().take("move, move").attack("Ogre", "strike", roll=rolled(2))
    assert [each.kind for each in fight.last.story] == ["fault", "attack"]
    assert fight.attack("Ogre", "strike", roll=rolled(2)).current.turn.best_attack == ""


def test_a_charge_costs_ac_until_the_next_turn_and_adds_nothing_to_an_attack_of_opportunity():
    fight = facing().attack("Ogre", "charge", roll=rolled(2))
    assert bonuses(fight) == ["+12"]
    fight = fight.next_turn()
    assert fight.attack("Fighter", roll=rolled(9, 9))["Fighter"].hp == 41
    fight = fight.edit("Fighter", routine=2).attack_of_opportunity("Fighter", roll=rolled(2))
    assert (bonuses(fight), fight["Fighter"].opportunities_left, fight["Fighter"].member.routine) == (["+10"], 0, 2)
    assert (fight.next_turn()["Fighter"].effects, fight.next_turn()["Fighter"].opportunities_left) == ({}, 1)


def test_cover_and_flanking_hold_for_one_step():
    fight = facing().attack("Ogre", effects="flanking, cover", most=1, roll=rolled(8))
    assert [each.total for each in fight.last.story[0].working[1:]] == ["+12", "21"]
    assert bonuses(fight.attack("Ogre", roll=rolled(2))) == ["+5"]


def test_a_smite_is_for_one_foe_and_doubles_on_its_first_hit_alone():
    paladin = f"{FIGHTER}\nSpecial Attacks smite evil (+2 attack and AC, +6 damage)"
    fight = facing("Wight\nCE Medium undead\nAC 10; hp 99", hero=paladin, count=2).affect("Fighter", "smite evil")
    lowest = lambda who, purpose, dice: 10 if purpose == "attack" else dice.lowest  # noqa: E731
    fight = fight.attack("Wight 1", roll=lowest)
    assert fight["Wight 1"].hp == 99 - (4 + 12) - (4 + 6)
    assert fight.attack("Wight 2", "strike", roll=lowest)["Wight 2"].hp == 99 - 4
    assert "smite evil" not in fight.lose("Wight 1", 99)["Fighter"].effects


@pytest.mark.parametrize(
    ("typed", "hp"),
    [(12, 23), ("12 silver", 18), ("9 fire", 26), (" 9  FIRE ", 26), ("7 slashing + 9 fire", 24), ("9 cold", 30)],
)
def test_typed_damage_meets_every_defence(typed, hp):
    assert facing(f"{OGRE}; DR 5/silver; Resist fire 5; Immune cold").damage("Ogre", typed)["Ogre"].hp == hp


@pytest.mark.parametrize("typed", ["", "-4", "lots", "9 fier"])
def test_damage_that_cannot_be_read_is_refused(typed):
    with pytest.raises(ValueError, match=r"\w"):
        facing().damage("Ogre", typed)


def test_guard_is_spent_gained_up_to_capacity_and_absorb_heals():
    fight = facing(f"{OGRE}; HD 4; Guard 1; Absorb fire", "pathfinal").damage("Ogre", 9)
    assert (fight["Ogre"].hp, fight["Ogre"].charges) == (30, {})
    assert fight.damage("Ogre", 9).damage("Ogre", "4 fire")["Ogre"].hp == 25
    assert fight.affect("Ogre", "Guard 3")["Ogre"].charges == {"Guard": 2}
    assert fight.affect("Ogre", "ice guard").damage("Ogre", 9)["Ogre"].charges == {"Ice Guard": 1}


def test_images_and_stoneskin_wear_out_and_their_spells_end():
    fight = facing().affect("Ogre", "mirror image (CL 3)", roll=rolled(2))
    assert fight["Ogre"].charges == {"mirror image": 2}
    assert "mirror image" not in fight.attack("Ogre", roll=rolled(5, 10))["Ogre"].effects
    fight = facing().affect("Ogre", "stoneskin (CL 2)").damage("Ogre", 14)
    assert (fight["Ogre"].hp, fight["Ogre"].charges) == (26, {"stoneskin": 10})
    assert fight.damage("Ogre", 10).damage("Ogre", 10)["Ogre"].hp == 16


def test_two_kinds_of_dr_that_wear_out_keep_their_own_points():
    fight = facing().add("Statue\nAC 10; hp 50; DR 5/— (up to 8 points)", initiative=1)
    fight = fight.affect("Statue", "stoneskin (CL 1)").damage("Statue", 12).damage("Statue", 12)
    assert (fight["Statue"].hp, fight["Statue"].charges["DR 5/—"]) == (50 - 2 - 7, 3)
    assert fight.damage("Statue", 12)["Statue"].hp == 50 - 2 - 7 - 9


def test_scanned_counts_for_its_scanner_alone_and_lifts_at_the_next_scan():
    fight = facing(rules="pathfinal", count=2).add(FIGHTER, name="Friend", initiative=1).scan("Ogre 1")
    assert fight["Ogre 1"].effects == {"flat-footed": 1, "scanned": None}
    fights = (fight, fight.next_turn())
    acs = [each.attack("Ogre 1", most=1, roll=rolled(2)).last.story[0].working[2].total for each in fights]
    assert acs == ["16", "17"]
    assert "scanned" not in fight.scan("Ogre 2")["Ogre 1"].effects


def test_massive_damage_calls_for_a_save_only_where_it_is_played():
    giant = "Giant\nAC 10; hp 100; Fort +4; Con 18"
    played = facing(giant, rulings={"massive-damage": "on"})
    assert [played.damage("Giant", 50, roll=rolled(face))["Giant"].is_dead for face in (10, 11)] == [True, False]
    assert facing(giant).damage("Giant", 50, roll=rolled())["Giant"].hp == 50


def test_a_trip_takes_the_place_of_an_attack_and_may_backfire():
    fight = facing().maneuver("trip", "Ogre", roll=rolled(9))
    assert "prone" in fight["Ogre"].effects
    assert fight.attack("Ogre", roll=rolled(8, 5))["Ogre"].hp == 25
    later = facing().attack("Ogre", most=1, roll=rolled(2))
    assert "prone" not in later.maneuver("trip", "Ogre", roll=rolled(13))["Ogre"].effects
    assert "prone" in later.maneuver("trip", "Ogre", roll=rolled(4))["Fighter"].effects
    assert "prone" not in fight.next_turn().take("stand up")["Ogre"].effects


def test_a_grapple_holds_both_until_it_is_broken_or_the_holder_drops():
    held = facing().maneuver("grapple", "Ogre", roll=rolled(9))
    assert ["grappled" in each.effects for each in held] == [True, True]
    freed = held.next_turn().maneuver("grapple", "Fighter", roll=rolled(19))
    for fight in (freed, held.lose("Fighter", 55), held.end("Ogre", "grappled"), held.remove("Ogre")):
        assert not any("grappled" in each.effects for each in fight)
    again = held.next_turn().next_turn()
    assert "keep hold" in again.reminders[0].text
    assert "pinned" in again.maneuver("grapple", "Ogre", condition="pinned", roll=rolled(5))["Ogre"].effects
    assert not again.maneuver("grapple", "Ogre", roll=rolled(1))["Ogre"].effects


def test_a_maneuvers_condition_lasts_by_its_margin():
    assert facing().maneuver("dirty trick", "Ogre", condition="blind", roll=rolled(14))["Ogre"].effects == {
        "blinded": 2
    }
    assert facing(rules="pathfinal").maneuver("hamstring", "Ogre", roll=rolled(19))["Ogre"].effects == {"entangled": 3}


def test_a_name_alone_counts_its_damage_and_says_what_an_attack_needs():
    fight = facing().add("", name="Bob", initiative=1).damage("Bob", 70).heal("Bob", 5)
    assert (fight["Bob"].hp, fight["Bob"].member.lost, fight["Bob"].condition) == (None, 65, "active")
    with pytest.raises(ValueError, match="Bob has no AC"):
        fight.attack("Bob")


def test_the_story_names_what_changed_the_damage():
    fight = facing(f"{OGRE}; Guard 1; DR 5/magic", "pathfinal").damage("Ogre", 9)
    assert str(fight.last) == "Ogre takes no damage (Guard cancels it)."
    assert "for 4 damage (DR 5/magic), leaving 26 hp." in str(fight.attack("Ogre", most=1, roll=rolled(15, 9)).last)


def test_whoever_pins_is_denied_dexterity():
    held = facing().maneuver("grapple", "Ogre", roll=rolled(9)).next_turn().next_turn()
    quick = held.restate("Fighter", "Fighter\nAC 20, touch 16, flat-footed 14; hp 50; CMB +9; Dex 22")
    pinning = quick.maneuver("grapple", "Ogre", condition="pinned", roll=rolled(9))
    assert [armor_class(each.rules, each["Fighter"].creature).value for each in (quick, pinning)] == [18, 14]
