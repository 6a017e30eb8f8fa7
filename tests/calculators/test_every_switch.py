import pytest

from rulespkg.games import every_layer
from widgets import calculate

BOTH = "pathfinal,three-action"
RULINGS = {ruling.id: ruling for layer in every_layer() for ruling in layer.rulings}

# For each switch, a question whose answer hangs on it.
QUESTIONS = {
    "damage-order": ("damage", {"rules": "core", "damage": "20 fire", "target": "Resist fire 10; vulnerable to fire"}),
    "maneuver-tie": ("cmb", {"rules": "core", "maneuver": "trip", "bab": 5, "cmd": 15}),
    "massive-damage": ("hit-points", {"hp": 90, "constitution": 12, "log": "damage 60"}),
    "ranged-power-attack": ("power-attack", {"bab": 4, "grip": "ranged"}),
    "casting-cost": ("turn", {"actions": "cast, move, move"}),
    "split-movement": ("turn", {"actions": "move 20 ft, strike, move 10 ft"}),
    "third-attack-penalty": ("turn", {"actions": "strike x3"}),
    "extra-attacks": ("turn", {"actions": "strike x3", "two_weapons": "feat"}),
    "song-cap": ("turn", {"actions": "sing, strike x3"}),
    "save-for-half": ("level-bonus", {"level": 4, "damage": "5 fire", "saved": "yes"}),
    "dr-stops": ("house-dr", {"level": 9, "damage": "20 fire"}),
    "smite-and-house-dr": (
        "attack",
        {
            "rules": "three-action",
            "attack": "Enlarged paladin",
            "effects": "smite",
            "target": "Gloom stalker",
            "tier": "major",
        },
    ),
    "average-damage": ("damage", {"rules": "three-action", "damage": "1d8"}),
    "dr-against-spells": ("damage", {"rules": BOTH, "damage": "20 slashing", "source": "spell", "target": "DR 5/—"}),
    "natural-six": ("deaths-door", {"rolls": 6}),
    "threshold-rounding": ("pathways-initiative", {"players": "Warrior +3", "enemies": "rat +1, ogre +2", "gm_die": 4}),
    "weakness-check": ("scentfinder-damage", {"amount": 1, "types": "fire", "resistant": "fire", "weak": "fire"}),
    "persistent-same-type": ("persistent-damage", {"log": "gain 4: fire, gain 2: fire"}),
}


@pytest.mark.parametrize("id", RULINGS)
def test_each_setting_of_every_switch_gives_its_own_result(id):
    calculator, inputs = QUESTIONS[id]
    settings = list(RULINGS[id].options) or [RULINGS[id].default, str(RULINGS[id].numbers[0])]
    answers = [calculate(calculator, {**inputs, id: setting}) for setting in settings]
    assert [answer["rulings"][id] for answer in answers] == settings
    assert len({repr(answer["values"]) for answer in answers}) == len(settings)
