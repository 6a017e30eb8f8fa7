"""A creature in the fight."""

from dataclasses import replace
from typing import NamedTuple

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.planning import AttackRoll, attack_roll
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.effects.catalogue import every_effect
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

    @property
    def name(self) -> str:
        return self.creature.name

    @property
    def is_hero(self) -> bool:
        return self.creature.tier == "pc"

    @property
    def fights_on(self) -> bool:
        """A hero fights for as long as they can act. A foe gives up at 0 hit points."""
        return self.health.can_act and (self.is_hero or self.health.current > 0)


def fighter(rules: Ruleset, creature: Creature, *, is_hero: bool = False) -> Fighter:
    """Unhurt, with its first melee routine."""
    melee = (at for at, routine in enumerate(creature.routines, 1) if not any(each.ranged for each in routine))
    number = next(melee, None)
    if not number or not creature.hp or creature.ac is None:
        raise ValueError(f"This fight is hand to hand, so {creature.name} needs an AC, hit points and a Melee line.")
    creature = _as_printed(rules, replace(creature, routine_number=number, tier="pc" if is_hero else "regular"))
    return Fighter(creature, health_of(rules, creature), defences_of(rules, creature))


def roll_for(rules: Ruleset, who: Fighter, target: Creature = ANYONE, swing: Swing | None = None) -> AttackRoll:
    """One attack, by default its first. It keeps its printed bonus even when it is made alone."""
    swing = replace(swing or wield(rules, who.creature)[0], alone=False)
    return attack_roll(rules, who.creature, target, without(swing, _automatic(rules)))


def _as_printed(rules: Ruleset, creature: Creature) -> Creature:
    """With its abilities set aside, among what is unread.

    A saved fight is only a seed and choices, so one more die or bonus in a later release would rewrite it.
    """
    ki = tuple(each for each in creature.special_qualities if each.startswith("ki pool"))  # for getting past DR
    automatic = _automatic(rules)
    aside = [each for each in (*creature.feats, *creature.defences) if any(name in each.lower() for name in automatic)]
    return replace(
        creature,
        classes=(),
        feats=tuple(filter(creature.has_feat, _FEATS)),
        special_attacks=(),
        special_qualities=ki,
        defences=tuple(each for each in creature.defences if each not in aside),
        effects=(),
        unread=(
            *creature.special_attacks,
            *creature.special_qualities,
            *creature.unread,
            *aside,
        ),
    )


def _automatic(rules: Ruleset) -> list[str]:
    return [name for name, effect in every_effect(rules).items() if effect.automatic]
