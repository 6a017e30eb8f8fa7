import random
from itertools import combinations_with_replacement

import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.layers import HouseRule, Layer
from rulespkg.pf1.attack.planning import attack_roll
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.turn.actions import ACTIONS, Action, actions
from rulespkg.pf1.turn.attacks import attacks_in_turn
from rulespkg.pf1.turn.check import check_turn
from rulespkg.pf1.turn.distance import running_dc, speed_of
from rulespkg.pf1.turn.plan import read_actions, written
from widgets import calculate

CORE = ruleset("core")


def turn(plan, **inputs):
    return calculate("turn", {"actions": plan, "rules": "core", **inputs})["values"]


def test_a_turn_is_a_standard_and_a_move_or_two_moves_or_one_full_round_action():
    allowed = [[], ["cast"], ["move"], ["full attack"], ["cast", "move"], ["move", "move"]]
    for size in range(5):
        for plan in combinations_with_replacement(["cast", "move", "full attack"], size):
            assert turn(", ".join(plan))["legal"] == (list(plan) in allowed), plan


@pytest.mark.parametrize(
    ("plan", "inputs"),
    [
        ("swift spell, cast, move, speak, drop item", {}),
        ("5-foot step, full attack", {}),
        ("stand up, 5-foot step, strike", {}),
        ("draw weapon, move, strike", {"bab": 1}),
        ("draw weapon, charge 30 ft", {"bab": 1}),
        ("charge 60 ft", {}),
        ("run 120 ft", {}),
        ("charge 30 ft, swift action", {"restricted": "yes"}),
        ("power attack, fight defensively, full attack", {}),
        ("kick the door (standard), move", {}),
    ],
)
def test_these_turns_are_legal(plan, inputs):
    assert turn(plan, **inputs)["faults"] == []


@pytest.mark.parametrize(
    ("plan", "inputs", "reason"),
    [
        ("strike, strike", {}, "make a full attack"),
        ("move, full attack", {}, "whole turn"),
        ("swift spell, feather fall", {}, "one swift or immediate"),
        ("swift spell", {"swift_spent": "yes"}, "already spent"),
        ("move, 5-foot step", {}, "other movement"),
        ("charge, 5-foot step", {}, "other movement"),
        ("step, step", {}, "only one 5-foot step"),
        ("step", {"speed": 5}, "speed above 5"),
        ("draw weapon, move, strike", {"bab": 0}, "too much"),
        ("draw weapon, charge 35 ft", {"bab": 1}, "whole turn"),
        ("charge 5 ft", {}, "at least 10 ft"),
        ("charge 65 ft", {}, "covers 60 ft"),
        ("charge 35 ft", {"restricted": "yes"}, "covers 30 ft"),
        ("move 35 ft", {}, "covers 30 ft"),
        ("move", {"speed": 0}, "speed of 0"),
        ("move, strike", {"restricted": "yes"}, "only one standard or one move"),
        ("full attack", {"restricted": "yes"}, "only one standard or one move"),
        ("fight defensively, total defense", {}, "total defense"),
        ("fight defensively, move", {}, "must attack"),
        ("strike, power attack", {}, "before the turn's first attack"),
    ],
)
def test_an_illegal_turn_says_why(plan, inputs, reason):
    values = turn(plan, **inputs)
    assert not values["legal"]
    assert reason in " ".join(values["faults"])


def test_a_full_attack_lists_its_iteratives_and_rapid_shot_adds_one_at_a_price():
    assert turn("full attack", bab=16)["penalties"] == [0, -5, -10, -15]
    assert turn("rapid shot", bab=6)["penalties"] == [-2, -2, -7]
    assert turn("strike", bab=16, two_weapons="feat")["penalties"] == [0]


def test_moving_first_leaves_one_attack_of_a_full_attack():
    fighter = Creature.read("longsword +9/+4 (1d8+4), dagger +9 (1d4+2)")
    made = [[swing.attack.name for swing in attacks_in_turn(CORE, fighter, moves).swings] for moves in range(3)]
    assert made == [["longsword", "longsword", "dagger"], ["longsword"], []]


@pytest.mark.parametrize(
    ("plan", "effects", "bonuses"),
    [("full attack", "", [9, 4, 9]), ("strike", "", [11]), ("strike", "shaken", [9]), ("charge", "pounce", [9, 4, 9])],
)
def test_a_turns_swings_are_ready_to_be_rolled(plan, effects, bonuses):
    fighter = Creature.read("longsword +9/+4 (1d8+4), dagger +9 (1d4+2)").with_effects(effects)
    swings = check_turn(CORE, read_actions(CORE, plan), fighter).swings
    assert [attack_roll(CORE, fighter, ANYONE, swing).bonus.value for swing in swings] == bonuses


