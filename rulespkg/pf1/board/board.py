"""A map, and who stands where on it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from string import ascii_lowercase

from rulespkg.kernel.records import replace
from rulespkg.kernel.words import key, quoted, unknown
from rulespkg.pf1.board.grid import Miniature, Square, flanking

OPEN, WALL, DIFFICULT = ".", "#", "~"
LONGEST_SIDE = len(ascii_lowercase)


@dataclass(frozen=True)
class Board:
    rows: tuple[str, ...]  # from the top: "..#~." has a wall, and then difficult ground
    miniatures: tuple[Miniature, ...] = ()

    def __post_init__(self) -> None:
        if not 0 < len(self.rows) <= LONGEST_SIDE or not 0 < self.across <= LONGEST_SIDE:
            raise ValueError(f"A map has from 1 to {LONGEST_SIDE} squares each way.")
        if any(len(row) != self.across or set(row) - {OPEN, WALL, DIFFICULT} for row in self.rows):
            raise ValueError(
                "Draw a map in rows of one length, with . for floor, # for wall and ~ for difficult ground."
            )

    @staticmethod
    def empty(across: int, down: int) -> "Board":
        return Board((OPEN * across,) * down)

    @property
    def across(self) -> int:
        return len(self.rows[0])

    @property
    def down(self) -> int:
        return len(self.rows)

    @cached_property
    def squares(self) -> list[Square]:
        """In reading order."""
        return [(x, y) for y, x in product(range(self.down), range(self.across))]

    @cached_property
    def walls(self) -> frozenset[Square]:
        return _squares_of(self.rows, WALL)

    @cached_property
    def difficult(self) -> frozenset[Square]:
        return _squares_of(self.rows, DIFFICULT)

    def ground(self, square: Square) -> str:
        """Beyond the edge it is all wall."""
        x, y = square
        return self.rows[y][x] if 0 <= x < self.across and 0 <= y < self.down else WALL

    def with_ground(self, ground: str, squares: Iterable[Square]) -> "Board":
        changed = set(squares)
        rows = (
            "".join(ground if (x, y) in changed else each for x, each in enumerate(row))
            for y, row in enumerate(self.rows)
        )
        return replace(self, rows=tuple(rows))

    def __getitem__(self, name: str) -> Miniature:
        found = next((each for each in self.miniatures if each.name == name), None)
        if not found:
            raise unknown(name, "creature on the board", (each.name for each in self.miniatures))
        return found

    def placing(self, *placed: Miniature) -> "Board":
        """Each takes the place of any other of its name."""
        by_name = {each.name: each for each in (*self.miniatures, *placed)}
        return replace(self, miniatures=tuple(by_name.values()))

    def others(self, *these: Miniature) -> list[Miniature]:
        names = {each.name for each in these}
        return [each for each in self.miniatures if each.name not in names]

    def standing_on(self, square: Square) -> Miniature | None:
        """One that is on its feet comes first."""
        here = (each for each in self.miniatures if square in each.squares)
        return min(here, key=lambda each: each.helpless, default=None)

    def room_for(self, who: Miniature) -> frozenset[Square]:
        """Where its top left corner could be, with all of its space on the floor."""
        return _room(self.rows, who.width)

    def fits(self, who: Miniature) -> bool:
        return who.corner in self.room_for(who)

    def in_the_way(self, who: Miniature) -> Miniature | None:
        """Whoever keeps it from stopping where it is."""
        return next(filter(who.overlaps, self._keeping_out(who)), None)

    def can_stop(self, who: Miniature) -> bool:
        return self.fits(who) and not self.in_the_way(who)

    def free_squares(self, who: Miniature) -> list[Square]:
        """Where it could stop, in reading order."""
        crowded = (product(*each.overlapped_from(who.width)) for each in self._keeping_out(who))
        free = self.room_for(who).difference(*crowded)
        return [each for each in self.squares if each in free]

    def _keeping_out(self, who: Miniature) -> list[Miniature]:
        """Those whose space it may not share. A creature with no reach has to share its foe's."""
        return [each for each in self.others(who) if each.reach and not each.helpless] if who.reach else []

    def flanking_ally(self, attacker: Miniature, target: Miniature) -> Miniature | None:
        allies = (each for each in self.others(attacker, target) if each.party == attacker.party and not each.helpless)
        return next((each for each in allies if flanking(attacker, each, target)[0]), None)

    def square_named(self, typed: str) -> Square:
        found = re.fullmatch("([a-z])([0-9]{1,2})", key(typed))
        square = (ascii_lowercase.index(found[1]), int(found[2]) - 1) if found else None
        if not square or square not in self.squares:
            cause = f"{quoted(typed)} is not on the grid. " if typed.strip() else ""
            raise ValueError(f"{cause}Name a square from a1, top left, to {square_name(self.squares[-1])}.")
        return square


@lru_cache(maxsize=64)  # a board is made afresh for each move on it
def _squares_of(rows: tuple[str, ...], grounds: str) -> frozenset[Square]:
    return frozenset((x, y) for y, row in enumerate(rows) for x, ground in enumerate(row) if ground in grounds)


@lru_cache(maxsize=64)
def _room(rows: tuple[str, ...], width: int) -> frozenset[Square]:
    floor = _squares_of(rows, OPEN + DIFFICULT)
    inside = product(range(width), repeat=2)
    return floor.intersection(*({(x - right, y - below) for x, y in floor} for right, below in inside))


def square_name(square: Square) -> str:
    """Its column's letter, and its row from the top: "e5"."""
    return f"{ascii_lowercase[square[0]]}{square[1] + 1}"


def caught(board: Board, area: Sequence[Square]) -> list[Miniature]:
    """One covered square catches a big creature."""
    return [each for each in board.miniatures if not set(area).isdisjoint(each.squares)]
