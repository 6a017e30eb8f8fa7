"""A hit worked out from the very words that a question shows. Its damage is final, so no effect adds to it."""

from rulespkg.kernel.derivation import Derivation
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import DamageDealt, resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.reading import read_damage, read_qualities
from rulespkg.pf1.damage.target import defences_of


def rolled_hit(rules: Ruleset, damage: str, qualities: str = "") -> Hit:
    """`damage` is already rolled: "7 slashing + 4 fire"."""
    return Hit(read_damage(rules, damage).parts, read_qualities(rules, qualities))


def landed(rules: Ruleset, hit: Hit, target: Creature = ANYONE) -> DamageDealt:
    return resolve(plan_hit(rules, hit, defences_of(rules, target)))


def taken(rules: Ruleset, damage: str, *defences: str, qualities: str = "") -> Derivation:
    return landed(rules, rolled_hit(rules, damage, qualities), Creature(defences=defences)).derivation
