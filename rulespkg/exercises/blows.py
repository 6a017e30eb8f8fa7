"""A hit worked out from the very words that a question shows."""

from rulespkg.kernel.derivation import Derivation
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.damage.defence_text import read_defences
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import Outcome, resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.reading import read_damage, read_qualities


def hit_of(rules: Ruleset, damage: str, qualities: str = "") -> Hit:
    """`damage` is already rolled: "7 slashing + 4 fire"."""
    return Hit(read_damage(rules, damage).parts, read_qualities(rules, qualities))


def landed(rules: Ruleset, hit: Hit, target: Defences) -> Outcome:
    return resolve(plan_hit(rules, hit, target))


def taken(rules: Ruleset, damage: str, target: str, qualities: str = "") -> Derivation:
    return landed(rules, hit_of(rules, damage, qualities), read_defences(rules, target)).derivation
