"""How an attack is wielded, which sets its share of Power Attack."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Grip:
    name: str
    words: str
    weight: Literal["light", "normal", "heavy"] = "normal"  # half, all, or half as much again
    ranged: bool = False
    touch: bool = False
    iterates: bool = True  # a high BAB gives it further attacks


ONE_HANDED = Grip("one-handed", "One hand")
TWO_HANDED = Grip("two-handed", "Two hands", "heavy")
OFF_HAND = Grip("off-hand", "Off hand", "light", iterates=False)
LIGHT = Grip("light", "Light weapon or unarmed strike")
RANGED = Grip("ranged", "Bow or crossbow", ranged=True)
THROWN = Grip("thrown", "Thrown weapon or sling", ranged=True)
SOLE_NATURAL = Grip("sole-natural", "Only natural attack (1½ × Str)", "heavy", iterates=False)
PRIMARY_NATURAL = Grip("primary-natural", "Primary natural, of several", iterates=False)
SECONDARY_NATURAL = Grip("secondary-natural", "Secondary natural attack", "light", iterates=False)
MOUNTED_LANCE = Grip("mounted-lance", "Lance in one hand, mounted", "heavy")
TOUCH = Grip("touch", "Melee touch attack", touch=True, iterates=False)
RANGED_TOUCH = Grip("ranged-touch", "Ranged touch attack", ranged=True, touch=True, iterates=False)

GRIPS = {
    grip.name: grip
    for grip in (
        *(ONE_HANDED, TWO_HANDED, OFF_HAND, LIGHT, RANGED, THROWN),
        *(SOLE_NATURAL, PRIMARY_NATURAL, SECONDARY_NATURAL, MOUNTED_LANCE, TOUCH, RANGED_TOUCH),
    )
}

_ALSO_CALLED = {
    ONE_HANDED: "one hand, 1h, 1-handed, 1 hand, main hand, main, melee, normal",
    TWO_HANDED: "two hands, two hand, 2h, 2-handed, 2 hands, both hands, two-hander, one-handed in two hands",
    OFF_HAND: "off, off-handed, off-hand weapon",
    LIGHT: "unarmed, unarmed strike, light weapon",
    RANGED: "bow, crossbow, deadly aim, ranged weapon",
    THROWN: "throwing, sling, thrown weapon",
    SOLE_NATURAL: "sole, sole natural attack, only natural, only natural attack, single natural, "
    "single natural attack, one bite, one natural attack, natural 1.5, primary natural 1.5",
    PRIMARY_NATURAL: "primary, natural primary, primary natural attack, primary natural weapon",
    SECONDARY_NATURAL: "secondary, natural secondary, secondary natural attack, secondary natural weapon",
    MOUNTED_LANCE: "lance on horseback",
    TOUCH: "melee touch, touch attack",
    RANGED_TOUCH: "ray, ranged touch attack",
}
GRIP_ALIASES = {alias: grip.name for grip, aliases in _ALSO_CALLED.items() for alias in aliases.split(", ")}
