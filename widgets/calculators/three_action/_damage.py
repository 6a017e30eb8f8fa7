"""The damage of one hit, as the three-action calculators ask for it and show it."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.dealt import is_total
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import DamageDealt
from rulespkg.pf1.damage.reading import Damage, read_damage
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.framework.answer import Working, total_working

LEVEL = ATTACKER_LEVEL._replace(label="Level or Hit Dice", look={})


def read_optional_damage(typed: str, rules: Ruleset) -> Damage:
    return read_damage(rules, typed) if typed.strip() else Damage(())


def hit_working(hit: Hit, outcome: DamageDealt) -> Working:
    title = "The hit" if is_total(hit) else "The hit, on a middling roll"
    return total_working(title, outcome.derivation)
