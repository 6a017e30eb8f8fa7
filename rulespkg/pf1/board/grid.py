"""Distance, reach and flanking on a grid of 5-foot squares."""

from fractions import Fraction
from itertools import product
from math import ceil
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.words import counted
from rulespkg.pf1.size import MEDIUM, SQUARE, Size

Square = tuple[int, int]  # across and down


class Miniature(NamedTuple):
    corner: Square  # the top left square of its space
    size: Size = MEDIUM
    long: bool = False  # built like a horse, not like a giant
    reach_weapon: bool = False
    name: str = ""
    party: bool = True  # which side it is on
    helpless: bool = False  # its space can be entered, and it threatens nothing
    watchful: bool = True  # it could take an attack of opportunity now

    @property
    def width(self) -> int:
        return ceil(self.size.space / SQUARE)

    @property
    def squares(self) -> list[Square]:
        (x, y), width = self.corner, self.width
        return list(product(range(x, x + width), range(y, y + width))) if width != 1 else [self.corner]

    @property
    def reach(self) -> int:
        return self.size.reach_long if self.long else self.size.reach_tall

    def at(self, corner: Square) -> "Miniature":
        return Miniature(corner, *self[1:])

    def overlaps(self, other: "Miniature") -> bool:
        (x, y), (columns, rows) = other.corner, self.overlapped_from(other.width)
        return x in columns and y in rows

    def overlapped_from(self, width: int) -> tuple[range, range]:
        """The columns and the rows in which the corner of a space that wide makes the two overlap."""
        (x, y), own = self.corner, self.width
        return range(x - width + 1, x + own), range(y - width + 1, y + own)

    def covering(self, square: Square) -> "Miniature":
        """Moved just far enough for its space to take in that square."""
        x, y = (min(max(start, at - self.width + 1), at) for start, at in zip(self.corner, square, strict=True))
        return self.at((x, y))


def feet(across: int, down: int) -> int:
    """Every second diagonal counts double."""
    return SQUARE * (max(across, down) + min(across, down) // 2)


def distance(first: Miniature, second: Miniature) -> Derivation:
    """Between the nearest squares of two creatures."""
    across, down = min((_gap(first, square) for square in second.squares), key=lambda gap: feet(*gap))
    diagonals, straight = min(across, down), abs(across - down)
    steps = [Step(f"{counted(straight, 'square')} straight", "core-speed", feet(straight, 0))] if straight else []
    if diagonals:
        text = counted(diagonals, "diagonal") + (", with every second one counting double" if diagonals > 1 else "")
        steps.append(Step(text, "core-speed", feet(diagonals, diagonals)))
    return derive(*steps) if steps else derive(Step("They share a square", "core-speed", 0))


def threatens_square(attacker: Miniature, square: Square) -> bool:
    gap = _gap(attacker, square)
    if not attacker.reach:
        return gap == (0, 0)
    nearest, farthest = (attacker.reach + 1, 2 * attacker.reach) if attacker.reach_weapon else (0, attacker.reach)
    # Without this, a foe could walk up a diagonal past 10 feet of reach.
    second_diagonal = gap == (2, 2) and farthest == 2 * SQUARE
    return nearest <= feet(*gap) <= farthest or second_diagonal


def threatens(attacker: Miniature, target: Miniature) -> bool:
    return any(threatens_square(attacker, square) for square in target.squares)


def explain_reach(attacker: Miniature, target: Miniature) -> list[Step]:
    weapon = ", and a reach weapon strikes beyond that, up to twice as far" if attacker.reach_weapon else ""
    steps = [Step(f"The attacker's natural reach is {attacker.reach} ft{weapon}", "core-reach")]
    if threatens(attacker, target) and distance(attacker, target).value > attacker.reach * (1 + attacker.reach_weapon):
        steps.append(Step("A reach of 10 ft also covers the second diagonal square", "core-reach"))
    return steps


def flanking(attacker: Miniature, ally: Miniature, target: Miniature) -> tuple[bool, Step]:
    """Whether the two flank the target, and why."""
    for who, each in (("The attacker", attacker), ("The ally", ally)):
        if not each.reach:
            return False, Step(f"{who} has no reach, so cannot flank", "core-reach")
        if not threatens(each, target):
            return False, Step(f"{who} does not threaten the target", "core-flanking")
    if any(_opposite(one, other, target) for one, other in product(attacker.squares, ally.squares)):
        return True, Step("The line between attacker and ally crosses opposite sides of the target", "core-flanking")
    return False, Step("The line between attacker and ally misses opposite sides of the target", "core-flanking")


def square_cost(doublings: int, diagonal: bool) -> int:
    """The squares of movement that one hampered square costs. Here, doublings really multiply."""
    return (3 if diagonal else 2) << (doublings - 1)


def _gap(creature: Miniature, square: Square) -> tuple[int, int]:
    (left, top), (x, y), more = creature.corner, square, creature.width - 1
    return max(left - x, x - left - more, 0), max(top - y, y - top - more, 0)


def _opposite(one: Square, other: Square, target: Miniature) -> bool:
    """Whether the line between two squares' centres crosses opposite edges of a space; corners count."""
    for along, aside in ((0, 1), (1, 0)):
        start, end = sorted((one, other), key=lambda square: square[along])
        edges = (target.corner[along], target.corner[along] + target.width)
        if start[along] < edges[0] and end[along] >= edges[1]:
            slope, half = Fraction(end[aside] - start[aside], end[along] - start[along]), Fraction(1, 2)
            crossings = (start[aside] + half + slope * (edge - start[along] - half) for edge in edges)
            if all(0 <= crossing - target.corner[aside] <= target.width for crossing in crossings):
                return True
    return False
