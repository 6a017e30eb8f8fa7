"""A spell's exact odds, against icepool's and against castings in an encounter."""

from fractions import Fraction
from statistics import fmean, stdev

import icepool
import pytest
from icepool import d, d20

from rulespkg import Creature, Encounter, ruleset
from rulespkg.kernel.rolling import seeded
from rulespkg.pf1.magic.odds import SpellOdds
from rulespkg.pf1.magic.reading import read_spell

CASTER = "Caster\nhp 30 (6d6+6)\nBase Atk +3; Dex 14; Str 10"
DUMMY = "Dummy\nAC 17, touch 12, flat-footed 15\nhp 900\nFort +5, Ref +5, Will +5\n"
FIREBALL = "fireball CL 6 DC 16"  # it saves on 11 or more
NOTHING = icepool.Die([0])


def odds(spell, defences="", rules="core"):
    played, caster = ruleset(rules), Creature.read(CASTER)
    return SpellOdds(played, read_spell(played, spell, caster), caster, Creature.read(DUMMY + defences))


def either(needs, passed, failed):
    return (d20 >= needs).if_else(passed, failed)


def ray(hit, critical, needs=7):
    return d20.map(lambda face: 0 if face < needs else hit if face < 20 else either(needs, critical, hit))


def less(die, amount):
    return die.map(lambda total: max(total - amount, 0))