@pytest.mark.parametrize(
    ("effects", "feet"), [("", 40), ("entangled", 20), ("entangled, exhausted", 10), ("grappled", 0)]
)
def test_speed_follows_a_creatures_effects(effects, feet):
    assert speed_of(CORE, Creature(speed=40).with_effects(effects)).value == feet


@pytest.mark.parametrize(
    "typed",
    [
        "MOVE, Strike, strike",
        "move + strike + strike",
        "\ufeffmove;\u00a0stri\u00adke × 2\r\n",
        "a move and two strikes.",
        "move then 2x attack",
        "move → strike x2",
    ],
)
def test_a_turn_reads_as_people_write_it(typed):
    assert [action.name for action in read_actions(CORE, typed)] == ["move", "strike", "strike"]


@pytest.mark.parametrize("typed", ["move 20", "Move 20ft.", "move (20 feet)", "move 20’"])
def test_a_distance_reads_as_people_write_it(typed):
    assert [(action.name, action.feet) for action in read_actions(CORE, typed)] == [("move", 20)]


def test_a_type_in_brackets_picks_the_kind_of_spell():
    plan = read_actions(CORE, "cast (swift), cast (full–round), cast (standard), 5 foot step")
    assert [action.name for action in plan] == ["swift spell", "full-round cast", "cast", "5-foot step"]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("move, strke", "“strke” is not a known action. Did you mean “strike”"),
        ("strike 2", "covers no distance"),
        ("strike x30, move", "limit is 30"),
        ("strike x0", "out of range"),
        ("kick (standrd)", "Did you mean “standard”"),
        ("kick (2)", "what type of action"),
        ("x" * 300, "too long"),
    ],
)
def test_a_turn_that_cannot_be_read_names_the_cause(typed, message):
    with pytest.raises(ValueError, match=f"^actions: .*{message}"):
        turn(typed)


def test_every_action_reads_back_from_its_written_form():
    dice = random.Random(1)
    rules = ruleset("pathfinal,three-action")
    for action in actions(rules).values():
        feet = dice.choice([None, 5, 20, 120]) if "moves" in action.traits else None
        for each in (action, action._replace(feet=feet, cost=dice.choice([None, 0, 2]))):
            assert read_actions(rules, written(rules, each)) == (each,)


def test_a_house_rule_can_add_an_action():
    brace = Action("duck and roll", "move", cost=2)
    own = Layer("own", "Ours", (HouseRule("duck", "Duck", "", "core-actions", effects=(ACTIONS.add(brace),)),))
    assert read_actions(ruleset(own=[own]), "Duck and roll, strike")[0] == brace


def test_charging_doubles_speed_and_running_quadruples_it_or_triples_it_in_heavy_armor():
    assert calculate("charge-and-run", {})["values"] == {"charge": 60, "run": 120, "withdraw": 60, "climb": 7}
    assert calculate("charge-and-run", {"speed": 20, "heavy_armor": "yes"})["values"]["run"] == 60
    short = calculate("charge-and-run", {"restricted": "yes"})["values"]
    assert (short["charge"], short["withdraw"], short["run"]) == (30, 30, 0)


def test_a_run_needs_checks_from_dc_10_once_it_outlasts_the_constitution_score():
    assert [running_dc(12, round) for round in (12, 13, 14)] == [None, 10, 11]


@pytest.mark.parametrize(
    ("inputs", "left"),
    [
        ({}, 1),
        ({"made": 1}, 0),
        ({"dex": 3}, 1),
        ({"dex": 3, "combat_reflexes": "yes", "made": 1}, 3),
        ({"dex": -2, "combat_reflexes": "yes"}, 1),
        ({"hindrances": "flat-footed"}, 0),
        ({"hindrances": "flat-footed", "combat_reflexes": "yes", "dex": 1}, 2),
        ({"hindrances": "grappled, flat-footed", "combat_reflexes": "yes"}, 0),
    ],
)
def test_attacks_of_opportunity_are_one_a_round_and_more_with_combat_reflexes(inputs, left):
    assert calculate("attacks-of-opportunity", inputs)["values"]["left"] == left


@pytest.mark.parametrize(
    ("action", "provokes"),
    [("cast", "yes"), ("stand up", "yes"), ("draw weapon", "no"), ("swift spell", "no"), ("5-foot step", "no")],
)
def test_the_action_table_says_what_provokes(action, provokes):
    assert calculate("attacks-of-opportunity", {"action": action})["values"]["provokes"] == provokes
