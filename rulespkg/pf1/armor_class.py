"""Armor Class: normal, touch, and with Dexterity denied."""

import re
from collections.abc import Callable, Sequence

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import signed
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.conditions import Condition, ability_changes, modifiers_to
from rulespkg.pf1.modifiers import Modifier, stacked

IGNORED_BY_TOUCH = ("armor", "shield", "natural armor", "natural armor enhancement")
FORCE_EFFECTS = r"(?i)\b(force|mage armou?r|bracers of armou?r|shield spell)\b"  # in a modifier's source


def denies_dex(defender: Sequence[Condition], attacker: Sequence[Condition] = ()) -> bool:
    return any(each.denies_dex for each in defender) or any(each.denies_target_dex for each in attacker)


def armor_class(
    rules: Ruleset,
    defender: Combatant,
    modifiers: Sequence[Modifier] = (),
    *,
    max_dex: int | None = None,
    touch: bool = False,
    incorporeal: bool = False,
    denied: bool = False,
    ranged: bool = False,
    conditions: Sequence[Condition] = (),
) -> Derivation:
    """An armor or shield bonus among `modifiers` includes its enhancement.

    `touch`, `incorporeal` (a kind of touch) and `ranged` describe the attack.
    """
    denied = denied or denies_dex(conditions)
    size = Modifier(f"{defender.size.name} size", defender.size.attack_and_ac, rule="core-size")
    everything = [size, *modifiers, *modifiers_to(rules, conditions, "ac", "ranged-ac" if ranged else "melee-ac")]
    ignoring = _ignored_by_incorporeal_touch if incorporeal else _ignored_by_touch if touch else None
    return derive(
        Step("Everyone starts at 10", "core-ac", 10),
        *dexterity_steps(rules, defender.dexterity, conditions, "core-ac", denied, max_dex),
        *defensive_steps(everything, denied, ignoring),
    )


def adjusted_ac(
    rules: Ruleset,
    ac: int,
    *,
    flat_footed: int | None = None,
    dexterity: int = 0,
    denied: bool = False,
    ranged: bool = False,
    conditions: Sequence[Condition] = (),
    modifiers: Sequence[Modifier] = (),
) -> Derivation:
    """The same, from a printed AC. Without the printed `flat_footed` AC, denial costs the Dexterity bonus alone."""
    denied = denied or denies_dex(conditions)
    printed = derive(Step("Armor Class", "core-ac", ac))
    changes = ability_changes(rules, conditions, "dex", dexterity)
    if denied:
        lowered = ac - max(dexterity, 0) if flat_footed is None else flat_footed
        printed = printed.becomes(lowered, "Denied its Dexterity and dodge bonuses", "core-denied-dex")
        # The bonus is gone already, so only a fall below +0 costs more.
        penalty = min(dexterity + sum(change.amount for change in changes), 0) - min(dexterity, 0)
        changes = [change._replace(amount=penalty) for change in changes[:1]]
    direct = modifiers_to(rules, conditions, "ac", "ranged-ac" if ranged else "melee-ac")
    return printed.then(*defensive_steps([*changes, *modifiers, *direct], denied))


def dexterity_steps(
    rules: Ruleset, dexterity: int, conditions: Sequence[Condition], rule: str, denied: bool, most: int | None = None
) -> tuple[Step, ...]:
    """Dexterity's part in a defence. A bonus can be capped or denied; a penalty always stays."""
    part = derive(Step("Dexterity", rule, dexterity), *stacked(ability_changes(rules, conditions, "dex", dexterity)))
    if denied and part.value > 0:
        part = part.becomes(0, "Denied the Dexterity bonus", "core-denied-dex")
    elif most is not None and part.value > most:
        part = part.becomes(most, f"The armor allows at most {signed(most)} from Dexterity", rule)
    return part.steps


def defensive_steps(
    modifiers: Sequence[Modifier], denied: bool, ignoring: Callable[[Modifier], Step | None] | None = None
) -> tuple[Step, ...]:
    """The modifiers stacked, then those that this defence ignores, each with the reason."""
    counting, ignored = [], []
    for modifier in modifiers:
        if step := ignoring and ignoring(modifier):
            ignored.append(step)
        elif denied and modifier.type == "dodge" and modifier.amount > 0:
            ignored.append(modifier.left_out("it is lost with the Dexterity bonus", "core-denied-dex"))
        else:
            counting.append(modifier)
    return (*stacked(counting), *ignored)


def _ignored_by_touch(modifier: Modifier) -> Step | None:
    if modifier.type in IGNORED_BY_TOUCH:
        return modifier.left_out("it is no help against a touch", "core-touch-ac")
    return None


def _ignored_by_incorporeal_touch(modifier: Modifier) -> Step | None:
    if modifier.type == "cover":
        return modifier.left_out("an incorporeal touch reaches through it", "core-touch-ac")
    if modifier.type in IGNORED_BY_TOUCH and not re.search(FORCE_EFFECTS, modifier.source):
        return modifier.left_out("it is not a force effect", "core-touch-ac")
    return None