SIX, FOUR, MISSILE = 6 @ d(6), 4 @ d(6), d(4) + 1
HALF_OR_ALL = either(11, SIX // 2, SIX)
CASES = [
    (FIREBALL, "", "core", HALF_OR_ALL),
    (FIREBALL, "SR 17", "core", either(11, HALF_OR_ALL, 0)),
    (FIREBALL, "SR 7", "core", HALF_OR_ALL),
    (FIREBALL, "SR 27", "core", NOTHING),
    (FIREBALL, "Resist fire 10", "core", less(HALF_OR_ALL, 10)),
    (FIREBALL, "Defensive Abilities evasion", "core", either(11, 0, SIX)),
    (FIREBALL, "Defensive Abilities improved evasion", "core", either(11, 0, SIX // 2)),
    (FIREBALL, "Defensive Abilities swarm traits", "core", HALF_OR_ALL * 3 // 2),
    (FIREBALL, "Immune magic", "core", NOTHING),
    (f"empowered {FIREBALL}", "", "core", either(11, SIX * 3 // 2 // 2, SIX * 3 // 2)),
    (f"maximized {FIREBALL}", "", "core", either(11, 18, 36)),
    (f"maximized empowered {FIREBALL}", "", "core", either(11, (36 + SIX // 2) // 2, 36 + SIX // 2)),
    ("6d6 acid, Fortitude DC 16 half", "Defensive Abilities evasion", "core", HALF_OR_ALL),
    ("6d6 acid, Reflex DC 16 negates", "", "core", either(11, 0, SIX)),
    ("breath 6d6 fire DC 16", "SR 30; Immune magic", "core", HALF_OR_ALL),
    ("magic missile CL 5", "SR 16", "core", either(11, 3 @ MISSILE, 0)),
    ("magic missile CL 5", "Effects: shield", "core", NOTHING),
    ("scorching ray CL 7", "Resist fire 5; SR 18", "core", either(11, 2 @ ray(less(FOUR, 5), less(2 @ FOUR, 5)), 0)),
    (
        "inflict light wounds CL 3 DC 16, touch +5",
        "",
        "core",
        ray(*(either(11, n @ (d(8) + 3) // 2, n @ (d(8) + 3)) for n in (1, 2))),
    ),
    ("empowered cure light wounds CL 3", "", "core", -((d(8) + 3) * 3 // 2)),
    ("channel 6d6 DC 16", "undead traits; channel resistance +4", "core", either(7, SIX // 2, SIX)),
    (FIREBALL, "Weak fire; SR 17", "pathfinal", either(9, either(13, SIX // 2 * 3 // 2, SIX * 3 // 2), 0)),
    ("breath 6d6 fire DC 16", "Weak fire", "pathfinal", HALF_OR_ALL * 3 // 2),
    (FIREBALL, "Absorb fire", "pathfinal", -HALF_OR_ALL),
    ("magic missile CL 5", "Guard 2", "pathfinal", MISSILE),
    ("channel negative energy 3d6 DC 16 to harm", "undead traits", "pathfinal", NOTHING),
    (FIREBALL, "", "three-action", either(11, SIX // 2, SIX) + 3),
    (FIREBALL, "Defensive Abilities evasion", "three-action", either(11, 0, SIX + 3)),
    ("empowered magic missile CL 3", "", "three-action", 2 @ (MISSILE * 3 // 2 + 3)),
]
NAMES = [f"{spell}, {defences}, {rules}" for spell, defences, rules, _ in CASES]


def cast_often(spell, defences, rules, times):
    fight = Encounter(ruleset(rules)).add(DUMMY + defences, initiative=20).add(CASTER, initiative=10)
    fight, roll = fight.next_turn().lose("Dummy", 40).lose("Dummy", 40), seeded(spell)
    return [fight.cast(spell, "Dummy", roll=roll)["Dummy"] for _ in range(times)]


@pytest.mark.parametrize(("spell", "defences", "rules", "expected"), CASES, ids=NAMES)
def test_the_odds_are_icepools(spell, defences, rules, expected):
    loss = odds(spell, defences, rules).loss
    found = {outcome: Fraction(ways, loss.total) for outcome, ways in loss.outcomes()}
    assert found == {outcome: Fraction(ways, expected.denominator()) for outcome, ways in expected.items() if ways}


@pytest.mark.parametrize(("spell", "defences", "rules", "expected"), CASES, ids=NAMES)
def test_castings_in_an_encounter_agree(spell, defences, rules, expected):
    losses = [820 - each.hp for each in cast_often(spell, defences, rules, 60)]
    assert set(losses) <= set(expected.outcomes())
    assert abs(fmean(losses) - expected.mean()) <= 3.5 * stdev(losses) / len(losses) ** 0.5


@pytest.mark.parametrize(
    ("spell", "defences", "rules", "chance"),
    [
        ("Will DC 16 or paralyzed 5 rounds", "", "core", Fraction(1, 2)),
        ("Will DC 16 or paralyzed 5 rounds, CL 6", "SR 17", "core", Fraction(1, 4)),
        ("Will DC 16 or paralyzed 5 rounds", "undead traits", "core", 0),
        ("Will DC 16 or paralyzed 5 rounds, touch +5", "", "core", Fraction(7, 20)),
        ("1d8 sonic, Fort DC 16 or paralyzed 1 round", "Resist sonic 4", "core", Fraction(1, 4)),
        ("Will DC 6 or paralyzed 5 rounds", "Weak paralysis", "pathfinal", Fraction(19, 20)),
        ("1d8 sonic, Will DC 6 or paralyzed 5 rounds", "Weak paralysis", "pathfinal", Fraction(19, 20)),
        ("Will DC 16 or paralyzed 1d2 rounds", "Strong paralysis", "pathfinal", Fraction(1, 8)),
        ("Will DC 16 or paralyzed 5 rounds", "Immune all statuses", "pathfinal", 0),
        ("Will DC 16 or paralyzed 5 rounds", "Immune all statuses; Strong paralysis", "pathfinal", Fraction(1, 4)),
    ],
)
def test_the_chance_of_a_condition(spell, defences, rules, chance):
    assert odds(spell, defences, rules).afflicts == chance
    share = fmean("paralyzed" in each.effects for each in cast_often(spell, defences, rules, 80))
    assert abs(share - chance) <= 3.5 * (chance * (1 - chance) / 80) ** 0.5


ROGUE = "AC 15; hp 20\nSpecial Attacks sneak attack +3d6\nBase Atk +5\nDex 14; Str 14"
NIMBLE = "Nimble\nAC 18, touch 16, flat-footed 12; hp 900"
A_RAY = Fraction(12, 20) * 14 * Fraction(21, 20)  # +7 needs 9, and a confirmed 20 doubles it


def test_hiding_helps_only_the_first_ray():
    first = Fraction(18, 20) * (14 * Fraction(21, 20) + Fraction(21, 2))  # touch AC 10, and sneak attack
    cast = Creature.read(ROGUE).with_effects("hidden").cast("scorching ray CL 11", Creature.read(NIMBLE))
    assert cast.loss.mean == first + 2 * A_RAY


def test_a_feint_helps_no_ray():
    cast = Creature.read(ROGUE).cast("scorching ray CL 11", Creature.read(NIMBLE).with_effects("feinted"))
    assert cast.loss.mean == 3 * A_RAY


@pytest.mark.parametrize(("spell", "lasts"), [("scorching ray CL 3", True), ("3d6 electricity, melee touch +7", False)])
def test_a_melee_touch_uses_up_a_feint_and_a_ray_does_not(spell, lasts):
    fight = Encounter(ruleset("core")).add(ROGUE, initiative=20).add(NIMBLE, initiative=1).begin()
    after = fight.affect("Nimble", "feinted").cast(spell, "Nimble", roll=seeded(1))
    assert ("feinted" in after["Nimble"].effects) == lasts
