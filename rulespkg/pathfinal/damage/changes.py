"""These rules as changes to the base game."""

from rulespkg.kernel.layers import HouseRule, Ruling

HOUSE_RULES: tuple[HouseRule, ...] = ()
RULINGS: tuple[Ruling, ...] = ()
