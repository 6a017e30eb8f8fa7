"""A creature's level and its standing in the story, for the house rules that ask."""

from rulespkg.three_action.bosses import TIERS
from widgets.framework.inputs import choice, number

ATTACKER_LEVEL = number("level", "Attacker's level or Hit Dice", 0, 100, only_with="level-bonus")
TARGET_LEVEL = number(
    "target_level", "Target's level or CR", 0, 100, only_with="house-dr", hint="Leave it 0 to use a pasted stat block's"
)
TIER = choice(
    "tier",
    "The target is a",
    {tier: tier for tier in TIERS},
    "pc",
    {"player": "pc", "pet": "minion", "summon": "minion", "major boss": "major", "regular boss": "regular"},
    labels=TIERS,
    only_with="house-dr",
)
CLASS_DR = number("class_dr", "DR/— from class or feats", 0, 100, only_with="house-dr")

DAMAGE_RULINGS = ("dr-stops", "dr-against-spells", "save-for-half", "average-damage")
