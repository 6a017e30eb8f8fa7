"""Which of a combatant's abilities a roll uses, and why."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulespkg.pf1.creature import Creature

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
WEAPON_FINESSE = "Weapon Finesse"


@dataclass(frozen=True)
class AbilityUsed:
    ability: str  # a key of ABILITIES
    reason: str
    rule: str

    @property
    def name(self) -> str:
        return ABILITIES[self.ability]


def better_ability(creature: "Creature", permission: str, rule: str) -> AbilityUsed:
    """Dexterity is allowed, never forced, so take the higher. `permission` is what allows it."""
    if creature.modifier("dex") > creature.modifier("str"):
        return AbilityUsed("dex", f"{permission} allows it, and it is higher", rule)
    return AbilityUsed("str", f"{permission} allows Dexterity, but it is no higher", rule)
