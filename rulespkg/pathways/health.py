"""Health Points."""

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted

BASE_HEALTH = Parameter("pathways-health.base", "Health Points before the class bonus", 8, 1, 100, "pathways-health")
WARRIOR_BONUS = Parameter("pathways-health.warrior", "A Warrior's Health Point Bonus", 12, 0, 100, "pathways-health")
WIZARD_BONUS = Parameter("pathways-health.wizard", "A Wizard's Health Point Bonus", 6, 0, 100, "pathways-health")

CLASS_BONUSES = {"warrior": WARRIOR_BONUS, "wizard": WIZARD_BONUS}  # the chapter names no other class


def health(rules: Ruleset, class_bonus: int, level: int) -> Derivation:
    """A player character's maximum HP. Aspects and Attributes play no part."""
    if level < 1:
        raise ValueError("Characters start at level 1.")
    first = derive(
        Step("Every character starts with", "pathways-health", rules.value(BASE_HEALTH)),
        Step("Class Health Point Bonus at level 1", "pathways-health", class_bonus),
    )
    if level == 1:
        return first
    later = level - 1
    return first.then(
        Step(f"The bonus again for {counted(later, 'later level')}", "pathways-health", class_bonus * later)
    )
