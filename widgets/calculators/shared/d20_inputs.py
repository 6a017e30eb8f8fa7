"""The inputs that the d20 calculators share."""

import re

from rulespkg.kernel.words import signed, tidy, whole_number
from rulespkg.pf1.combatant import WEAPON_FINESSE, Combatant
from rulespkg.pf1.grips import GRIP_ALIASES, GRIPS
from rulespkg.pf1.modifiers import ability_modifier, read_modifiers
from rulespkg.pf1.size import HUGE, SIZES, Size
from widgets.framework.calculator import Given
from widgets.framework.inputs import choice, line, number, optional_number, switch

BAB = number("bab", "Base attack bonus", 0, 100, saved="character")
STR = number("str", "Strength modifier", -5, 50, saved="character")
DEX = number("dex", "Dexterity modifier", -5, 50, saved="character")
SIZE = choice("size", "Your size", SIZES, "medium", saved="character")
GRIP = choice(
    "grip", "Grip", GRIPS, "one-handed", GRIP_ALIASES, labels={name: grip.words for name, grip in GRIPS.items()}
)
AC = optional_number("ac", "Target's AC", 0, 200, saved="monster", hint="Optional")
MODIFIERS = line(
    "modifiers",
    "Other bonuses and penalties",
    lambda typed, _: read_modifiers(typed),
    hint="Such as +1 morale (bless), +2 enhancement, −1",
)
THREAT = number(
    "threat", "Lowest roll that threatens", 2, 20, 20, hint="19 for a 19–20 weapon", saved="character"
)._replace(read=lambda typed, _: whole_number(re.sub(r"(?<=[0-9]) *- *20$", "", tidy(typed)), 2, 20))
FINESSE = switch("finesse", "Light or finesse weapon, or an empty hand")
FINESSE_FEAT = switch("weapon_finesse", "Weapon Finesse feat")
MISS_CHANCE = number("miss_chance", "Miss chance (%)", 0, 100, fold="The target")._replace(
    read=lambda typed, _: whole_number(tidy(typed).removesuffix("%"), 0, 100)
)

_ANY_SIZE: dict[str, Size | None] = {"any": None, **SIZES}
TARGET_SIZE = choice("target_size", "Target's size", _ANY_SIZE, "any", saved="monster", labels={"any": "Not given"})

# A modifier this high is more often a score typed by mistake, except on the largest creatures.
_LOOKS_LIKE_A_SCORE = range(10, 31)


def combatant(given: Given) -> Combatant:
    return Combatant(given[BAB], given[STR], given[DEX], given[SIZE])


def with_weapon_finesse(given: Given, creature: Combatant) -> Combatant:
    feats = creature.feats | {WEAPON_FINESSE} if given[FINESSE_FEAT] else creature.feats
    return creature._replace(feats=feats)


def score_warnings(creature: Combatant) -> list[str]:
    return [
        f"{name} {signed(typed)} is the modifier. For a score of {typed}, enter {signed(ability_modifier(typed))}."
        for name, typed in (("Strength", creature.strength), ("Dexterity", creature.dexterity))
        if typed in _LOOKS_LIKE_A_SCORE and creature.size < HUGE
    ]
