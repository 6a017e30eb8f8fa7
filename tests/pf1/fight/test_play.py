"""The fight's rules, with every die given, so that each figure can be checked by hand."""

from dataclasses import replace

import pytest

from rulespkg.games import ruleset
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.effect import Effect
from rulespkg.pf1.fight.events import Ordered, Refused, Rested, Swung
from rulespkg.pf1.fight.fighters import fighter
from rulespkg.pf1.fight.play import Fight
from rulespkg.pf1.fight.script import Script
from rulespkg.pf1.turn.actions import CHARGE, DEFENSIVELY, FULL_ATTACK, MOVE, POWER_ATTACK, STRIKE, TOTAL_DEFENSE

HERO = """Hero CR 1
Init +2
AC 16, touch 12, flat-footed 14
hp 10 (1d10)
Fort +4, Ref +2, Will +0
Melee longsword +5 (1d8+3/19-20)
Str 16, Dex 14, Con 12, Int 10, Wis 10, Cha 10
Base Atk +1; CMB +4; CMD 16
Feats Power Attack"""
VETERAN = HERO.replace("+5 (", "+11/+6 (").replace("Atk +1", "Atk +6").replace("(1d10)", "(6d10)")
FOE = """Foe CR 1
Init +0
AC 14, touch 11, flat-footed 13
hp 40 (1d10)
Fort +1, Ref +0, Will +0
{defences}
Melee club +3 (1d12)
Str 10, Dex 12, Con 10, Int 10, Wis 10, Cha 10"""
HERO_FIRST, FOE_FIRST = (20, 1), (1, 20)
END = "end turn"


class Loaded(Script):
    def __init__(self, choices, totals):
        super().__init__(choices, 0)
        self.totals = list(totals)

    def seeded(self, dice):
        return self.totals.pop(0)


def named(name, block):
    return replace(Creature.read(block), name=name)


def fight(choices, dice, rules="core", hero=HERO, defences="", foes=1, extra="", **rulings):
    rules = ruleset(rules, rulings)
    you = fighter(rules, named("you", hero), is_hero=True)
    you = you._replace(creature=you.creature.with_effects(Effect("charm", damage=extra)))
    them = [fighter(rules, named(f"foe {n}", FOE.format(defences=defences))) for n in range(foes)]
    script = Loaded(choices, dice)
    played = Fight(rules, you, them, script)
    assert not script.left
    assert not script.totals
    return played


def swings(played):
    return [(each.roll.bonus.value, each.roll.ac.value) for each in played.events if isinstance(each, Swung)]


def refusal(played):
    assert isinstance(played.events[-1], Refused)
    return played.events[-1].faults[0].text


def test_a_foe_is_flat_footed_until_its_first_turn_and_a_hit_comes_off_its_hit_points():
    played = fight([MOVE, STRIKE, END, STRIKE], [*HERO_FIRST, 8, 7, 2, 8])
    assert swings(played) == [(5, 13), (3, 16), (5, 14)]
    assert (played.fighters[1].health.current, played.round) == (33, 2)


def test_a_tie_on_count_and_modifier_goes_to_a_roll_off():
    played = fight([], [20, 5, 5, 1, 3, 9], foes=2)
    (ordered,) = (each for each in played.events if isinstance(each, Ordered))
    assert [place.who.name for place in ordered.order] == ["you", "foe 1", "foe 0"]


@pytest.mark.parametrize(
    ("rules", "choices", "dice", "reason"),
    [
        ("core", [STRIKE], [], "No foe is within your reach"),
        ("core", [MOVE, MOVE], [], "already within your reach"),
        ("core", [MOVE, STRIKE, STRIKE], [2], "one standard action"),
        ("core", [MOVE, STRIKE, POWER_ATTACK], [2], "before the turn's first attack"),
        ("core", [DEFENSIVELY, TOTAL_DEFENSE], [], "while in total defense"),
        ("core", [TOTAL_DEFENSE, DEFENSIVELY], [], "while in total defense"),
        ("three-action", [MOVE, STRIKE, STRIKE, STRIKE], [2, 2], "That takes 4 actions, and you have 3"),
        ("three-action", [CHARGE], [], "no cost"),
    ],
)
def test_an_illegal_action_is_refused_with_its_reason_and_spends_nothing(rules, choices, dice, reason):
    played = fight(choices, [*HERO_FIRST, *dice], rules)
    assert reason in refusal(played)
    assert played.plan == choices[:-1]


def test_power_attack_needs_the_feat_except_in_pathfinal_fantasy():
    untrained = HERO.replace("Power Attack", "Dodge")
    assert "needs the Power Attack feat" in refusal(fight([POWER_ATTACK], HERO_FIRST, hero=untrained))
    played = fight([POWER_ATTACK, MOVE, STRIKE], [*HERO_FIRST, 10, 6], "pathfinal", untrained)
    assert swings(played) == [(4, 13)]
    assert str(played.events[-1].roll.hit.parts[-1].dice) == "2"


@pytest.mark.parametrize(
    ("choices", "own", "ac"),
    [
        ([CHARGE], [(7, 13)], 14),
        ([DEFENSIVELY, MOVE, STRIKE], [(1, 13)], 18),
        ([DEFENSIVELY, MOVE], [], 16),
        ([MOVE, TOTAL_DEFENSE], [], 20),
    ],
)
def test_a_way_of_fighting_changes_your_ac_until_your_next_turn(choices, own, ac):
    played = fight([*choices, END, END], [*HERO_FIRST, *[2] * len(own), 2, 2])
    assert swings(played) == [*own, (3, ac), (3, 16)]


