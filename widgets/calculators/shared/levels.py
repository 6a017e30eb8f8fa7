"""A creature's level and its standing in the story, for the house rules that ask."""

from dataclasses import replace

from rulespkg.three_action.bosses import TIERS
from widgets.framework.bindings import circumstance, stated
from widgets.framework.inputs import choice, number

ATTACKER_LEVEL = stated(
    number("level", "Attacker's level or Hit Dice", 0, 100, only_with="level-bonus"),
    "character",
    lambda _, creature: creature.level or None,
    lambda creature, level: replace(creature, hit_dice=level) if level else creature,
)
TARGET_LEVEL = stated(
    number(
        "target_level",
        "Target's level or CR",
        0,
        100,
        only_with="house-dr",
        hint="Leave it 0 to use a pasted stat block's",
    ),
    "foe",
    lambda _, creature: creature.whole_cr or creature.level or None,
    lambda creature, level: replace(creature, hit_dice=level, cr=str(level), tier="pc") if level else creature,
)
_TIER = choice(
    "tier",
    "The target is a",
    {tier: tier for tier in TIERS},
    "pc",
    {"player": "pc", "pet": "minion", "summon": "minion", "major boss": "major", "regular boss": "regular"},
    labels=TIERS,
    only_with="house-dr",
)
# A CR is no hero's level, so a stat block stays an ordinary enemy's until a level is typed or a tier is chosen.
TIER = circumstance(_TIER, "foe", lambda creature, tier: creature if tier == "pc" else replace(creature, tier=tier))
CLASS_DR = circumstance(
    number("class_dr", "DR/— from class or feats", 0, 100, only_with="house-dr"),
    "foe",
    lambda creature, amount: replace(creature, class_dr=amount),
)

DAMAGE_RULINGS = ("dr-stops", "dr-against-spells", "save-for-half", "average-damage")
