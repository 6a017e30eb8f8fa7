"""The attack bonus."""

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.pf1.attack import melee_ability
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.combatant import AbilityUsed
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.effects.abilities import ability_steps, as_affected, changes_abilities
from rulespkg.pf1.effects.in_force import counting, held_in, modifiers_to
from rulespkg.pf1.modifiers import Modifier, stacked

NOT_PROFICIENT = Modifier("Not proficient, or an improvised weapon", -4, rule="core-attack-roll")
UNDER_THE_RATING = Modifier("Strength under the composite bow's rating", -2, rule="core-damage")
WRONG_KIND_OF_DAMAGE = Modifier("Nonlethal with a lethal weapon, or the reverse", -4, rule="core-nonlethal")


def attack_ability(rules: Ruleset, attacker: Creature, swing: Swing) -> AbilityUsed:
    if swing.grip.ranged:
        return AbilityUsed("dex", "this is a ranged attack", "core-attack-roll")
    if attacker.incorporeal:
        return AbilityUsed("dex", "an incorporeal creature has no Strength", "core-incorporeal")
    return melee_ability(rules, attacker.with_attacks(swing.attack))


def attack_bonus(rules: Ruleset, attacker: Creature, swing: Swing | None = None, foe: Creature = ANYONE) -> Derivation:
    """Of one attack, which by default is its first."""
    swing = swing or wield(rules, attacker)[0]
    effects = counting(rules, attacker, foe, swing).effects
    statistics = "attack", "ranged" if swing.grip.ranged else "melee"
    modifiers, held = modifiers_to(rules, effects, *statistics), held_in(rules, attacker, *statistics)
    enhancement = Modifier("Enhancement bonus", swing.hit.qualities.enhancement, "enhancement", "core-attack-roll")
    if swing.bonus is None:
        bonus = _worked_out(rules, attacker, swing).then(*stacked([enhancement, *modifiers]))
    else:
        bonus = derive(Step("Attack bonus", "core-attack-roll", swing.bonus), *stacked(modifiers, [enhancement, *held]))
    if swing.unprinted:
        bonus = bonus.then(Step("Its line has taken Rapid Shot's penalty already", "core-rapid-shot", swing.unprinted))
    if changes_abilities(rules, attacker):
        now, before = (attack_ability(rules, each, swing) for each in (as_affected(rules, attacker), attacker))
        bonus = bonus.then(*ability_steps(rules, attacker, now.ability, before.ability, now.rule))
    if swing.attack.rating and attacker.modifier("str") < swing.attack.rating:
        bonus = bonus.then(*stacked([UNDER_THE_RATING]))
    if swing.attack.penalty:
        bonus = bonus.then(*stacked([swing.attack.penalty]))
    if swing.alone and swing.paired:
        text = "A lone attack, without the usual penalty for two weapons or a flurry"
        bonus = bonus.then(Step(text, "core-two-weapons", -swing.paired))
    return bonus.then(*swing.place)


def _worked_out(rules: Ruleset, attacker: Creature, swing: Swing) -> Derivation:
    used = attack_ability(rules, attacker, swing)
    return derive(
        Step("Base attack bonus", "core-attack-roll", attacker.bab or 0),
        Step(f"{used.name}: {used.reason}", used.rule, attacker.modifier(used.ability)),
        *stacked([Modifier(f"{attacker.size.name} size", attacker.size.attack_and_ac, rule="core-size")]),
    )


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
