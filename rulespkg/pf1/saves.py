"""Saving throws. Roll them with `d20.succeeds`."""

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.combatant import ABILITIES
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.effects.abilities import ability_change, modifier_now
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
        *_divine_grace(rules, creature), *stacked(modifiers, held_in(rules, creature, "saves", save))
    )


def _divine_grace(rules: Ruleset, creature: Creature) -> list[Step]:
    """A paladin's printed saves hold her Charisma bonus, so they follow effects on it."""
    graced = creature.levels_in("paladin") >= 2 or "divine grace" in " ".join(creature.special_qualities).lower()
    change = max(modifier_now(rules, creature, "cha"), 0) - max(creature.modifier("cha"), 0) if graced else 0
    return [Step("Divine grace follows Charisma", "core-saves", change)] if change else []
