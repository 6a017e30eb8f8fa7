"""A weapon's damage: its dice at each size, and its share of Strength."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice, read_dice
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import signed
from rulespkg.pf1.attack.grips import MOUNTED_LANCE, OFF_HAND, ONE_HANDED, RANGED, THROWN, TWO_HANDED, Grip
from rulespkg.pf1.attack.weapons import Weapon
from rulespkg.pf1.size import LARGE, MEDIUM, SMALL, TINY, Size

TABLED_SIZES = (TINY, SMALL, MEDIUM, LARGE)
# By a Medium weapon's dice, one for each of TABLED_SIZES. "0" deals no damage, and "" is not tabled.
DICE_BY_SIZE = {
    "1d2": ("0", "1", "1d2", "1d3"),
    "1d3": ("1", "1d2", "1d3", "1d4"),
    "1d4": ("1d2", "1d3", "1d4", "1d6"),
    "1d6": ("1d3", "1d4", "1d6", "1d8"),
    "1d8": ("1d4", "1d6", "1d8", "2d6"),
    "1d10": ("1d6", "1d8", "1d10", "2d8"),
    "1d12": ("1d8", "1d10", "1d12", "3d6"),
    "2d4": ("1d4", "1d6", "2d4", "2d6"),
    "2d6": ("1d8", "1d10", "2d6", "3d6"),
    "2d8": ("1d10", "", "2d8", "3d8"),
    "2d10": ("2d6", "", "2d10", "4d8"),
}
_PAST_LARGE = {"3d6": "4d6", "3d8": "4d8", "4d6": "6d6", "4d8": "6d8"}


def dice_for_size(medium: Dice, size: Size) -> Dice:
    """What a weapon that deals `medium` in Medium hands deals when it is made for another size."""
    if size == MEDIUM:
        return medium
    row = DICE_BY_SIZE.get(str(medium))
    if not row or size not in TABLED_SIZES or not row[TABLED_SIZES.index(size)]:
        raise ValueError(f"The table has no entry for {medium} at size {size.name}. Give the weapon's own dice.")
    return read_dice(row[TABLED_SIZES.index(size)])


def one_size_up(dice: Dice, size: Size, weapon: Weapon | None) -> Dice:
    """What a weapon deals once it, and its wielder of this `size`, have grown."""
    if size >= MEDIUM:
        grown = {**{medium: row[-1] for medium, row in DICE_BY_SIZE.items()}, **_PAST_LARGE}.get(str(dice))
    else:
        at = max(size.category - TINY.category, 0)
        rows = [DICE_BY_SIZE.get(str(weapon.dice)) if weapon else None, *DICE_BY_SIZE.values()]
        grown = next((row[at + 1] for row in rows if row and row[at] == str(dice)), None)
    if not grown:
        raise ValueError(f"The table does not say what {dice} becomes one size larger. Write the larger dice in.")
    return read_dice(grown)


def grip_that_counts(weapon: Weapon, grip: Grip) -> Grip:
    """A second hand adds nothing to a light weapon or a rapier, and a ranged weapon is used in only one way."""
    if weapon.ranged:
        return THROWN if weapon.category == "thrown" else RANGED
    if grip == RANGED and weapon.name:
        return THROWN  # a melee weapon goes nowhere unless it is thrown
    return ONE_HANDED if grip == TWO_HANDED and (weapon.category == "light" or weapon.name == "rapier") else grip


def strength_to_damage(
    rules: Ruleset, strength: int, grip: Grip, *, rating: int | None = 0, double_slice: bool = False
) -> Step:
    """A bonus is scaled by the grip; a penalty never is.

    At range, `rating` is a composite bow's: 0 for an ordinary bow, and None for a crossbow, which ignores Strength.
    """
    if grip.touch or (grip == RANGED and rating is None):
        return Step("Strength plays no part in this attack", "core-damage", 0)
    if strength < 0:
        return Step("A Strength penalty counts in full, whatever the grip", "core-damage", strength)
    if grip == RANGED:
        text = f"Strength, up to the bow's rating of {signed(rating)}" if rating else "An ordinary bow adds no Strength"
        return Step(text, "core-damage", min(strength, rating or 0))
    if grip.weight == "heavy" and grip != MOUNTED_LANCE:
        return Step(f"Strength {signed(strength)} ×1½, rounded down", "core-damage", strength * 3 // 2)
    if grip.weight == "light" and not (double_slice and grip == OFF_HAND):
        return Step(f"Strength {signed(strength)} ×½, rounded down", "core-damage", strength // 2)
    return Step("Strength", "core-damage", strength)
