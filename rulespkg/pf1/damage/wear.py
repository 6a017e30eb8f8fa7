"""The defences that wear out in a fight, each as a named number: images, stoneskin's points, a layer's own."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice
from rulespkg.kernel.layers import Slot
from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.damage.defences import DR, NO_IMAGES, Defences

IMAGES, STONESKIN = "mirror image", "stoneskin"  # named for the effects that give them


class Wearing(NamedTuple):
    left: Callable[[Defences], dict[str, int]]
    worn: Callable[[Defences, Mapping[str, int]], Defences]  # down, or up, to those of these numbers that are its own
    # From its defences, its Hit Dice and words such as "Guard 2". None if the words are not its own.
    gained: Callable[[Ruleset, Defences, int, str], tuple[Defences, Step] | None] | None = None


def _spells_left(defences: Defences) -> dict[str, int]:
    images = {IMAGES: defences.images.flat} if defences.images.flat and not defences.images.pools else {}
    return images | {name: dr.points or 0 for dr, name in _wearing_drs(defences).items()}


def _spells_worn(defences: Defences, left: Mapping[str, int]) -> Defences:
    if IMAGES in left and defences.images.highest:
        defences = defences.with_images(left[IMAGES])
    names = _wearing_drs(defences)
    if len(names) == 1 and left.keys().isdisjoint(names.values()):
        names = dict.fromkeys(names, STONESKIN)  # some saved fights call any such DR that
    skins = {dr: replace(dr, points=left[name]) for dr, name in names.items() if name in left}
    return replace(defences, dr=tuple(skins.get(dr, dr) for dr in defences.dr)) if skins else defences


def _wearing_drs(defences: Defences) -> dict[DR, str]:
    """Each with the name of its points."""
    return {dr: STONESKIN if str(dr) == "DR 10/adamantine" else str(dr) for dr in defences.dr if dr.points is not None}


WEARING: Slot[Wearing] = Slot("wearing", (Wearing(_spells_left, _spells_worn),))


def charges_of(rules: Ruleset, defences: Defences) -> dict[str, int]:
    return {name: left for each in rules.all(WEARING) for name, left in each.left(defences).items()}


def worn(rules: Ruleset, defences: Defences, left: Mapping[str, int]) -> Defences:
    for each in rules.all(WEARING) if left else ():
        defences = each.worn(defences, left)
    return defences


def without_reserves(defences: Defences) -> Defences:
    """All that a hit meets once it has landed: no images, and only as much stoneskin as one hit can use up."""
    reserve = _points_in_reserve(defences)
    return _with_more(defences, -reserve, NO_IMAGES) if reserve or defences.images != NO_IMAGES else defences


def with_reserves(left: Defences, before: Defences) -> Defences:
    """What a hit has `left` of `without_reserves(before)`, with the reserves put back."""
    return _with_more(left, _points_in_reserve(before), before.images)


def _points_in_reserve(defences: Defences) -> int:
    spare = [dr.points - dr.amount for dr in defences.dr if dr.points is not None]
    return max(spare[0], 0) if len(spare) == 1 else 0


def _with_more(defences: Defences, points: int, images: Dice) -> Defences:
    skins = (dr if dr.points is None else replace(dr, points=dr.points + points) for dr in defences.dr)
    return replace(defences, dr=tuple(skins), images=images)
