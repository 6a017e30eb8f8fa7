"""Saving throws. Roll them with `d20.succeeds`."""

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.combatant import ABILITIES
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.effects.abilities import ability_change
from rulespkg.pf1.effects.in_force import counting, held_in, modifiers_to
from rulespkg.pf1.modifiers import stacked

SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


def save_bonus(rules: Ruleset, creature: Creature, save: str, foe: Creature = ANYONE) -> Derivation:
    ability, printed = SAVES[save], getattr(creature, save)
    if printed is None:
        base = derive(
            Step(f"Base {save.capitalize()} save", "core-saves", creature.base_saves[list(SAVES).index(save)]),
            Step(ABILITIES[ability], "core-saves", creature.modifier(ability)),
        )
    else:
        base = derive(Step(f"{save.capitalize()} save", "core-saves", printed))
    modifiers = modifiers_to(rules, counting(rules, creature, foe).effects, "saves", save)
    return (base + ability_change(rules, creature, ability)).then(
        *stacked(modifiers, held_in(rules, creature, "saves", save))
    )
