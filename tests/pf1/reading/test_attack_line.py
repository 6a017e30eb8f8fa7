import csv
import os
from pathlib import Path

import pytest

from rulespkg.pf1.attack.weapons import weapon_in, weapons
from rulespkg.pf1.reading.attack_line import read_attack_line
from rulespkg.pf1.reading.cleaning import cleaned


def read(line):
    found = read_attack_line(cleaned(line))
    return " | ".join(", ".join(map(str, routine)) for routine in found.routines), found.unread


@pytest.mark.parametrize(
    "line",
    [
        "axe +11/+6 (2d6+9/19-20/x3 plus 1d6 fire)",
        "axe + 11 / + 6 ( 2d6 + 9 / 19 – 20 / ×3 plus 1d6 fire )",
        "axe +11/+6 melee (2d6+9 plus 1d6 fire/19–20/×3)",
        "axe +11/+6 (2d6+9+1d6 fire, 19-20/x3)",
        "axe +11/+6 (2d6+9/19–20x3plus 1d6 fire damage)",
        "axe +11/+6 (2d6+9/x3/19-20 and 1d6 points of fire damage",
        "axe +11/6(2D6+9/19-20/X3 + 1d6 fire)",
        "axe +11/+6 2d6+9 19-20/x3 plus 1d6 fire",
    ],
)
def test_an_attack_reads_the_same_however_it_is_written(line):
    assert read(line) == ("axe +11/+6 (2d6+9/19–20/×3 plus 1d6 fire)", ())


@pytest.mark.parametrize(
    ("line", "routines"),
    [
        ("bite +9 (1d8+4),2 claws +9 (1d6) and tail –2 (1)", "bite +9 (1d8+4), 2 claws +9 (1d6), tail −2 (1)"),
        ("club +3 (1d6), or two slams +2 (1d4)", "club +3 (1d6) | 2 slams +2 (1d4)"),
        ("lance +12 (1d8+6/×3) orarmor spikes +11 (1d6+6)", "lance +12 (1d8+6/×3) | armor spikes +11 (1d6+6)"),
        ("bite +3 (1d4), orc double axe +5 (1d8)", "bite +3 (1d4), orc double axe +5 (1d8)"),
        ("5 +1 longswords +24 (2d6+4)", "5 +1 longswords +24 (2d6+4)"),
        ("2 short swords +6/+6 (1d6+2)", "short swords +6/+6 (1d6+2)"),
        ("2 flails +12/+7 (2d6+6)", "2 flails +12/+7 (2d6+6)"),
        ("2 rays +3 ranged touch (1d6)", "2 rays +3 touch (1d6)"),
        ("swarm (2d6 plus poison)", "swarm (2d6 plus poison)"),
        ("+5 (1d4−3)", "attack +5 (1d4−3)"),
        ("claws (2) +5 (1d4), wings x2 +0 (1), 2x tails +0 (1)", "2 claws +5 (1d4), 2 wings +0 (1), 2 tails +0 (1)"),
        ("sword +9 to hit, 1d8+1d6+4", "sword +9 (1d8+4 plus 1d6)"),
        ("sling +5 (1d4/20/x2)", "sling +5 (1d4)"),
    ],
)
def test_routines_and_their_alternatives(line, routines):
    assert read(line) == (routines, ())


def test_what_is_not_hit_point_damage_is_kept_apart():
    (attack,) = read_attack_line("bite +6 (1d6+1 plus 1d4 Con drain, 2 acid, 2d6 vs. evil and grab)").routines[0]
    assert [str(portion) for portion in attack.damage] == ["1d6+1", "2 acid"]
    assert attack.riders == ("1d4 Con drain", "2d6 vs. evil", "grab")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sword (1d8+3)", "no attack bonus"),
        ("sword +5 (2d)", "is not damage"),
        ("sword +5 (1d8/25-20)", "threat range"),
        ("sword +5 (1d8/18-19)", "is not damage"),
        ("sword +5 (9999d6)", "the limit is 1,000"),
        ("sword +5 (1d8), a nasty look", "a nasty look"),
    ],
)
def test_an_entry_that_cannot_be_read_is_handed_back(line, cause):
    assert cause in read(line)[1][0]


@pytest.mark.parametrize(
    ("name", "weapon"),
    [
        ("+1 flaming shortswords", "short sword"),
        ("mwk composite longbow (+2 Str)", "composite longbow"),
        ("claws", "claw"),
    ],
)
def test_a_weapon_is_found_in_its_printed_name(name, weapon):
    assert weapon_in(name).name == weapon


def test_the_weapon_table_has_the_published_figures():
    if not os.environ.get("RULEBOOK_DATA"):
        pytest.skip("Set RULEBOOK_DATA to a folder that holds weapons.csv.")
    with Path(os.environ["RULEBOOK_DATA"], "weapons.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["damage_medium"]]
    published = [
        (
            row["damage_medium"].split("/")[0],
            int(row["threat_min"]),
            int(row["crit_multiplier"][0]),
            row["finesse"] == "yes",
        )
        for row in rows
    ]
    ours = [(str(each.dice), each.threat, each.multiplier, each.finesse) for each in weapons().values()]
    assert sorted(ours) == sorted(published)
