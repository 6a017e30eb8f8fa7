"""From an attacker and a target to the attack rolls of one turn, under the table's rules."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.armor_class import armor_class, concealment_steps, fooled_by_images, miss_chance, require_armor_class
from rulespkg.pf1.attack.bonus import attack_bonus
from rulespkg.pf1.attack.grips import ONE_HANDED, RANGED, TWO_HANDED
from rulespkg.pf1.attack.hits import hit_of
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.weapons import FIREARM, weapon_in
from rulespkg.pf1.attack.wielding import strength_share, wield
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.d20 import FACES, Chances, attack_chances, die_needed, near_miss, widened
from rulespkg.pf1.damage.defences import CRITICAL_HITS
from rulespkg.pf1.damage.exposure import ac_modifiers
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.procedure import shrugs_off
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.effects.catalogue import effect_named
from rulespkg.pf1.effects.effect import Effect
from rulespkg.pf1.effects.in_force import barring, counting, effects_on, has_effect, modifiers_to
from rulespkg.pf1.effects.sight import idle_light
from rulespkg.pf1.effects.water import UNDER_WATER, useless_in
from rulespkg.pf1.modifiers import stacked
from rulespkg.pf1.turn.attacks import attacker_for_each, attacks_in_turn, foe_for_each, once_wary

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
    refused: Mapping[str, Step] = field(default_factory=dict, hash=False)  # the effects that do not count, and why
    confirming: Derivation = field(default_factory=Derivation)  # what adds to the roll to confirm alone
    rerolls_miss: bool = False  # a miss from concealment is rolled again
    fooled: bool = False  # by mirror images
    arrows: int = 1

    @property
    def name(self) -> str:
        return self.swing.attack.name

    def __repr__(self) -> str:
        return f"<AttackRoll: {self.name} {self.bonus.value:+} against AC {self.ac.value}>"

    def needs(self, ac_change: int = 0) -> int | None:
        """The lowest face that hits; None for a swarm, which does not roll."""
        return die_needed(self.bonus.value, self.ac.value + ac_change) if self.swing.attack.rolled else None

    def margins(self, ac_changes: Sequence[int]) -> list[int]:
        """How far each AC is above the bonus, as far as that can change any chance."""
        now, confirming = self.ac.value - self.bonus.value, self.confirming.value
        least, most = 2 + min(confirming, 0), 26 + max(confirming, 0)
        margins = [now + change for change in ac_changes]
        return [most if each > most else least if each < least else each for each in margins]

    def chances(self, ac_change: int = 0) -> Chances:
        if not self.swing.attack.rolled:
            return Chances.always()
        ac = self.ac.value + ac_change
        bonus, confirming = self.bonus.value, self.confirming.value
        return attack_chances(bonus, ac, self.threat, self._spoilt, can_crit=self.can_crit, confirming=confirming)

    def near_miss_chance(self, ac_change: int = 0) -> Fraction:
        """Of a miss that destroys a mirror image. Concealment is rolled first."""
        faces = sum(near_miss(face, self.bonus.value, self.ac.value + ac_change) for face in FACES)
        return Fraction(faces, len(FACES)) * (100 - self._spoilt) / 100

    def landed(self, critical: bool, fortified: bool = False) -> Hit:
        if not (critical or fortified):
            return self.hit
        return replace(self.hit, critical=self.multiplier if critical else 1, fortified=fortified)

    def has_vitals(self, critical: bool) -> bool:
        """Whether fortification has anything to cancel."""
        return critical or any(part.precision for part in self.hit.parts)

    @property
    def second_arrow(self) -> Hit | None:
        """It is never critical, and deals no precision damage."""
        parts = tuple(part for part in self.hit.parts if not part.precision)
        return replace(self.hit, parts=parts) if self.arrows > 1 and parts else None

    @property
    def _spoilt(self) -> int | Fraction:
        return Fraction(self.miss_chance**2, 100) if self.rerolls_miss else self.miss_chance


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
    swings, reason, grounds = attacks_in_turn(rules, attacker, moves, target)
    swings = [in_hand(rules, attacker, swing) for swing in swings]
    if len(swings) > MOST_ROLLS:
        raise ValueError(f"That makes {len(swings)} attack rolls in a round: the limit is {MOST_ROLLS}.")
    barred = {swing: ban for swing in swings if (ban := forbidden(rules, attacker, swing))}
    swings = [swing for swing in swings if swing not in barred]
    rolls = tuple(_rolls(rules, attacker, target, swings))
    refused = [*dict.fromkeys(barred.values()), *_refused_throughout(rolls), *_refused_on(rules, target, attacker)]
    refused += idle_light(rules, attacker, target)
    why = [refused[0] if barred and not rolls else reason, *grounds]
    if any(swing.alone and swing.paired is None for swing in swings):
        text = "A lone attack keeps its printed bonus here. If that includes a penalty for the others, add it back"
        why.append(Step(text, "core-two-weapons"))
    if has_effect(rules, target, "feinted"):
        why.append(Step("A feint opens the target to the next melee attack alone", "core-feint"))
    if rolls and has_effect(rules, attacker, "hidden"):
        why.append(Step("Hiding helps the first attack of the first round alone", "core-stealth"))
    why += concealment_steps(max((roll.miss_chance for roll in rolls), default=0))
    if any(roll.rerolls_miss for roll in rolls):
        why.append(Step("Blind-Fight rolls each such miss again", "core-blind-fight"))
    if any(roll.fooled for roll in rolls):
        why.append(Step("A hit may strike a mirror image instead, and a near miss destroys one", "core-mirror-image"))
    return PlannedTurn(rolls, tuple(why), tuple(refused))


def _rolls(rules: Ruleset, attacker: Creature, target: Creature, swings: Sequence[Swing]) -> Iterator[AttackRoll]:
    """A weapon is planned once, and its later attacks differ only in what their places add."""
    planned: dict[tuple[Creature, Creature, Swing], AttackRoll] = {}
    attackers, foes = attacker_for_each(rules, attacker, swings), foe_for_each(rules, target, swings)
    for maker, foe, swing in zip(attackers, foes, swings, strict=True):
        made = maker, foe, swing.as_first
        first = planned.get(made) or planned.setdefault(made, attack_roll(rules, *made))
        if swing.place:
            yield replace(first, swing=swing, bonus=first.bonus.then(*swing.place if swing.attack.rolled else ()))
        else:
            yield first


def attack_roll(
    rules: Ruleset, attacker: Creature, target: Creature = ANYONE, swing: Swing | None = None
) -> AttackRoll:
    """One attack, which by default is the attacker's first."""
    swing = swing or wield(rules, attacker)[0]
    target = once_wary(rules, target) if swing.grip.ranged else target  # a feint helps no shot
    attack, hit = swing.attack, hit_of(rules, attacker, swing, target)
    if not attack.rolled:
        return AttackRoll(swing, Derivation(), Derivation(), hit, 20, 1, 0, False)
    defences, (effects, refused) = defences_of(rules, target), counting(rules, attacker, target, swing)
    threat, multiplier = _critical(swing, effects)
    exposed = ac_modifiers(rules, hit, defences) if hit.parts else ()
    ranged, bursts = swing.grip.ranged, any(part.on_critical for part in hit.parts)
    unseen = miss_chance(rules, attacker, target, ranged)
    require_armor_class(rules, target, attacker, ranged=ranged, touch=swing.grip.touch)
    return AttackRoll(
        swing,
        attack_bonus(rules, attacker, swing, target),
        armor_class(rules, target, attacker, ranged=ranged, touch=swing.grip.touch, modifiers=exposed),
        hit,
        threat,
        multiplier,
        unseen,
        can_crit=multiplier > 1 and (bursts or not shrugs_off(hit, defences, CRITICAL_HITS)),
        refused={**refused, **{step.text: step for step in hit.remarks if not step.counts and step.amount is None}},
        confirming=Derivation(stacked(modifiers_to(rules, effects, "confirm"))),
        rerolls_miss=bool(unseen) and not ranged and has_effect(rules, attacker, "blind-fight"),
        fooled=defences.images.highest > 0 and fooled_by_images(rules, attacker, target),
        arrows=max((each.arrows for each in effects), default=1),
    )


