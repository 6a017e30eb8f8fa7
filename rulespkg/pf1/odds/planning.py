"""From two sides and their tactics to the attack rolls of one round, under the table's rules."""

from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.armor_class import adjusted_ac, denies_dex
from rulespkg.pf1.attack import adjusted_attack, critical_in_force
from rulespkg.pf1.conditions import Condition, ability_changes, barring, concealment_steps, miss_chance, modifiers_to
from rulespkg.pf1.damage.defences import CRITICAL_HITS
from rulespkg.pf1.damage.exposure import ac_modifiers
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.procedure import shrugs_off
from rulespkg.pf1.damage.weapons import strength_to_damage
from rulespkg.pf1.grips import MOUNTED_LANCE
from rulespkg.pf1.odds.sides import Attack, Attacker, Tactics, Target
from rulespkg.pf1.options import Trade, expertise, fighting_defensively, power_attack
from rulespkg.pf1.situations import CHARGING, FLANKING
from rulespkg.pf1.statblock.weapons import strength_rating, weapon_in
from rulespkg.pf1.turn.attacks import attacks_in_turn

MOST_ROLLS = 120
PLAIN = Tactics()


class AttackRoll(NamedTuple):
    """One attack, ready to be rolled or to have its odds worked out."""

    attack: Attack
    bonus: Derivation
    ac: Derivation
    hit: Hit  # an ordinary one, with the round's bonuses
    miss_chance: int
    can_crit: bool

    def landed(self, critical: bool) -> Hit:
        return self.hit._replace(critical=self.attack.multiplier) if critical else self.hit


class Planned(NamedTuple):
    rolls: tuple[AttackRoll, ...]
    why: tuple[Step, ...]  # why the round holds these


def plan_round(rules: Ruleset, attacker: Attacker, target: Target, tactics: Tactics = PLAIN) -> Planned:
    conditions, why = tactics.conditions, []
    for deed in ("attack", "charge") if CHARGING in conditions else ("attack",):
        if bar := barring(conditions, deed):
            return Planned((), (Step(f"{bar.title}: cannot {deed}", bar.rule),))
    if FLANKING in conditions and target.defences.immune_to("flanking"):
        conditions = _without(FLANKING, conditions)
        why.append(Step("This target cannot be flanked", "core-monster-rules"))
    moves = (0 if tactics.pounce else 1) if CHARGING in conditions else tactics.moves
    swings, reason, grounds = attacks_in_turn(rules, [attack.later for attack in attacker.attacks], moves)
    why += grounds
    if slowed := next((each for each in conditions if each.actions == "one"), None):
        swings = tuple(each._replace(alone=True) for each in swings[: 0 if moves and CHARGING not in conditions else 1])
        reason = Step(f"{slowed.title}: one action, so a move or a single attack", slowed.rule)
    if len(swings) > MOST_ROLLS:
        raise ValueError(f"That makes {len(swings)} attack rolls in a round: the limit is {MOST_ROLLS}.")
    if any(swing.alone and attacker.attacks[swing.attack].paired is None for swing in swings):
        text = "A lone attack keeps its printed bonus here. If that includes a penalty for the others, add it back"
        why.append(Step(text, "core-two-weapons"))
    rolls: list[AttackRoll] = []
    for swing in swings:
        roll = _roll(rules, attacker, attacker.attacks[swing.attack], target, tactics, conditions)
        steps = swing.modifiers
        if swing.alone and roll.attack.paired:
            text = "A lone attack, without the usual penalty for two weapons or a flurry"
            steps = (Step(text, "core-two-weapons", -roll.attack.paired), *steps)
        rolls.append(roll._replace(bonus=roll.bonus.then(*steps)) if steps else roll)
        if CHARGING in conditions and not tactics.pounce:
            conditions = _without(CHARGING, conditions)  # a charge ends with its first attack
    why += concealment_steps(max((roll.miss_chance for roll in rolls), default=0))
    return Planned(tuple(rolls), (reason, *why))


