"""The attack bonus."""

from collections.abc import Sequence

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.layers import rule
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.pf1.combatant import WEAPON_FINESSE, Ability, AbilityUsed, Combatant, better_ability
from rulespkg.pf1.conditions import Condition, ability_changes, modifiers_to
from rulespkg.pf1.modifiers import Modifier, stacked

NOT_PROFICIENT = Modifier("Not proficient, or an improvised weapon", -4, rule="core-attack-roll")
UNDER_THE_RATING = Modifier("Strength under the composite bow's rating", -2, rule="core-damage")
WRONG_KIND_OF_DAMAGE = Modifier("Nonlethal with a lethal weapon, or the reverse", -4, rule="core-nonlethal")


@rule("melee-ability")
def melee_ability(rules: Ruleset, attacker: Combatant) -> AbilityUsed:
    """The ability behind a melee attack by a creature with a body."""
    if attacker.finesse and WEAPON_FINESSE in attacker.feats:
        return better_ability(attacker, WEAPON_FINESSE, "core-weapon-finesse")
    if attacker.finesse and attacker.dexterity > attacker.strength:
        return AbilityUsed("str", "you need the Weapon Finesse feat to use Dexterity", "core-weapon-finesse")
    return AbilityUsed("str", "this is a melee attack", "core-attack-roll")


def attack_ability(rules: Ruleset, attacker: Combatant, ranged: bool = False) -> AbilityUsed:
    if ranged:
        return AbilityUsed("dex", "this is a ranged attack", "core-attack-roll")
    if attacker.incorporeal:
        return AbilityUsed("dex", "an incorporeal creature has no Strength", "core-incorporeal")
    return melee_ability(rules, attacker)


def as_affected(rules: Ruleset, combatant: Combatant, conditions: Sequence[Condition]) -> Combatant:
    """The combatant with the Strength and Dexterity that its conditions leave it."""

    def left(ability: Ability) -> int:
        own = combatant.modifier(ability)
        return own + sum(change.amount for change in ability_changes(rules, conditions, ability, own))

    return combatant._replace(strength=left("str"), dexterity=left("dex"))


def attack_bonus(
    rules: Ruleset,
    attacker: Combatant,
    *,
    ranged: bool = False,
    conditions: Sequence[Condition] = (),
    modifiers: Sequence[Modifier] = (),
) -> Derivation:
    """`conditions` are the attacker's own, situations included."""
    used = attack_ability(rules, as_affected(rules, attacker, conditions), ranged)
    own = attacker.modifier(used.ability)
    size = [Modifier(f"{attacker.size.name} size", attacker.size.attack_and_ac, rule="core-size")]
    return derive(
        Step("Base attack bonus", "core-attack-roll", attacker.bab),
        Step(f"{used.name}: {used.reason}", used.rule, own),
        *stacked([*size, *modifiers, *_from_conditions(rules, conditions, ranged, used.ability, own)]),
    )


def adjusted_attack(
    rules: Ruleset,
    bonus: int,
    *,
    ranged: bool = False,
    conditions: Sequence[Condition] = (),
    modifiers: Sequence[Modifier] = (),
) -> Derivation:
    """The same, from a bonus that is already summed on a sheet."""
    changes = _from_conditions(rules, conditions, ranged, "dex" if ranged else "str", 0)
    return derive(Step("Attack bonus", "core-attack-roll", bonus), *stacked([*modifiers, *changes]))


def _from_conditions(
    rules: Ruleset, conditions: Sequence[Condition], ranged: bool, ability: Ability, own: int
) -> list[Modifier]:
    direct = modifiers_to(rules, conditions, "attack", "ranged" if ranged else "melee")
    return direct + ability_changes(rules, conditions, ability, own)


def critical_in_force(conditions: Sequence[Condition], threat: int, multiplier: int = 2) -> tuple[int, int]:
    """The lowest face that threatens, and the multiplier. A broken weapon loses its own."""
    return (20, min(multiplier, 2)) if any(each.spoils_criticals for each in conditions) else (threat, multiplier)


def wrong_size(steps: int) -> Modifier:
    """For a weapon made for a creature `steps` sizes away."""
    return Modifier("A weapon made for another size", -2 * abs(steps), rule="core-attack-roll")


def range_increments(distance: int, increment: int) -> int:
    return max(-(-distance // increment), 1)


def range_penalty(distance: int, increment: int, thrown: bool = False) -> Modifier:
    increments, most = range_increments(distance, increment), 5 if thrown else 10
    if increments > most:
        kind = "A thrown weapon" if thrown else "A projectile weapon"
        raise ValueError(f"{kind} reaches {most} increments, which is {most * increment:,} ft here.")
    return Modifier(
        f"Range: {counted(increments - 1, 'increment')} past the first", 2 - 2 * increments, rule="core-range"
    )


def into_melee(sizes_above_allies: int = 0) -> Modifier:
    """For a shot at a foe that is fighting your allies, without Precise Shot."""
    amount = 0 if sizes_above_allies >= 3 else -2 if sizes_above_allies == 2 else -4
    return Modifier("Shooting into a melee", amount, rule="core-range")
