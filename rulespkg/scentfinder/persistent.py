"""Persistent damage: a value that hurts at the end of each of your turns and then shrinks."""

from collections.abc import Mapping
from fractions import Fraction

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.scentfinder.defences import Protections, damage_taken
from rulespkg.scentfinder.degrees import Degree
from rulespkg.scentfinder.rulings import SAME_TYPE

_ANCHOR = "scentfinder-persistent"

FADE = Parameter("persistent-damage.fade", "How far persistent damage drops each turn", 1, 1, 10, _ANCHOR)

Running = Mapping[str, int]  # each type's current value; one that reaches 0 is gone


def starting_value(rules: Ruleset, type: str, rolled: int, defences: Protections) -> Derivation:
    """Defences change this first roll and nothing after it."""
    return damage_taken(rules, derive(Step(f"Persistent {type}, as rolled", _ANCHOR, rolled)), [type], defences)


def inflict(rules: Ruleset, running: Running, type: str, value: int) -> Running:
    """It deals nothing yet. A roll that comes to nothing leaves what is running alone."""
    if value <= 0:
        return running
    old = running.get(type, 0)
    return {**running, type: {"higher": max(old, value), "add": old + value, "replace": value}[rules.ruling(SAME_TYPE)]}


def end_turn(rules: Ruleset, running: Running) -> tuple[Derivation, Running]:
    """The damage taken, and what is left for next turn."""
    damage = derive(*(Step(f"Persistent {type}", _ANCHOR, value) for type, value in running.items()))
    return damage, _still_running({type: value - rules.value(FADE) for type, value in running.items()})


def treated(value: int, degree: Degree) -> int:
    """The game's one exception to rounding up."""
    return {"triumph": 0, "success": value // 2}.get(degree, value)


def treat(running: Running, type: str, degree: Degree) -> Running:
    """One action, against one type."""
    return _still_running({**running, type: treated(running.get(type, 0), degree)})


def ticks(rules: Ruleset, value: int) -> range:
    """The damage at the end of each turn, if nothing is done about it."""
    return range(value, 0, -rules.value(FADE))


def damage_to_come(rules: Ruleset, value: int, turns: int | None = None) -> int:
    return sum(ticks(rules, value)[:turns])


def damage_spared(rules: Ruleset, value: int, degree: Degree, turns: int | None = None) -> int:
    """What one treatment saves, when it is made before this turn's damage."""
    return damage_to_come(rules, value, turns) - damage_to_come(rules, treated(value, degree), turns)


def average_spared(
    rules: Ruleset, value: int, chances: Mapping[Degree, Fraction], turns: int | None = None
) -> Fraction:
    return sum((odds * damage_spared(rules, value, degree, turns) for degree, odds in chances.items()), Fraction(0))


def _still_running(values: Running) -> Running:
    return {type: value for type, value in values.items() if value > 0}
