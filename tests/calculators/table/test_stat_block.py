import pytest

from tests.published import PUBLISHED
from widgets import calculate
from widgets.calculators.shared.autofill import inputs_from
from widgets.calculators.shared.ready_made import ready_made
from widgets.framework.running import press

CREATURES = {name: text for kind in ready_made(PUBLISHED.edition).values() for name, text in kind.items()}


def read(text, **inputs):
    return calculate("stat-block", {"text": text, **inputs})


def test_no_defence_and_no_extra_die_is_dropped():
    found = read("DR 5/ magic or silver; Weakness vulnerable to cold\nMelee bite +9 (1d8+4 plus 1d6 acid)")["values"]
    assert found["defences"] == ["DR 5/ magic or silver", "Weaknesses vulnerable to cold"]
    assert (found["attacks"][0]["damage"], found["unread"]) == (["1d8+4", "1d6 acid"], [])


def test_an_attack_line_by_itself_is_a_fragment():
    assert read("bite +9 (1d8+4 plus 1d6 acid)")["values"]["attacks"][0]["bonuses"] == [9]


def test_a_dash_is_not_applicable_and_not_zero():
    result = read("N Tiny animal (swarm)\nInit +2\nStr 2, Dex 15\nBase Atk +2; CMB —;\nCMD —")
    assert [result["values"][key] for key in ("cmb", "cmd", "derived_cmb", "derived_cmd")] == [None] * 4
    assert "does not apply" in result["notes"][0]


def test_a_misprint_is_pointed_out_and_still_used():
    result = read("N Medium humanoid\nInit +2\nAC 13 (+2 Dex, +1 dodge)\nStr 16, Dex 14\nBase Atk +4; CMB +7; CMD 23")
    assert [result["values"][key] for key in ("cmb", "derived_cmb", "cmd", "derived_cmd")] == [7, 7, 23, 20]
    assert result["notes"] == ["CMD is printed as 23, but the rules give 20. The printed figure is used."]


def test_under_pathfinal_fantasy_it_says_what_became_of_cold_and_electricity():
    notes = " ".join(read("AC 15; Resist cold 5; Immune electricity", rules="pathfinal")["notes"])
    assert all(word in notes for word in ("cold", "ice", "electricity", "lightning"))


def test_a_layers_defences_are_unread_without_the_layer():
    assert read("Warded statue")["values"]["unread"] == ["strong earth", "weak wind", "guard 2"]


def test_the_reader_picks_one_of_two_blocks_and_corrects_it():
    both = f"{CREATURES['Thicket boar']}\n\n{CREATURES['Cinder hound']}"
    kept = press(PUBLISHED.run("stat-block", {"text": both, "block": "2", "corrections": "AC 30"}), "keep").typed[
        "text"
    ]
    assert [read(kept)["values"][key] for key in ("name", "ac", "hp")] == ["Cinder hound", 30, 42]
    assert calculate("attack", {"attack": "club +15 (1d6)", "target": kept})["values"]["needed"] == [15]


@pytest.mark.parametrize("name", CREATURES)
def test_the_ready_made_creatures_follow_the_rules(name):
    result = read(name, rules="pathfinal")
    found = result["values"]
    assert (found["name"], found["cmb"], found["cmd"]) == (name, found["derived_cmb"], found["derived_cmd"])
    assert found["ac"] == 10 + sum(part["amount"] for part in found["ac_parts"])
    assert all(entry.startswith(("Special Attacks", "evasion")) for entry in found["unread"])


def test_a_saved_creature_fills_a_chapters_calculator():
    filled = inputs_from(PUBLISHED.edition, CREATURES["Enlarged paladin"], PUBLISHED.calculator("cmb"), "character")
    assert {name: filled[name] for name in ("bab", "str", "size")} == {"bab": "8", "str": "6", "size": "large"}
    assert (
        inputs_from(PUBLISHED.edition, CREATURES["Gloom stalker"], PUBLISHED.calculator("cmb"), "monster")["cmd"]
        == "30"
    )
