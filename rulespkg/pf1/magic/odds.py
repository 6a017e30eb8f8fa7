"""The exact odds of a spell against one target."""

from collections import Counter
from fractions import Fraction
from functools import cached_property

from rulespkg.kernel.derivation import Derivation
from rulespkg.kernel.dice import Dice
from rulespkg.kernel.odds import Odds, certain, mix, odds_of
from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.d20 import FACES, check_chance, succeeds
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.injury.recovery import health_of
from rulespkg.pf1.magic.aiming import AimedSpell, with_purpose
from rulespkg.pf1.magic.spell import Spell
from rulespkg.pf1.magic.statuses import Foothold, foothold
from rulespkg.pf1.odds.hits import HitTables
from rulespkg.pf1.odds.rounds import round_damage
from rulespkg.pf1.saves import save_bonus

_A_POINT = Hit((Part(Dice((), 1)),))


class SpellOdds:
    """Every ray or missile goes to this target. Each figure is worked out when it is first asked for."""

    def __init__(
        self, rules: Ruleset, spell: Spell, caster: Creature, target: Creature, worn: Defences | None = None
    ) -> None:
        """`worn` are the target's defences as a fight has left them."""
        aim = AimedSpell(rules, spell, caster, target, worn or defences_of(rules, target))
        self.rules, self.aim = rules, replace(aim, spell=with_purpose(spell, [aim]))

    def check_target(self) -> None:
        """Refuse a target that lacks a figure which the spell is rolled against."""
        spell, target = self.aim.spell, self.aim.target
        if self.resisted and spell.save and getattr(target, spell.save) is None:
            save = spell.save.capitalize()
            raise ValueError(f"{target.name or 'The target'} gives no {save} save. Add one like {save} +5.")
        if self.resisted and spell.needs_a_touch and target.ac is None:
            raise ValueError(f"{target.name or 'The target'} gives no AC. Add one like AC 17, touch 12.")

    @property
    def resisted(self) -> bool:
        """Whether any d20 stands between the spell and its effect."""
        return not (self.aim.spared or self.aim.heals)

    @property
    def past_sr(self) -> Fraction:
        check = self.aim.caster_check
        return check_chance(check.value, self.aim.defences.spell_resistance) if check else Fraction(1)

    @cached_property
    def save_bonus(self) -> Derivation:
        aim, save = self.aim, self.aim.spell.save
        return save_bonus(self.rules, aim.target.with_modifiers(save, *aim.save_modifiers), save, aim.caster)

    @cached_property
    def saving_faces(self) -> frozenset[int]:
        """A spell that only afflicts is saved against as a status is."""
        if not self.aim.spell.parts:
            return self.hold.escapes
        faces = FACES if self.aim.spell.save else ()
        return frozenset(face for face in faces if succeeds(face, self.save_bonus.value, self.aim.dc))

    @property
    def saves(self) -> Fraction:
        return Fraction(len(self.saving_faces), len(FACES))

    @cached_property
    def loss(self) -> Odds:
        """The hit points that the target loses. Healing is below zero."""
        spell = self.aim.spell
        if self.aim.heals:
            return odds_of(spell.healing_dice).map(lambda total: -spell.healing(total))
        if self.aim.spared or not spell.parts:
            return certain(0)
        chances = {True: self.saves * self.past_sr, False: (1 - self.saves) * self.past_sr}
        landed = [(chance, self._landed(saved)) for saved, chance in chances.items() if chance]
        return mix([(1 - self.past_sr, certain(0)), *landed])

    @property
    def taken(self) -> Fraction:
        """On average."""
        return self.loss.floored(0).mean

    @property
    def healed(self) -> Fraction:
        return self.taken - self.loss.mean

    @property
    def drops(self) -> Fraction | None:
        """The chance to take it from full health to 0 hit points or fewer, if there is any sense in asking."""
        if not (self.aim.target.hp and self.aim.spell.parts) or self.aim.heals:
            return None
        return self.loss.at_least(health_of(self.rules, self.aim.target).maximum)

    @property
    def afflicts(self) -> Fraction:
        """The chance that its condition takes hold. With damage, some of that must get through."""
        if not (self.aim.spell.condition and self.resisted) or self.aim.immunity:
            return Fraction(0)
        caught = Counter(face in self.saving_faces for face in FACES if face not in self.hold.escapes)
        reaches = sum(faces * self._landed(saved).at_least(1) for saved, faces in caught.items())
        return self.past_sr * reaches / len(FACES) * self._lasts

    @cached_property
    def hold(self) -> Foothold:
        """Of its condition."""
        aim = self.aim
        if not aim.spell.save:
            return Foothold(frozenset(), None)
        return foothold(self.rules, aim.defences, aim.spell.condition, self.save_bonus.value, aim.dc)

    @property
    def _lasts(self) -> Fraction:
        aim, duration = self.aim, self.aim.spell.duration
        if not duration:
            return Fraction(1)

        def lasts(total: int) -> int:
            return foothold(self.rules, aim.defences, aim.spell.condition, rounds=duration.rounds(total)).rounds != 0

        return odds_of(duration.dice).map(lasts).at_least(1)

    def plan(self, saved: bool) -> Plan:
        """Of its first ordinary hit."""
        return plan_hit(self.rules, self.aim.arriving(self.aim.attack.hit, saved), self.aim.defences)

    def __repr__(self) -> str:
        return f"<SpellOdds: {float(self.loss.mean):.4g} hit points lost on average; {self.aim.spell}>"

    def _landed(self, saved: bool) -> Odds:
        """Past its spell resistance. A spell without damage counts 1 for each touch."""
        aim = self.aim
        defences = aim.defences if aim.spell.parts else Defences(images=aim.defences.images)
        rolls = [
            replace(roll, hit=aim.arriving(roll.hit, saved) if aim.spell.parts else _A_POINT) for roll in aim.attacks
        ]
        return round_damage(HitTables(self.rules, defences).round(rolls))
