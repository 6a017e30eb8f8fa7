"""Plain Pathfinder rounds whose exact means come from an independent model."""

from fractions import Fraction

import pytest

from rulespkg import Creature
from widgets import calculate

CASES = [
    ("longbow +9/+4 (1d8+2/×3)", "point-blank shot, rapid shot", "AC 18", "11.55"),
    ("longbow +12/+7 (1d8+3/×3); BAB 8", "deadly aim, manyshot", "AC 20; DR 5/—", "11.6375"),
    ("longbow +12/+7 (1d8+3/×3)", "manyshot, clustered shots", "AC 20; DR 10/—", "6.00978125"),
    ("longbow +14/+14/+9 (1d8+6/×3)", "rapid shot, haste", "AC 22", "29.4525"),
    ("greatsword +13/+8 (2d6+7/19-20)", "vital strike", "AC 20; DR 10/—", "8.68"),
    ("greataxe +12/+7 (1d12+7/×3); BAB 7", "power attack, furious focus", "AC 21", "18.2325"),
    ("dagger +9 (1d4+1/19-20), dagger +9 (1d4/19-20); BAB 5", "piranha strike", "AC 17", "7.26"),
    ("scimitar +16/+11 (1d6+6/15-20)", "critical focus", "AC 24", "14.1075"),
    (
        "longsword +15/+10/+5 (1d8+4/19-20), kukri +15/+10 (1d4+4/18-20); Str 18",
        "two-weapon rend",
        "AC 24",
        "23.43741",
    ),
    ("rapier +8 (1d6+2/18-20); sneak attack +3d6", "flanking, sneak attack", "AC 18; DR 5/—", "7.68625"),
    ("rapier +8 (1d6+2/18-20); sneak attack +3d6", "flanking, sneak attack, blind-fight", "AC 18; blur", "3.9468"),
    ("greataxe +8 (1d12+4/×3); Str 17", "rage", "AC 17", "10.395"),
    (
        "longsword +11/+6 (1d8+4/19-20); smite evil (+3 attack and AC, +7 damage)",
        "smite evil",
        "CE undead; AC 21; DR 10/silver",
        "26.037",
    ),
    ("longbow +10/+5 (1d8+2/×3); favored enemy (giants +4)", "favored enemy", "giant; AC 21", "13.2825"),
    ("longsword +9 (1d8+3/19-20); inspire courage +2", "inspire courage, bless, heroism", "AC 20", "7.315"),
    ("heavy mace +8/+3 (1d8+2); CL 9", "divine favor, prayer", "AC 19", "10.47375"),
    ("greatsword +9 (2d6+6/19-20); Str 18", "enlarge person, bull's strength", "AC 19", "14.6575"),
    ("longsword +10/+5 (1d8+4/19-20), dagger +10 (1d4+2/19-20)", "haste", "AC 20", "17.4625"),
    ("longsword +10/+5 (1d8+4/19-20)", "slow", "AC 18", "5.61"),
    ("rapier +9/+4 (1d6+1/18-20); CL 10", "arcane strike", "AC 18; DR 10/magic", "8.19375"),
    (
        "+1 holy flaming burst warhammer +14/+9 (1d8+5/×3 plus 1d6 fire)",
        "holy, flaming burst",
        "CE; AC 22; DR 10/good; Resist fire 5",
        "18.9879375",
    ),
    ("+1 fey-bane longsword +11/+6 (1d8+4/19-20)", "bane weapon", "fey; AC 20; DR 10/cold iron", "21.3325"),
    ("bite +8 (1d8+5), 2 claws +8 (1d6+5); rend (2 claws, 1d6+7)", "rend", "AC 17", "20.475"),
    ("2 claws +10 (1d8+6), bite +9 (2d6+6); rake (2 claws +10, 1d8+6)", "charging, pounce, rake", "AC 20", "36.855"),
    ("longsword +12/+7 (1d8+5/19-20)", "", "AC 20; 3 mirror images", "144001/48000"),
]


@pytest.mark.parametrize(("attack", "effects", "target", "mean"), CASES)
def test_the_package_gives_the_exact_mean(attack, effects, target, mean):
    odds = Creature.read(attack).with_effects(effects).full_attack(Creature.read(target))
    assert odds.mean == Fraction(mean)
    assert odds.damage.mean == Fraction(mean)


@pytest.mark.parametrize(("attack", "effects", "target", "mean"), CASES)
def test_so_does_the_attack_page_in_any_letter_case(attack, effects, target, mean):
    answer = calculate("attack", {"attack": attack, "effects": effects.upper(), "target": target, "rules": "core"})
    assert answer["values"]["mean"] == pytest.approx(float(Fraction(mean)))
    assert not any(note.startswith("Not in these odds") for note in answer["notes"])
