"""From an attacker and a target to the attack rolls of one turn, under the table's rules."""

import re
from dataclasses import dataclass, replace

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.armor_class import armor_class, concealment_steps, miss_chance
from rulespkg.pf1.attack.bonus import attack_bonus
from rulespkg.pf1.attack.grips import RANGED
from rulespkg.pf1.attack.hits import NO_PRECISION, hit_of
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.weapons import FIREARM, weapon_in
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.d20 import Chances, attack_chances, die_needed
from rulespkg.pf1.damage.defences import CRITICAL_HITS
from rulespkg.pf1.damage.exposure import ac_modifiers
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.procedure import shrugs_off
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.effects.in_force import barring, counting, effects_on, has_effect
from rulespkg.pf1.turn.attacks import attacks_in_turn

MOST_ROLLS = 120


@dataclass(frozen=True)
class AttackRoll:
    """One attack, ready to be rolled or to have its odds worked out."""

    swing: Swing
    bonus: Derivation
    ac: Derivation
    hit: Hit  # an ordinary one
    threat: int
    multiplier: int
    miss_chance: int  # percent
    can_crit: bool
    refused: tuple[Step, ...] = ()  # the effects that do not count on it, each with the reason

    @property
    def name(self) -> str:
        return self.swing.attack.name

    def needs(self, ac_change: int = 0) -> int | None:
        """The lowest face that hits; None for a swarm, which does not roll."""
        return die_needed(self.bonus.value, self.ac.value + ac_change) if self.swing.attack.rolled else None

    def chances(self, ac_change: int = 0) -> Chances:
        if not self.swing.attack.rolled:
            return Chances.always()
        ac = self.ac.value + ac_change
        return attack_chances(self.bonus.value, ac, self.threat, self.miss_chance, can_crit=self.can_crit)

    def landed(self, critical: bool) -> Hit:
        return replace(self.hit, critical=self.multiplier) if critical else self.hit


@dataclass(frozen=True)
class PlannedTurn:
    rolls: tuple[AttackRoll, ...]
    why: tuple[Step, ...]  # why the turn holds these
    refused: tuple[Step, ...] = ()  # the attacks and effects that the rules leave out altogether, each with the reason


def plan_turn(rules: Ruleset, attacker: Creature, target: Creature = ANYONE, moves: int = 0) -> PlannedTurn:
    """A turn spent on `moves` moves, and otherwise on attacking. A charge brings its own move."""
    for deed in ("attack", "charge") if has_effect(rules, attacker, "charging") else ("attack",):
        if bar := barring(effects_on(rules, attacker), deed):
            return PlannedTurn((), (Step(f"{bar.title}: cannot {deed}", bar.rule),))
    swings, reason, grounds = attacks_in_turn(rules, attacker, moves)
    if len(swings) > MOST_ROLLS:
        raise ValueError(f"That makes {len(swings)} attack rolls in a round: the limit is {MOST_ROLLS}.")
    barred = {swing: ban for swing in swings if (ban := forbidden(rules, attacker, swing))}
    planned = {swing: attack_roll(rules, attacker, target, swing) for swing in set(swings).difference(barred)}
    rolls = tuple(planned[swing] for swing in swings if swing in planned)
    refused = [*dict.fromkeys(barred.values()), *_refused_throughout(rolls)]
    why = [refused[0] if barred and not rolls else reason, *grounds]
    if any(swing.alone and swing.paired is None for swing in planned):
        text = "A lone attack keeps its printed bonus here. If that includes a penalty for the others, add it back"
        why.append(Step(text, "core-two-weapons"))
    why += concealment_steps(max((roll.miss_chance for roll in rolls), default=0))
    return PlannedTurn(rolls, tuple(why), tuple(refused))


def attack_roll(
    rules: Ruleset, attacker: Creature, target: Creature = ANYONE, swing: Swing | None = None
) -> AttackRoll:
    """One attack, which by default is the attacker's first."""
    swing = swing or wield(rules, attacker)[0]
    attack, hit = swing.attack, hit_of(rules, attacker, swing, target)
    if not attack.rolled:
        return AttackRoll(swing, Derivation(), Derivation(), hit, 20, 1, 0, False)
    defences, (effects, refused) = defences_of(rules, target), counting(rules, attacker, target, swing)
    broken = any(each.spoils_criticals for each in effects)
    threat, multiplier = (20, min(attack.multiplier, 2)) if broken else (attack.threat, attack.multiplier)
    exposed = ac_modifiers(rules, hit, defences) if hit.parts else ()
    return AttackRoll(
        swing,
        attack_bonus(rules, attacker, swing, target),
        armor_class(rules, target, attacker, ranged=swing.grip.ranged, touch=swing.grip.touch, modifiers=exposed),
        hit,
        threat,
        multiplier,
        miss_chance(rules, attacker, target),
        multiplier > 1 and not shrugs_off(hit, defences, CRITICAL_HITS),
        (*refused, NO_PRECISION) if NO_PRECISION in hit.remarks else refused,
    )


def forbidden(rules: Ruleset, attacker: Creature, swing: Swing) -> Step | None:
    """Why this attack cannot be made at all, if it cannot."""
    name, grip, weapon = swing.attack.name, swing.grip, weapon_in(swing.attack.name)
    if has_effect(rules, attacker, "prone") and grip.ranged and not grip.touch:
        usable = re.search(f"{FIREARM}|crossbow|shuriken", name)
        return None if usable else Step("Prone: the only ranged weapons are crossbows and shuriken", "core-situations")
    if has_effect(rules, attacker, "grappled") and weapon:
        if weapon.category == "two-handed" or (grip == RANGED and weapon.category != "crossbow"):
            return Step(f"Grappled: the {weapon.name} takes two hands", "core-grapple")
    return None


def _refused_throughout(rolls: tuple[AttackRoll, ...]) -> list[Step]:
    return [step for step in rolls[0].refused if all(step in roll.refused for roll in rolls)] if rolls else []
