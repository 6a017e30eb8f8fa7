"""The oracle for abilities gives the worked cases' means, which were found without it."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.pf1.effects.test_worked_cases import CASES
from tests.pf1.odds.oracle.rounds import damage
from tests.pf1.odds.oracle.sheets import Attacker, Case, Target, Weapon


def armed(name, bonuses, flat, *others, weapon=None, **more):
    return Attacker((Weapon(name, bonuses, flat, **weapon or {}), *others), **more)


def against(ac, **more):
    return Target(natural=ac - 10, **more)


CLAWS = Weapon("claw", (10,), 6, count=2, own_dice=(1, 8))
SHEETS = [
    (armed("longbow", (9, 4), 2), against(18)),
    (armed("longbow", (12, 7), 3, bab=8), against(20, dr=5)),
    (armed("longbow", (12, 7), 3), against(20, dr=10)),
    (armed("longbow", (16, 11), 6, printed_rapid_shot=True), against(22)),
    (armed("greatsword", (13, 8), 7), against(20, dr=10)),
    (armed("greataxe", (12, 7), 7, weapon={"share": 1.5}, bab=7), against(21)),
    (armed("dagger", (9,), 1, Weapon("dagger", (9,), 0, 0.5, off_hand=True), bab=5), against(17)),
    (armed("scimitar", (16, 11), 6, weapon={"own_threat": 15}), against(24)),
    (armed("longsword", (15, 10, 5), 4, Weapon("kukri", (15, 10), 4, off_hand=True), strength=18), against(24)),
    (armed("rapier", (8,), 2, sneak_dice=3), against(18, dr=5)),
    (armed("rapier", (8,), 2, sneak_dice=3), against(18, effects=("blur",))),
    (armed("greataxe", (8,), 4, weapon={"share": 1.5}, strength=17), against(17)),
    (
        armed("longsword", (11, 6), 4, smite=("evil", 3, 7)),
        against(21, alignment="CE", kind="undead", dr=10, bypass="silver"),
    ),
    (armed("longbow", (10, 5), 2, favored=(("giants", 4),)), against(21, subtype="giant")),
    (armed("longsword", (9,), 3, courage=2), against(20)),
    (armed("heavy mace", (8, 3), 2, caster_level=9), against(19)),
    (armed("greatsword", (9,), 6, weapon={"share": 1.5}, strength=18), against(19)),
    (armed("longsword", (10, 5), 4, Weapon("dagger", (10,), 2, 0.5, off_hand=True)), against(20)),
    (armed("longsword", (10, 5), 4), against(18)),
    (armed("rapier", (9, 4), 1, caster_level=10), against(18, dr=10, bypass="magic")),
    (
        armed("warhammer", (14, 9), 5, weapon={"plus": 1, "properties": ("holy", "flaming burst")}),
        against(22, alignment="CE", dr=10, bypass="good", energy=("Resist", "fire")),
    ),
    (
        armed("longsword", (11, 6), 4, weapon={"plus": 1, "bane": "fey"}),
        against(20, kind="fey", dr=10, bypass="cold iron"),
    ),
    (
        armed("bite", (8,), 5, Weapon("claw", (8,), 5, count=2, own_dice=(1, 6)), weapon={"own_dice": (1, 8)}, rend=7),
        against(17),
    ),
    (Attacker((CLAWS, Weapon("bite", (9,), 6, own_dice=(2, 6))), rake=CLAWS), against(20)),
    (armed("longsword", (12, 7), 5), against(20, images=3)),
]


@pytest.mark.parametrize(("sheets", "worked"), list(zip(SHEETS, CASES, strict=True)))
def test_it_gives_the_worked_mean(sheets, worked):
    (attacker, target), (_, effects, _, mean) = sheets, worked
    names = tuple(effects.split(", "))
    assert damage(Case(replace(attacker, switches=names, feats=names), target)).mean() == Fraction(mean)
