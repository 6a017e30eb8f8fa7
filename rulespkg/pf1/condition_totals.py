"""What a set of conditions costs a creature, figure by figure."""

from collections.abc import Sequence

from rulespkg.kernel.derivation import Derivation
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.armor_class import armor_class
from rulespkg.pf1.attack import attack_bonus
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.conditions import Condition, ability_changes, modifiers_to
from rulespkg.pf1.maneuvers.bonus import cmb, cmd
from rulespkg.pf1.modifiers import Modifier, stacked
from rulespkg.pf1.saves import SAVES, save_bonus


def condition_totals(
    rules: Ruleset, creature: Combatant, conditions: Sequence[Condition], dodge: int = 0
) -> dict[str, Derivation]:
    """The change to each statistic: the working with the conditions, less the working without them."""
    before, after = _figures(rules, creature, (), dodge), _figures(rules, creature, conditions, dodge)
    changes = {}
    for statistic, figure in after.items():
        added = Derivation(tuple(step for step in figure.steps if step not in before[statistic].steps))
        change = figure.value - before[statistic].value
        if added.value != change:
            added = added.becomes(change, "Bonuses that no longer count", "core-denied-dex")
        changes[statistic] = added
    return changes


def _figures(rules: Ruleset, creature: Combatant, held: Sequence[Condition], dodge: int) -> dict[str, Derivation]:
    dodging = [Modifier("", dodge, "dodge")]
    return {
        "melee": attack_bonus(rules, creature, conditions=held),
        "ranged": attack_bonus(rules, creature, ranged=True, conditions=held),
        "cmb": cmb(rules, creature, conditions=held),
        "melee-ac": armor_class(rules, creature, dodging, conditions=held),
        "ranged-ac": armor_class(rules, creature, dodging, ranged=True, conditions=held),
        "cmd": cmd(rules, creature, dodging, conditions=held),
        **{
            save: save_bonus(rules, save, 0, creature.dexterity if save == "reflex" else 0, conditions=held)
            for save in SAVES
        },
        "damage": Derivation(stacked(modifiers_to(rules, held, "damage"))),
        "checks": Derivation(stacked(modifiers_to(rules, held, "checks"))),
        "initiative": Derivation(
            stacked(modifiers_to(rules, held, "initiative") + ability_changes(rules, held, "dex", creature.dexterity))
        ),
        "str": Derivation(stacked(ability_changes(rules, held, "str", creature.strength))),
        "dex": Derivation(stacked(ability_changes(rules, held, "dex", creature.dexterity))),
    }
