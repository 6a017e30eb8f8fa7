"""An edition that changes a number of either layer changes the answers, and is named in their working."""

import pytest

from rulespkg.games import every_parameter
from widgets import calculate

PARAMETERS = {
    id: each for id, each in every_parameter().items() if each.anchor.startswith(("pathfinal", "three-action", "both"))
}


def hit(damage, target="", **more):
    return "damage", {"damage": damage, "target": target, **more}


def turn(actions, **more):
    return "turn", {"actions": actions, **more}


def swings(**more):
    return "attack", {"attack": "greatsword +11/+6 (2d6+9)", "target": "AC 20", **more}


QUESTIONS = {
    "guard.base-capacity": [("guard", {"hit_dice": 4})],
    "guard.hit-dice-per-charge": [("guard", {"hit_dice": 4})],
    "house-dr.first-level": [("house-dr", {"level": 5}), hit("20", target_level=5), swings(target_level=5, tier="pc")],
    "house-dr.levels-per-point": [("house-dr", {"level": 9}), hit("20", target_level=9)],
    "lair-actions.initiative": [("initiative", {"combatants": "Hag: 19+1\nSwamp: lair"})],
    "level-bonus.levels-per-point": [hit("20", level=2), hit("20 fire", level=2, saved="yes"), swings(level=8)],
    "scanned.penalty": [("scanned", {"ac": 18})],
    "strong.multiplier": [
        hit("20 fire", "Strong fire"),
        hit("20", "Strong crits", critical="x2"),
        ("interaction-stacking", {"amount": 20, "physical": "strong", "element": "strong"}),
    ],
    "strong.save-bonus": [hit("20 fire", "Strong fire", source="spell")],
    "strong.status-save-bonus": [("status-save", {"status": "strong", "dc": 17})],
    "three-action.actions-a-turn": [turn("strike x4"), swings(), ("two-weapons", {"bab": 6})],
    "three-action.attacks-while-singing": [turn("sing, strike", extras=3)],
    "three-action.cast-cost": [turn("cast"), ("glade", {"step": 1})],
    "three-action.free-actions-a-turn": [turn("speak, drop item")],
    "three-action.full-round-cast-cost": [turn("full-round cast")],
    "three-action.move-cost": [turn("move"), swings(moves=1)],
    "three-action.rapid-shot-cost": [turn("rapid shot")],
    "three-action.ready-cost": [turn("ready")],
    "three-action.skill-cost": [turn("feint"), turn("scan")],
    "three-action.special-ability-cost": [turn("special ability")],
    "three-action.spellstrike-cost": [turn("spellstrike")],
    "three-action.strike-cost": [turn("strike"), turn("hamstring"), swings()],
    "three-action.swift-actions-a-turn": [turn("swift action x2")],
    "three-action.swift-spell-cost": [turn("swift spell")],
    "three-action.swift-spells-a-turn": [turn("swift spell x2")],
    "three-action.table-cast-cost": [turn("cast", casting_cost="table")],
    "three-action.table-full-round-cast-cost": [turn("full-round cast", casting_cost="table")],
    "three-action.throw-cost": [turn("throw")],
    "throw.prone-distance": [("throw", {"cmb": 10, "cmd": 16, "roll": 11})],
    "weakness.ac-penalty": [hit("20 physFire", "Weak fire"), swings(target="AC 20; Weak physical")],
    "weakness.caster-level-bonus": [hit("20 fire", "Weak fire; SR 18", source="spell")],
    "weakness.multiplier": [
        hit("20 fire", "Weak fire"),
        hit("20", "Weak crits", critical="x2"),
        ("interaction-stacking", {"amount": 20, "physical": "weak", "element": "weak"}),
    ],
    "weakness.save-penalty": [hit("20 fire", "Weak fire", source="spell")],
}


@pytest.mark.parametrize("id", PARAMETERS)
def test_a_changed_number_is_obeyed_and_its_house_rule_is_named(play, id):
    def answers(project=None):
        both = {"rules": "pathfinal,three-action"}
        return [calculate(each, both | inputs, project=project) for each, inputs in QUESTIONS[id]]

    standard, number = answers(), min(PARAMETERS[id].default + 1, PARAMETERS[id].high)
    ours = play(f'[[house-rule]]\nname = "Our way"\ntext = "We changed it."\nset = {{ "{id}" = {float(number):g} }}')
    for before, after in zip(standard, answers(ours), strict=True):
        assert after["values"] != before["values"]
        assert any(step["text"].startswith("Our way") for step in after["steps"]), after["answer"]
