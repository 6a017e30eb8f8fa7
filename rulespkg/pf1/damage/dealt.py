"""What a weapon's damage comes to at this table, before any target has its say."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.procedure import plan_hit


def added_to_every_hit(rules: Ruleset, level: int) -> list[Step]:
    """The flat bonuses that house rules give an attacker of this level. The base game has none."""
    plan = plan_hit(rules, Hit((Part(Dice()),), level=level), Defences())
    return [Step(part.label, part.rule, part.dice.flat) for part in plan.parts if part.label]


def dice_dealt(rules: Ruleset, damage: Dice, extra: Dice, critical: int, level: int) -> Dice:
    """What to roll for one hit. `critical` is its multiplier, which leaves the `extra` dice alone."""
    hit = Hit((Part(damage), Part(extra, multiplies=False)), critical=critical, level=level)
    return plan_hit(rules, hit, Defences()).doses[0].dice
