"""Saving throws. Roll them with `d20.succeeds`."""

from collections.abc import Sequence

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.conditions import Condition, ability_changes, modifiers_to
from rulespkg.pf1.modifiers import Modifier, stacked

SAVES = {"fortitude": "Constitution", "reflex": "Dexterity", "will": "Wisdom"}


def save_bonus(
    rules: Ruleset,
    save: str,
    base: int,
    ability: int = 0,
    *,
    conditions: Sequence[Condition] = (),
    modifiers: Sequence[Modifier] = (),
) -> Derivation:
    """`ability` is the modifier of the ability that goes with the save."""
    changes = ability_changes(rules, conditions, "dex", ability) if save == "reflex" else []
    return derive(
        Step(f"Base {save.capitalize()} save", "core-saves", base),
        Step(SAVES[save], "core-saves", ability),
        *stacked([*changes, *modifiers, *modifiers_to(rules, conditions, "saves", save)]),
    )
