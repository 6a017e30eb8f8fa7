import random

import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.layers import HouseRule, Layer
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.turn.attacks import attacks_in_turn
from rulespkg.pf1.turn.check import check_turn
from rulespkg.pf1.turn.plan import read_actions
from rulespkg.three_action.costs import ACTIONS_A_TURN, STRIKE_COST
from widgets import calculate

TEXT = {"move": 1, "strike": 1, "skill": 1, "cast": 1, "full-round cast": 2, "swift spell": 1}
TEXT |= {"rapid shot": 2, "spellstrike": 2, "ready": 1, "special ability": 1, "feint": 1, "aid another": 1}
TABLE = TEXT | {"cast": 2, "full-round cast": 3}


def turn(plan, **inputs):
    return calculate("turn", {"actions": plan, **inputs})["values"]


def verdict(plan, **inputs):
    values = turn(plan, **inputs)
    return values["cost"], values["legal"]


def test_move_strike_and_skill_fill_a_turn():
    assert verdict("move, strike, skill") == (3, True)


def test_a_spell_and_two_moves_fit_at_the_texts_prices_but_not_at_the_tables():
    assert verdict("cast, move, move") == (3, True)
    assert verdict("cast, move, move", casting_cost="table") == (4, False)


@pytest.mark.parametrize(("reading", "prices"), [("text", TEXT), ("table", TABLE)])
def test_any_mix_is_legal_if_it_costs_at_most_three_and_has_at_most_one_swift_spell(reading, prices):
    dice = random.Random(7)
    for _ in range(150):
        plan = dice.choices(list(prices), k=dice.randint(0, 4))
        cost = sum(prices[name] for name in plan)
        legal = cost <= 3 and plan.count("swift spell") <= 1
        assert verdict(", ".join(plan), casting_cost=reading) == (cost, legal), plan


def test_one_free_action_one_swift_action_and_one_swift_spell_are_counted_apart():
    assert verdict("draw weapon, swift action, swift spell, strike x2") == (3, True)
    assert "1 free action a turn" in turn("draw weapon, drop item")["faults"][0]
    assert "1 swift action a turn" in turn("swift action x2")["faults"][0]
    assert "1 swift spell a turn" in turn("swift spell x2")["faults"][0]


def test_a_move_is_split_only_under_that_ruling_and_only_within_your_speed():
    assert verdict("move 20, strike, move 10") == (3, True)
    assert verdict("move 20, strike x2, move 10", split_movement="one-move") == (3, True)
    assert verdict("move 20, strike x2, move 15", split_movement="one-move") == (4, False)
    assert verdict("move 20, strike x2, move 20", split_movement="one-move", speed=40) == (3, True)


def test_every_strike_is_one_attack_at_full_bonus_whatever_the_bab():
    assert turn("strike x3", bab=20)["penalties"] == [0, 0, 0]


@pytest.mark.parametrize("typed", ["4", "−4"])
def test_a_tables_own_penalty_falls_on_the_third_and_later_rolls(typed):
    assert turn("strike x2", extras=1, third_attack_penalty=typed)["penalties"] == [0, 0, -4, -4]


def test_two_weapons_give_six_attacks_in_three_strikes_or_four_if_extras_come_once():
    fighter = {"two_weapons": "feat", "light_off_hand": "yes"}
    assert turn("strike x3", **fighter)["penalties"] == [-2] * 6
    assert turn("strike x3", **fighter, **{"extra-attacks": "once-a-turn"})["penalties"] == [-2, -2, 0, 0]


def test_an_off_hand_attack_at_minus_five_is_an_iterative_and_is_dropped():
    assert turn("strike", bab=11, two_weapons="greater", light_off_hand="yes")["penalties"] == [-2, -2]


def test_rapid_shot_is_two_attacks_at_minus_two_and_spellstrike_is_one():
    assert turn("rapid shot, strike")["penalties"] == [-2, -2, 0]
    assert turn("spellstrike")["attacks"] == 1


def test_class_is_checked_only_when_it_is_given():
    assert [turn("spellstrike", **{"class": name})["legal"] for name in ("", "Magus", "fighter")] == [True, True, False]
    assert turn("strike, cast", **{"class": "wizard"})["legal"]


def test_a_singer_is_held_to_two_attacks_a_strike_or_by_the_other_ruling_a_turn():
    assert turn("sing, strike x3", extras=2)["attacks"] == 6
    assert turn("sing, strike x3")["attacks"] == 3
    assert verdict("sing, strike x2, move", song_cap="per-turn") == (3, True)
    assert verdict("sing, strike x3", song_cap="per-turn") == (3, False)


@pytest.mark.parametrize("action", ["charge", "trip", "5-foot step", "stand up", "immediate action"])
def test_an_action_that_the_source_does_not_price_needs_a_typed_cost(action):
    with pytest.raises(ValueError, match=f"no cost for “{action}”"):
        turn(action)
    assert verdict(f"{action} (2), strike") == (3, True)


def test_an_ability_can_make_a_listed_action_free():
    assert verdict("demoralize (free), strike x3") == (3, True)


def test_the_planner_says_when_the_verdict_hangs_on_the_price_of_spells():
    assert "By its table, this takes 4 actions" in calculate("turn", {"actions": "cast, move, move"})["notes"][0]
    assert calculate("turn", {"actions": "cast, move"})["notes"] == []


def test_the_gm_can_give_a_hasted_creature_another_action():
    assert verdict("strike x4", available=4) == (4, True)


@pytest.mark.parametrize("effect", ["staggered", "slow"])
def test_a_staggered_turn_is_one_ordinary_action_unless_the_gm_gives_a_number(effect):
    plans = {"strike": True, "draw weapon, move": True, "move, strike": False, "full-round cast": False}
    assert {plan: turn(plan, effects=effect)["legal"] for plan in plans} == plans
    assert verdict("cast", effects=effect, casting_cost="table") == (2, True)
    assert verdict("move, strike", effects=effect, available=2) == (2, True)
    assert "GM" in calculate("turn", {"actions": "move", "restricted": "yes"})["notes"][0]


def made(rules, moves=0):
    """A main hand, its iterative, and an off hand."""
    fighter = Creature.read("longsword +9/+4 (1d8+4), dagger +9 (1d4+2)")
    swings = attacks_in_turn(rules, fighter, moves).swings
    return [2 if swing.attack.name == "dagger" else len(swing.place) for swing in swings]


def test_a_printed_routine_loses_its_iteratives_and_repeats_with_each_strike():
    assert made(ruleset("three-action")) == [0, 2] * 3
    assert made(ruleset("three-action"), moves=1) == [0, 2] * 2
    assert made(ruleset("three-action", {"extra-attacks": "once-a-turn"})) == [0, 2, 0, 0]


def test_iteratives_or_the_three_actions_can_be_left_out():
    assert made(ruleset("three-action", left_out=["no-iteratives"]), moves=2) == [0, 1, 2]
    assert made(ruleset("three-action", left_out=["three-actions"]), moves=1) == [0]


def test_a_table_can_change_the_actions_in_a_turn_and_their_costs():
    slow = HouseRule("slow", "Slow", "", "three-action-actions", effects=(ACTIONS_A_TURN.set(4), STRIKE_COST.set(2)))
    rules = ruleset("three-action", own=[Layer("own", "Ours", (slow,))])
    checked = check_turn(rules, read_actions(rules, "move, move, strike"), ANYONE)
    assert (checked.cost, checked.legal) == (4, True)
    assert made(rules, moves=1) == [0, 2]