def test_a_full_attack_has_its_iteratives_and_a_strike_has_none():
    played = fight(["next", FULL_ATTACK], [*FOE_FIRST, 2, 2, 2], hero=VETERAN)
    assert swings(played)[1:] == [(11, 14), (6, 14)]
    ruled = {"third-attack-penalty": "5"}
    played = fight(["next", STRIKE, STRIKE, STRIKE], [*FOE_FIRST, *[2] * 5], "three-action", VETERAN, **ruled)
    assert [bonus for bonus, _ in swings(played)] == [3, 3, 11, 11, 6]


def test_guard_cancels_the_first_hit_and_a_weakness_raises_the_second():
    dice = [*HERO_FIRST, 15, 9, 4, 15, 9, 4]
    played = fight(
        [MOVE, STRIKE, STRIKE], dice, "pathfinal,three-action", defences="Weak fire; Guard 1", extra="1d6 fire"
    )
    assert [each.resolved.damage.taken for each in played.events if isinstance(each, Swung)] == [0, 9 + 6]


def test_attacking_at_0_hit_points_leaves_you_dying_and_rolling_to_stabilise():
    played = fight(["next", STRIKE, "next", "next"], [*FOE_FIRST, 15, 10, 2, 9, 11])
    # Constitution 12 gives +1: at −1 a 9 makes 9 and fails, and at −2 an 11 makes 10.
    assert (played.hero.health.current, played.hero.health.state, played.prompt) == (-2, "stable", None)


def test_massive_damage_calls_for_a_save_only_if_the_table_plays_it():
    giant = HERO.replace("1d8+3", "1d8+49").replace("hp 10", "hp 99")
    rules = ruleset("core", {"massive-damage": "on"})
    you = fighter(rules, named("you", giant), is_hero=True)
    foe = fighter(rules, named("foe", FOE.format(defences="").replace("hp 40", "hp 90")))
    states = [Fight(rules, you, [foe], Loaded([CHARGE], [*HERO_FIRST, 15, 50, save])) for save in (13, 14)]
    assert [each.fighters[1].health.state for each in states] == ["dead", "active"]
    assert fight([CHARGE], [*HERO_FIRST, 15, 50], hero=giant).prompt is None


def test_switching_target_turns_your_attack_on_the_other_foe():
    played = fight([MOVE, "switch target", STRIKE], [20, 2, 1, 15, 7], foes=2)
    assert [each.health.current for each in played.fighters[1:]] == [40, 33]


def test_ending_a_turn_with_an_attack_unused_is_noted():
    assert Rested() in fight([MOVE, END], [*HERO_FIRST, 2]).events
    assert Rested() not in fight([MOVE, STRIKE, END], [*HERO_FIRST, 2, 2]).events


@pytest.mark.parametrize(("healing", "state"), [("", "dead"), ("; regeneration 5 (acid or fire)", "dying")])
def test_a_troll_that_regenerates_is_dying_and_not_dead_after_90_damage(healing, state):
    rules = ruleset()
    you = fighter(rules, named("you", HERO.replace("1d8+3", "1d8+89")), is_hero=True)
    troll = fighter(rules, named("troll", FOE.format(defences="").replace("hp 40 (1d10)", f"hp 63 (6d8+36){healing}")))
    health = Fight(rules, you, [troll], Loaded([CHARGE], [*HERO_FIRST, 15, 90])).fighters[1].health
    assert (health.current, health.state) == (-27, state)


def test_a_lone_attack_sheds_its_two_weapon_penalty():
    paired = HERO.replace("(1d8+3/19-20)", "(1d8+3/19-20), dagger +5 (1d4+1)") + ", Two-Weapon Fighting"
    assert swings(fight([MOVE, STRIKE], [*HERO_FIRST, 2], hero=paired)) == [(7, 13)]


def test_a_rend_comes_once_in_each_turn_that_lands_both_claws():
    clawed = HERO.replace("longsword +5 (1d8+3/19-20)", "2 claws +5 (1d4)\nSpecial Attacks rend (2 claws, 1d4+5)")
    one_claw, both = [15, 1, 2], [15, 1, 15, 7]  # the last roll holds the rend's dice
    played = fight([MOVE, STRIKE, END, FULL_ATTACK], [*HERO_FIRST, *one_claw, *both], hero=clawed)
    assert played.fighters[1].health.current == 40 - 1 - 1 - 7


@pytest.mark.parametrize(("ability", "left", "miss"), [("ferocity", -2, []), ("diehard", -1, [2])])
def test_a_hero_who_fights_on_below_0_pays_for_ferocity_even_in_an_idle_turn(ability, left, miss):
    hero = HERO.replace("Melee", f"Defensive Abilities {ability}\nMelee")
    played = fight(["next", END], [*FOE_FIRST, 19, 11, *miss], hero=hero)
    assert (played.hero.health.current, played.is_on) == (left, True)


def test_a_ferocious_foe_strikes_back_from_below_0():
    strong = HERO.replace("1d8+3", "1d8+40")
    played = fight([CHARGE, END], [*HERO_FIRST, 15, 42, 2], hero=strong, defences="Defensive Abilities ferocity")
    assert (len(swings(played)), played.fighters[1].health.current) == (2, -3)
