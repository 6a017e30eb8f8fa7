"""The figures from which a creature's attack, AC, CMB and CMD are worked out."""

from typing import Literal, NamedTuple

from rulespkg.pf1.size import MEDIUM, Size

Ability = Literal["str", "dex"]
ABILITY_NAMES = {"str": "Strength", "dex": "Dexterity"}

AGILE_MANEUVERS = "Agile Maneuvers"
DEFENSIVE_COMBAT_TRAINING = "Defensive Combat Training"
WEAPON_FINESSE = "Weapon Finesse"


class Combatant(NamedTuple):
    bab: int = 0
    strength: int = 0  # a modifier; 0 with no Strength score
    dexterity: int = 0
    size: Size = MEDIUM
    feats: frozenset[str] = frozenset()
    finesse: bool = False  # it fights with a light, natural or finesse weapon, or an empty hand
    incorporeal: bool = False
    hit_dice: int = 0

    def modifier(self, ability: Ability) -> int:
        return self.strength if ability == "str" else self.dexterity


class AbilityUsed(NamedTuple):
    """Which ability a roll uses, and why."""

    ability: Ability
    reason: str
    rule: str

    @property
    def name(self) -> str:
        return ABILITY_NAMES[self.ability]


def better_ability(combatant: Combatant, permission: str, rule: str) -> AbilityUsed:
    """Dexterity is allowed, never forced, so take the higher. `permission` is what allows it."""
    if combatant.dexterity > combatant.strength:
        return AbilityUsed("dex", f"{permission} allows it, and it is higher", rule)
    return AbilityUsed("str", f"{permission} allows Dexterity, but it is no higher", rule)
