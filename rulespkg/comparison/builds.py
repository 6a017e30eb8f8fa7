"""Sample characters that grow with level, with their gear and feats smoothed into steady steps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from rulespkg.kernel.records import replace
from rulespkg.pf1.attack.record import Routine
from rulespkg.pf1.attack.routines import TWO_WEAPON_FEATS, two_weapons
from rulespkg.pf1.attack.weapons import weapons
from rulespkg.pf1.attack.wielding import weapon_attack
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.d20 import widened
from rulespkg.pf1.damage.hit import Qualities
from rulespkg.pf1.effects.effect import Effect, bonus
from rulespkg.pf1.modifiers import score_for

# The level at which each build takes each feat.
_FIGHTER = {"Power Attack": 2, "Improved Critical": 8}
_ARCHER = {
    "Point-Blank Shot": 1,
    "Rapid Shot": 1,
    "Deadly Aim": 3,
    "Manyshot": 6,
    "Clustered Shots": 7,
    "Improved Critical": 8,
}
_RANGER = {
    "Two-Weapon Fighting": 1,
    "Improved Two-Weapon Fighting": 6,
    "Improved Critical": 9,
    "Greater Two-Weapon Fighting": 11,
}


@dataclass(frozen=True)
class Build:
    name: str
    title: str
    weapon: str
    strength: int  # the modifier at level 1
    dexterity: int
    ac: int  # at level 1
    hp: tuple[int, int]  # at level 1, and for each level after
    feats: Mapping[str, int] = field(hash=False)
    pace: Fraction = Fraction(1)  # BAB a level


BUILDS = {
    build.name: build
    for build in (
        Build("fighter", "Fighter with a greatsword", "greatsword", 4, 1, 17, (13, 9), _FIGHTER),
        Build("archer", "Archer with a longbow", "composite longbow", 2, 4, 17, (12, 8), _ARCHER),
        Build("ranger", "Ranger with two short swords", "short sword", 4, 2, 16, (12, 8), _RANGER),
        Build("cleric", "Cleric with mace and shield", "heavy mace", 3, 0, 20, (11, 8), {}, Fraction(3, 4)),
    )
}


@lru_cache(maxsize=256)  # copies that share their attacks are quick to compare
def character(build: Build, level: int) -> Creature:
    gain, (first_hp, later_hp) = level // 3, build.hp
    stronger, quicker = (gain // 2, gain) if weapons()[build.weapon].ranged else (gain, 0)
    bab = int(level * build.pace)
    feats = tuple(feat for feat, taken_at in build.feats.items() if level >= taken_at)
    return Creature(
        tier="pc",
        hit_dice=level,
        hp=first_hp + later_hp * (level - 1),
        ac=build.ac + (level - 1) * 5 // 4,
        touch=10 + build.dexterity + quicker + level // 5,  # a ring's deflection grows with it
        bab=bab,
        strength=score_for(build.strength + stronger),
        dexterity=score_for(build.dexterity + quicker),
        feats=feats,
        routines=(_routine(build.weapon, (level + 1) // 4, bab, feats),),
        effects=(Effect("training", rule="table-compare-characters", bonuses=bonus(gain, "attack", "damage")),),
    )


def _routine(weapon: str, enhancement: int, bab: int, feats: tuple[str, ...]) -> Routine:
    """As in a stat block, Improved Critical and the two-weapon feats are part of the attacks themselves."""
    attack = replace(weapon_attack(weapons()[weapon]), qualities=Qualities(enhancement))
    if "Improved Critical" in feats:
        attack = replace(attack, threat=widened(attack.threat))
    if held := sum(feat.endswith("Two-Weapon Fighting") for feat in feats):
        return two_weapons(attack, attack, bab, list(TWO_WEAPON_FEATS)[held], light=True)
    return (attack,)