def trades(rules: Ruleset, attacker: Attacker, attack: Attack, tactics: Tactics) -> tuple[list[Trade], list[Trade]]:
    """The options in use: those that buy damage, and those that buy AC."""
    if attacker.bab is None and (tactics.power_attack or tactics.expertise):
        raise ValueError("Power Attack and Combat Expertise need the attacker's base attack bonus.")
    guarded = [fighting_defensively(rules)] if tactics.defensively else []
    guarded += [expertise(rules, attacker.bab or 0)] if tactics.expertise else []
    return [power_attack(rules, attacker.bab or 0, attack.grip)] if tactics.power_attack else [], guarded


def _without(situation: Condition, conditions: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return tuple(each for each in conditions if each != situation)


def _roll(
    rules: Ruleset, attacker: Attacker, attack: Attack, target: Target, tactics: Tactics, own: tuple[Condition, ...]
) -> AttackRoll:
    threat, multiplier = critical_in_force(own, attack.threat, attack.multiplier)
    attack = attack._replace(threat=threat, multiplier=multiplier)
    for_damage, for_ac = trades(rules, attacker, attack, tactics)
    to_hit = [*(trade.to_hit for trade in for_damage + for_ac), *tactics.modifiers]
    bonus = adjusted_attack(rules, attack.bonus or 0, ranged=attack.grip.ranged, conditions=own, modifiers=to_hit)
    hit = attack.hit
    if attack.bonus is None:
        return AttackRoll(attack, Derivation(), Derivation(), hit, 0, False)
    if hit.parts:
        on_weapons = [] if attack.grip.touch else modifiers_to(rules, own, "damage")
        for modifier in [*(trade.to_damage for trade in for_damage), *on_weapons]:
            hit = hit.plus(modifier.amount, modifier.words, modifier.rule)
        hit = _weakened(rules, hit, attacker, attack, own) if any("str" in each.modifiers for each in own) else hit
    if attack.grip == MOUNTED_LANCE and CHARGING in own:
        hit = hit._replace(times=2)
    return AttackRoll(
        attack,
        bonus,
        _armor_class(rules, attack, target, tactics.target_conditions, denies_dex(tactics.target_conditions, own)),
        hit,
        miss_chance(rules, own, tactics.target_conditions, tactics.miss_chance),
        attack.multiplier > 1 and not shrugs_off(hit, target.defences, CRITICAL_HITS),
    )


def _weakened(rules: Ruleset, hit: Hit, attacker: Attacker, attack: Attack, own: tuple[Condition, ...]) -> Hit:
    """With the damage that fatigue and the like take from Strength. An unknown Strength is taken as +4."""
    strength = 4 if attacker.strength is None else attacker.strength
    rating = strength_rating(weapon_in(attack.name), strength)
    for change in ability_changes(rules, own, "str", strength):
        before, after = (
            strength_to_damage(rules, each, attack.grip, rating=rating).amount or 0
            for each in (strength, strength + change.amount)
        )
        assumed = ", taking it to be +4" if attacker.strength is None else ""
        hit, strength = hit.plus(after - before, change.source + assumed, change.rule), strength + change.amount
    return hit


def _armor_class(
    rules: Ruleset, attack: Attack, target: Target, conditions: tuple[Condition, ...], denied: bool
) -> Derivation:
    ac = adjusted_ac(
        rules,
        target.ac,
        flat_footed=target.flat_footed,
        dexterity=target.dexterity,
        denied=denied,
        ranged=attack.grip.ranged,
        conditions=conditions,
        modifiers=ac_modifiers(rules, attack.hit, target.defences) if attack.hit.parts else (),
    )
    if denied and target.flat_footed is None:
        ac = ac.then(Step("No flat-footed AC is given, so only a known Dexterity bonus is lost", "core-denied-dex"))
    if not attack.grip.touch:
        return ac
    if target.touch is None:
        return ac.then(Step("No touch AC is given, so the AC is taken to be it", "core-touch-ac"))
    return derive(
        *ac.steps, Step("A touch ignores armor, shield and natural armor", "core-touch-ac", target.touch - target.ac)
    )
