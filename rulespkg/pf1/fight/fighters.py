"""A creature in the fight."""

from dataclasses import replace
from typing import NamedTuple

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.planning import AttackRoll, attack_roll
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.damage.defences import KINDS, Defences
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.effects.catalogue import effect_in, every_effect
from rulespkg.pf1.injury.hit_points import Health
from rulespkg.pf1.injury.recovery import health_of
from rulespkg.pf1.turn.attacks import without

# The one feat that the fight offers, and those that tell how an attack line is to be read.
_FEATS = ("Power Attack", "Improved Unarmed Strike", "Weapon Finesse", "Weapon Specialization")


class Fighter(NamedTuple):
    creature: Creature  # with its stance among its effects
    health: Health
    defences: Defences  # as the fight has worn them
    near: bool = False  # a foe that is within the hero's reach
    as_printed: bool = False  # its abilities are set aside, as in a fight that the first release saved

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def is_hero(self) -> bool:
        return self.creature.tier == "pc"

    @property
    def fights_on(self) -> bool:
        """A hero fights for as long as they can act. A foe gives up at 0 hit points, unless it fights below that."""
        return self.health.can_act and (self.is_hero or self.health.current > 0 or bool(self.health.fights_on))


def fighter(rules: Ruleset, creature: Creature, *, is_hero: bool = False, as_printed: bool = False) -> Fighter:
    """Unhurt, with its first melee routine."""
    melee = (at for at, routine in enumerate(creature.routines, 1) if not any(each.ranged for each in routine))
    number = next(melee, None)
    if not number or not creature.hp or creature.ac is None:
        raise ValueError(f"This fight is hand to hand, so {creature.name} needs an AC, hit points and a Melee line.")
    creature = replace(creature, routine_number=number, tier="pc" if is_hero else "regular")
    creature = _as_printed(rules, creature) if as_printed else creature
    health = replace(health_of(rules, creature), checks=()) if as_printed else health_of(rules, creature)
    return Fighter(creature, health, defences_of(rules, creature), as_printed=as_printed)


def roll_for(rules: Ruleset, who: Fighter, target: Creature = ANYONE, swing: Swing | None = None) -> AttackRoll:
    """One attack, by default its first. As printed, it keeps its bonus even when it is made alone."""
    swing = swing or wield(rules, who.creature)[0]
    if who.as_printed:
        automatic = (name for name, effect in every_effect(rules).items() if effect.automatic)
        swing = without(replace(swing, alone=False), automatic)
    return attack_roll(rules, who.creature, target, swing)


def _as_printed(rules: Ruleset, creature: Creature) -> Creature:
    """A saved fight is only a seed and choices, so one more die or bonus than it was played with would rewrite it."""
    ki = tuple(each for each in creature.special_qualities if each.startswith("ki pool"))  # for getting past DR
    return replace(
        creature,
        classes=(),
        feats=tuple(filter(creature.has_feat, _FEATS)),
        special_attacks=(),
        special_qualities=ki,
        defences=tuple(each for each in creature.defences if each.lower() in KINDS or not effect_in(rules, each)),
        effects=(),
        senses=(),
    )
