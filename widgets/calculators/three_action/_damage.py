"""The damage of one hit, as the three-action calculators ask for it and show it."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.dealt import is_total
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import DamageDealt
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.reading import Damage, read_damage
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.framework.answer import Value, Working

LEVEL = ATTACKER_LEVEL._replace(label="Level or Hit Dice", look={})


def read_optional_damage(typed: str, rules: Ruleset) -> Damage:
    return read_damage(rules, typed) if typed.strip() else Damage(())


def to_roll(key: str, plan: Plan, label: str) -> Value:
    """The dice of a hit, with every bonus in them."""
    rolls = [f"{roll.dice} {roll.name}".removesuffix(" physical") for roll in plan.rolls]
    return Value(key, " plus ".join(rolls), " plus ".join(rolls), label)


def hit_working(hit: Hit, outcome: DamageDealt) -> Working:
    title = "The hit" if is_total(hit) else "The hit, on a middling roll"
    return Working(title, outcome.derivation.steps, str(outcome.taken))
