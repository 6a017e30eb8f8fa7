"""Strikes and Saves: from a degree of success to damage. The degree is always passed in."""

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.dice import Dice
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import printed
from rulespkg.scentfinder.degrees import Degree, mirrored

STRIKE_COST = 1  # in actions

GRAZE = Parameter(
    "scentfinder-strike.graze", "Damage of a failed Strike or a successful Save", 1, 0, 10, "scentfinder-strike"
)


def strike(rules: Ruleset, degree: Degree, dice: Dice, rolled: int | None = None) -> Derivation:
    """The damage that a player's Strike deals, before defences. `rolled` is the total of the damage roll."""
    if degree == "triumph":
        step = Step(f"Maximum damage for {dice}", "scentfinder-strike", dice.highest)
    elif degree == "success":
        step = Step(f"Damage as rolled on {dice}", "scentfinder-strike", _checked(dice, rolled))
    elif degree == "failure" and dice.highest > 0:
        step = Step("Only a graze, whatever the dice and bonuses", "scentfinder-strike", rules.value(GRAZE))
    else:
        step = Step("No damage", "scentfinder-strike", 0)
    return at_least_zero(derive(step))


def save(rules: Ruleset, degree: Degree, dice: Dice, rolled: int | None = None) -> Derivation:
    """The damage that a saving player takes, before defences: a Strike seen from the other side."""
    text = f"Your {degree.title()} is the attacker's {mirrored(degree).title()}"
    return derive(Step(text, "scentfinder-save"), *strike(rules, mirrored(degree), dice, rolled).steps)


def needs_damage_roll(attacker_degree: Degree) -> bool:
    return attacker_degree == "success"


def suffers_effects(save_degree: Degree) -> bool:
    """Whether a danger's extra effects, persistent damage among them, get through."""
    return save_degree != "triumph"


def at_least_zero(damage: Derivation) -> Derivation:
    return damage.becomes(0, "Damage cannot go below 0", "scentfinder-defences") if damage.value < 0 else damage


def hp_after(hp: int, damage: int) -> int:
    """HP stop at 0. The post does not say what happens there."""
    return max(hp - damage, 0)


def _checked(dice: Dice, rolled: int | None) -> int:
    if rolled is None:
        raise ValueError(f"Roll {dice} for damage.")
    if not dice.lowest <= rolled <= dice.highest:
        raise ValueError(f"{dice} gives {printed(dice.lowest)} to {printed(dice.highest)}, not {printed(rolled)}.")
    return rolled
