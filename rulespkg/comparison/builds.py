"""Sample characters that grow with level, with their gear and feats smoothed into steady steps."""

from fractions import Fraction
from typing import NamedTuple

from rulespkg.comparison.bout import Side
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.d20 import widened
from rulespkg.pf1.damage.hit import Qualities
from rulespkg.pf1.odds.attackers import armed_attacker, usual_grip
from rulespkg.pf1.odds.sides import Attack, Attacker, Target
from rulespkg.pf1.routines import TWO_WEAPON_FEATS, RoutineAttack, one_weapon, two_weapons
from rulespkg.pf1.statblock.weapons import weapons

NEVER = 99  # a level that nobody reaches


class Build(NamedTuple):
    name: str
    title: str
    weapon: str
    strength: int  # the modifier at level 1
    dexterity: int
    ac: int  # at level 1
    hp: tuple[int, int]  # at level 1, and for each level after
    pace: Fraction = Fraction(1)  # BAB a level
    feat_at: int = NEVER  # the level at which it takes Power Attack or Deadly Aim
    keen_at: int = NEVER  # and Improved Critical
    paired: bool = False  # a weapon in each hand


BUILDS = {
    build.name: build
    for build in (
        Build("fighter", "Fighter with a greatsword", "greatsword", 4, 1, 17, (13, 9), feat_at=2, keen_at=8),
        Build("archer", "Archer with a longbow", "composite longbow", 2, 4, 17, (12, 8), feat_at=3, keen_at=8),
        Build("ranger", "Ranger with two short swords", "short sword", 4, 2, 16, (12, 8), keen_at=9, paired=True),
        Build("cleric", "Cleric with mace and shield", "heavy mace", 3, 0, 20, (11, 8), Fraction(3, 4)),
    )
}


class Grown(NamedTuple):
    """A build's figures at one level."""

    wielder: Combatant
    enhancement: int
    training: int  # to hit and to damage, from feats and class features
    ac: int
    hp: int


def grown(build: Build, level: int) -> Grown:
    gain, (first_hp, later_hp) = level // 3, build.hp
    if weapons()[build.weapon].ranged:
        strength, dexterity = build.strength + gain // 2, build.dexterity + gain
    else:
        strength, dexterity = build.strength + gain, build.dexterity
    return Grown(
        Combatant(int(level * build.pace), strength, dexterity),
        enhancement=(level + 1) // 4,
        training=gain,
        ac=build.ac + (level - 1) * 5 // 4,
        hp=first_hp + later_hp * (level - 1),
    )


def character(rules: Ruleset, build: Build, level: int) -> Side:
    now, weapon = grown(build, level), weapons()[build.weapon]
    if level >= build.keen_at:
        weapon = weapon._replace(threat=widened(weapon.threat))
    routine = _routine(rules, build, now.wielder.bab)
    by_grip = {
        grip: armed_attacker(rules, now.wielder, weapon, Qualities(now.enhancement), grip).attacks[0]
        for grip in {each.grip for each in routine}
    }
    attacker = Attacker(tuple(_placed(by_grip[each.grip], each, now.training) for each in routine), now.wielder.bab)
    side = Side(attacker, Target(now.ac, now.hp), level >= build.feat_at)
    return side.at_level(level, level, "pc")


def _routine(rules: Ruleset, build: Build, bab: int) -> tuple[RoutineAttack, ...]:
    if not build.paired:
        return one_weapon(rules, bab, usual_grip(weapons()[build.weapon]))
    *_, best_feat = (feat for feat, (_, needed) in TWO_WEAPON_FEATS.items() if bab >= needed)
    return two_weapons(rules, bab, best_feat, light=True)


def _placed(attack: Attack, entry: RoutineAttack, training: int) -> Attack:
    (damage,) = attack.hit.parts
    return attack._replace(
        bonus=(attack.bonus or 0) + training + entry.penalty.amount + entry.place.amount,
        hit=attack.hit._replace(parts=(damage._replace(dice=damage.dice.plus(training)),)),
        later=bool(entry.place.amount),
        paired=entry.penalty.amount,
    )
