"""Each number of the base game that a table can change is obeyed, and cited wherever it makes a difference."""

import json
from functools import cache

import pytest

from rulespkg.games import every_parameter
from widgets import calculate
from widgets.book.source import BOOK
from widgets.pages.cells import shown_by

PARAMETERS = [each for each in every_parameter().values() if each.anchor.startswith("core-")]
POWER = {"bab": 12, "power_attack": "yes"}
WEIGHED = {"bab": 12, "attack_bonus": 15, "weapon_damage": "2d6", "ac": 22, "full_attack": "yes"}
SWORD = {"attack": "greatsword +17/+12/+7 (2d6+9)", "target": "AC 22; hp 40"}
QUESTIONS = [
    ("attack-bonus", {**POWER, "ac": 20, "fighting_defensively": "yes", "conditions": "flanking, charging, blinded"}),
    ("armor-class", {"conditions": "cover, charging, concealment"}),
    ("armor-class", {"conditions": "invisible"}),
    ("cmd", {"conditions": "charging"}),
    ("cmb", {"cmd": 12, "conditions": "flanking, charging, blinded"}),
    ("conditions", {"conditions": "flanking, charging, cover"}),
    ("two-weapons", {**POWER, "feat": "greater"}),
    ("natural-attacks", {**POWER, "attacks": "bite"}),
    *(("power-attack", {**WEIGHED, "grip": grip}) for grip in ("two-handed", "off-hand", "ranged")),
    *(("fighting-defensively", {"bab": 12, "trade": trade}) for trade in ("both", "total-defense")),
    ("turn", {"actions": "full attack", "bab": 12, "rules": "core"}),
    ("turn", {"actions": "run 125 ft", "rules": "core"}),
    ("turn", {"actions": "charge 10 ft", "rules": "core"}),
    ("charge-and-run", {}),
    ("attacks-of-opportunity", {}),
    ("concentration", {"combat_casting": "yes"}),
    ("maneuver", {"maneuver": "bull rush", "cmb": 9, "cmd": 10, "roll": 11}),
    ("hit-points", {"hp": 90, "log": "damage 50", "massive-damage": "on"}),
    ("hit-points", {"hp": 10, "log": "damage 11, stabilise 11"}),
    ("stabilise", {}),
    ("damage", {"damage": "20 fire", "target": "vulnerable to fire"}),
    ("attack", {**SWORD, **POWER, "flanking": "yes", "target_conditions": "cover, concealment"}),
]


def answers(project=None):
    both = ("core", "pathfinal,three-action")
    return [calculate(id, {"rules": rules, **inputs}, project=project) for id, inputs in QUESTIONS for rules in both]


standard_answers = cache(answers)


def house_rule(settings):
    pairs = ", ".join(f'"{id}" = {float(value):g}' for id, value in settings.items())
    return f'title = "Ours"\n[[house-rule]]\nname = "Our number"\ntext = "We changed it."\nset = {{ {pairs} }}\n'


@pytest.mark.parametrize("parameter", PARAMETERS, ids=lambda each: each.id)
def test_an_answer_that_a_changed_number_alters_names_the_house_rule(parameter, play):
    standard = standard_answers()
    project = play(house_rule({parameter.id: parameter.default + 1}))
    altered = [
        ours
        for ours, usual in zip(answers(project), standard, strict=True)
        if (ours["values"], ours["notes"]) != (usual["values"], usual["notes"])
    ]
    assert altered, "Add to QUESTIONS one whose answer this parameter changes."
    silent = [each for each in altered if not any(step["text"].startswith("Our number") for step in each["steps"])]
    assert [(each["calculator"], each["rules"]) for each in silent] == []


@pytest.mark.parametrize("end", ["low", "high"])
def test_the_base_games_chapters_run_with_every_number_at_its_limit(end, play):
    project = play(house_rule({each.id: getattr(each, end) for each in PARAMETERS}))
    for path in (BOOK / "pf1").glob("*.ipynb"):
        shown = [each for _, each in shown_by(project, json.loads(path.read_bytes()), path.name) if each]
        assert shown
        assert all(each.stored(lambda anchor: f"#{anchor}")["text/plain"] for each in shown)