def _critical(swing: Swing, effects: Sequence[Effect]) -> tuple[int, int]:
    """The lowest face that threatens, and the multiplier. A line that is wider than its weapon has counted keen."""
    attack, weapon = swing.attack, weapon_in(swing.attack.name)
    if any(each.spoils_criticals for each in effects):
        return 20, min(attack.multiplier, 2)
    basic = attack.threat == weapon.threat if weapon else attack.threat == 20
    keen = basic and any(each.widens_threat for each in effects)
    return widened(attack.threat) if keen else attack.threat, attack.multiplier


def in_hand(rules: Ruleset, attacker: Creature, swing: Swing) -> Swing:
    """A grappled creature has only one hand for its weapon."""
    if swing.grip != TWO_HANDED or not swing.hit.parts or not has_effect(rules, attacker, "grappled"):
        return swing
    two, one = (
        strength_share(rules, attacker, swing.attack, grip, attacker.modifier("str")).amount or 0
        for grip in (TWO_HANDED, ONE_HANDED)
    )
    hit = swing.hit.plus(Step("Grappled: only one hand on the weapon", "core-grapple", one - two))
    return replace(swing, grip=ONE_HANDED, hit=hit)


def forbidden(rules: Ruleset, attacker: Creature, swing: Swing) -> Step | None:
    """Why this attack cannot be made at all, if it cannot."""
    name, grip, weapon = swing.attack.name, swing.grip, weapon_in(swing.attack.name)
    if has_effect(rules, attacker, "prone") and grip.ranged and not grip.touch:
        usable = re.search(f"{FIREARM}|crossbow|shuriken", name)
        return None if usable else Step("Prone: the only ranged weapons are crossbows and shuriken", "core-situations")
    if grip.ranged and has_effect(rules, attacker, "charging") and "charging" not in swing.without:
        return Step("A charge ends in a melee attack, never a shot", "core-charge")
    two_hands = weapon and (weapon.category == "two-handed" or (grip == RANGED and weapon.category != "crossbow"))
    if weapon and two_hands and has_effect(rules, attacker, "grappled"):
        return Step(f"Grappled: the {weapon.name} takes two hands", "core-grapple")
    water = next((each for each in effects_on(rules, attacker) if each.rule == UNDER_WATER.rule and each.adapt), None)
    return useless_in(water, swing) if water else None


def _refused_throughout(rolls: Sequence[AttackRoll]) -> list[Step]:
    first = rolls[0].refused if rolls else {}
    return [step for name, step in first.items() if all(name in roll.refused for roll in rolls)]


def _refused_on(rules: Ruleset, target: Creature, attacker: Creature) -> Iterator[Step]:
    """What the reader switched on for the target, and does nothing."""
    named = {effect_named(rules, each).name for each in target.effects if isinstance(each, str)}
    for name, step in counting(rules, target, attacker).refused.items():
        if name in named:
            yield replace(step, text=f"The target's {step.text[0].lower()}{step.text[1:]}")
