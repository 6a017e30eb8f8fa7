"""One spell against one target, before any die is rolled. Its exact odds and a rolled casting both start here."""

import re
from dataclasses import dataclass
from functools import cached_property

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import capitalised
from rulespkg.pf1.attack.grips import RANGED_TOUCH, TOUCH
from rulespkg.pf1.attack.planning import AttackRoll, attack_roll
from rulespkg.pf1.attack.record import Attack, Swing
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.exposure import caster_level_modifiers, save_modifiers
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.procedure import immune_to_the_spell
from rulespkg.pf1.effects.in_force import has_effect
from rulespkg.pf1.injury.evasion import evaded
from rulespkg.pf1.magic.spell import ANCHOR, Spell
from rulespkg.pf1.magic.statuses import status_immunity
from rulespkg.pf1.modifiers import Modifier, stacked
from rulespkg.pf1.turn.attacks import once_seen

LIFE, RESISTANCE = "core-positive-and-negative", "core-spell-resistance"


def is_undead(defences: Defences) -> bool:
    """As far as positive and negative energy go."""
    return bool(defences.kinds & {"undead", "negative energy affinity"})


@dataclass(frozen=True)
class AimedSpell:
    rules: Ruleset
    spell: Spell
    caster: Creature
    target: Creature
    defences: Defences

    @property
    def suits(self) -> bool:
        """Whether its energy is the kind that heals this target."""
        return self.spell.parts[0].type.name == ("negative" if is_undead(self.defences) else "positive")

    @property
    def heals(self) -> bool:
        return self.spell.heals and self.suits and not self.spared

    @cached_property
    def spared(self) -> Step | None:
        """Why it does nothing at all to this target, if it does nothing."""
        spell = self.spell
        if spell.heals or spell.kind == "channel":
            if self.defences.kinds & {"construct", "golem", "object"}:
                return Step("It is neither living nor undead", LIFE)
            if not (spell.heals if self.suits else spell.harms):
                kind = "undead" if is_undead(self.defences) else "living"
                return Step(f"This {'heals' if spell.heals else 'harms'}, and passes over the {kind}", LIFE)
            if self.suits:
                return None
        if spell.kind == "spell" and immune_to_the_spell(self.rules, spell.hit, self.defences):
            return Step("Immune to every spell that allows spell resistance", "core-monster-rules")
        if spell.name.endswith("magic missile") and has_effect(self.rules, self.target, "shield"):
            return Step("Shield stops magic missiles", ANCHOR)
        return None if spell.parts else self.immunity

    @property
    def immunity(self) -> Step | None:
        """To its condition."""
        return status_immunity(self.rules, self.defences, self.spell.condition, self.spell.save)

    @cached_property
    def attack(self) -> AttackRoll:
        """Of one ray or missile. What needs no touch always hits."""
        spell, ranged = self.spell, self.spell.delivery == "ray"
        attack = Attack("ray" if ranged else "touch", touch=True, ranged=ranged, rolled=spell.needs_a_touch)
        if spell.needs_a_touch and spell.attack_bonus is None and self.caster.bab is None:
            example = f"{spell.name}, {'ranged touch' if ranged else 'touch'} +5"
            raise ValueError(f"{capitalised(spell.name)} needs the bonus of its touch attack. Write it like {example}.")
        hit = replace(spell.hit, level=self.caster.level)
        swing = Swing(attack, RANGED_TOUCH if ranged else TOUCH, hit, spell.attack_bonus)
        roll = attack_roll(self.rules, self.caster, self.target, swing)
        if hit.share == 1:
            return roll
        own = tuple(part for part in roll.hit.parts if not (part.label and part.dice.pools))
        return replace(roll, hit=replace(roll.hit, parts=own))

    @cached_property
    def attacks(self) -> list[AttackRoll]:
        """Of each ray or missile. The first gives a hidden caster away."""
        seen = once_seen(self.rules, self.caster) if self.spell.shots > 1 else self.caster
        later = self.attack if seen is self.caster else replace(self, caster=seen).attack
        return [self.attack] + [later] * (self.spell.shots - 1)

    @property
    def notes(self) -> list[str]:
        """What is left to the table."""
        spell, kinds = self.spell, self.defences.kinds
        notes = [f"Only the figures are counted of “{spell.unread}”."] if spell.unread else []
        if "swarm" in kinds and spell.delivery != "area":
            notes.append("A swarm is immune to a spell that picks out single creatures, which is not counted here.")
        if "incorporeal" in kinds and not spell.parts:
            notes.append("A spell from a caster with a body works on the incorporeal only half the time. Roll for it.")
        if spell.empowered and spell.needs_a_touch and has_effect(self.rules, self.caster, "sneak attack"):
            notes.append("Sneak attack dice are not empowered, and are left out here.")
        return notes

    @cached_property
    def caster_check(self) -> Derivation | None:
        """The bonus against its spell resistance, if there is any to get past."""
        spell, resistance = self.spell, self.defences.spell_resistance
        if not (resistance and spell.allows_sr):
            return None
        if spell.caster_level is None:
            raise ValueError(f"Getting past SR {resistance} takes a caster level. Add one like CL 7, or else no SR.")
        feats = [
            Modifier(feat, 2, rule=RESISTANCE)
            for feat in ("Spell Penetration", "Greater Spell Penetration")
            if self.caster.has_feat(feat)
        ]
        exposed = caster_level_modifiers(self.rules, spell.hit, self.defences) if spell.parts else ()
        return derive(Step("Caster level", RESISTANCE, spell.caster_level), *stacked([*feats, *exposed]))

    @property
    def dc(self) -> int:
        if self.spell.dc is None:
            raise ValueError(f"The {self.spell.save.capitalize()} save needs a DC. Add one like DC 16.")
        return self.spell.dc

    @property
    def save_modifiers(self) -> tuple[Modifier, ...]:
        """Besides those of every save."""
        spell = self.spell
        exposed = save_modifiers(self.rules, spell.hit, self.defences) if spell.parts else ()
        listed = "; ".join((*self.target.defences, *self.target.special_qualities))
        resists = re.search(r"(?i)channel resistance \+?([0-9]{1,2})", listed) if spell.kind == "channel" else None
        return (
            (*exposed, Modifier("Channel resistance", int(resists[1]), rule="core-channel-energy"))
            if resists
            else exposed
        )

    def arriving(self, hit: Hit, saved: bool) -> Hit:
        """What the save and evasion leave of a hit."""
        outcome = self.spell.on_a_save
        if saved and outcome == "negates":
            return replace(hit, parts=()).plus(Step("The save negates it", ANCHOR))
        hit = replace(hit, saved=saved and outcome == "half")
        return evaded(self.rules, hit, self.target) if (self.spell.save, outcome) == ("reflex", "half") else hit


def with_purpose(spell: Spell, aims: list[AimedSpell]) -> Spell:
    """A channel heals or harms, never both. If it does not say which, its targets do."""
    if not (spell.kind == "channel" and spell.heals and spell.harms):
        return spell
    suited = {aim.suits for aim in aims if not aim.spared}
    if len(suited) > 1:
        raise ValueError("A channel heals or harms, never both. Write channel to heal, or channel to harm.")
    return replace(spell, heals=True in suited, harms=True not in suited)
