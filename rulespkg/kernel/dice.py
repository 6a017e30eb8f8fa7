"""Dice notation: "2d6+3", and sums as character sheets write them."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rulespkg.kernel.words import counted, quoted, tidy, whole_number

MOST_DICE = 1000
MOST_SIDES = 1000
LARGEST_NUMBER = 100_000


class Pool(NamedTuple):
    """Several dice of one size. A negative number of them is subtracted."""

    number: int
    sides: int


@dataclass(frozen=True)
class Dice:
    """They add and subtract. `2 * dice` could mean a doubled roll or two rolls, so it raises: see `repeated`."""

    pools: tuple[Pool, ...] = ()
    flat: int = 0

    @property
    def sides(self) -> tuple[int, ...]:
        """The size of each die to roll, in order."""
        return tuple(sides for number, sides in self.pools for _ in range(abs(number)))

    @property
    def lowest(self) -> int:
        return self.flat + sum(min(number, number * sides) for number, sides in self.pools)

    @property
    def highest(self) -> int:
        return self.flat + sum(max(number, number * sides) for number, sides in self.pools)

    @property
    def mean(self) -> Fraction:
        return Fraction(self.lowest + self.highest, 2)

    def __add__(self, other: "Dice | int") -> "Dice":
        if isinstance(other, int):
            return Dice(self.pools, self.flat + other)
        if not isinstance(other, Dice):
            return NotImplemented
        numbers: dict[tuple[bool, int], int] = {}
        for pool in self.pools + other.pools:
            kind = pool.number > 0, pool.sides
            numbers[kind] = numbers.get(kind, 0) + pool.number
        return Dice(tuple(Pool(number, sides) for (_, sides), number in numbers.items()), self.flat + other.flat)

    __radd__ = __add__

    def __neg__(self) -> "Dice":
        return self.repeated(-1)

    def __sub__(self, other: "Dice | int") -> "Dice":
        return self + -other

    def __rsub__(self, other: int) -> "Dice":
        return -self + other

    def repeated(self, times: int) -> "Dice":
        """Everything rolled `times` times and summed."""
        return Dice(tuple(Pool(number * times, sides) for number, sides in self.pools if times), self.flat * times)

    def total(self, faces: Sequence[int]) -> int:
        """The result when the dice show `faces`, in the order of `sides`."""
        if len(faces) != len(self.sides):
            raise ValueError(f"{self} rolls {counted(len(self.sides), 'die', 'dice')}, not {len(faces)}.")
        for face, sides in zip(faces, self.sides, strict=True):
            if not 1 <= face <= sides:
                raise ValueError(f"A d{sides} cannot show {face}.")
        signs = (1 if number > 0 else -1 for number, _ in self.pools for _ in range(abs(number)))
        return self.flat + sum(sign * face for sign, face in zip(signs, faces, strict=True))

    def __str__(self) -> str:
        terms = [f"{number:+}d{sides}" for number, sides in self.pools]
        if self.flat or not terms:
            terms.append(f"{self.flat:+}")
        return "".join(terms).removeprefix("+").replace("-", "−")


def roll_of(number: int, sides: int, flat: int = 0) -> Dice:
    """`roll_of(2, 6, 3)` is 2d6+3."""
    return Dice((Pool(number, sides),), flat)


_TERM = (
    r"(?P<sign>(?:\+ ?-|[+-])?) ?(?:(?P<number>[0-9]*) ?d ?(?P<sides>[0-9]+|%)|(?P<flat>[0-9]+))"
    r" ?(?:[(\[](?P<bracketed>[a-z' ]+)[)\]]|(?P<label>[a-z][a-z' ]*))? ?"
)


def read_dice(typed: str, labels: Container[str] = ()) -> Dice:
    """Read a sum of dice and numbers. A term may carry words from `labels`: "1d8 + 4 Str + 1d6 (fire)".

    Other words are refused, since "4d6 drop lowest" is not 4d6.
    """
    text = " ".join(tidy(typed).casefold().replace("plus", "+").replace("minus", "-").split())
    if text[:1] + text[-1:] == "()":
        text = text[1:-1].strip()
    if not text:
        raise ValueError("Enter some dice, such as 2d6+3.")
    pattern, dice, at = re.compile(_TERM), Dice(), 0
    while at < len(text):
        term = pattern.match(text, at)
        if not term or (at and not term["sign"]):
            raise ValueError(f"{quoted(text[at:])} is not a die or a number to add. Write dice like 2d6+3.")
        for word in (term["bracketed"] or term["label"] or "").split():
            if word == "d":
                raise ValueError(f"{quoted(term[0])} does not say how many sides the dice have. Write dice like 2d6+3.")
            if word not in labels:
                raise ValueError(f"{quoted(word)} is not part of a sum of dice. Write dice like 2d6+3.")
        dice, at = dice + _term(term), term.end()
        if sum(abs(number) for number, _ in dice.pools) > MOST_DICE:
            raise ValueError(f"That is too many dice: the limit is {MOST_DICE:,}.")
    if abs(dice.flat) > LARGEST_NUMBER:
        raise ValueError(f"The numbers add up to too much: the limit is {LARGEST_NUMBER:,}.")
    return dice


def _term(term: re.Match[str]) -> Dice:
    sign = -1 if "-" in term["sign"] else 1
    if term["flat"]:
        return Dice((), sign * whole_number(term["flat"], 0, LARGEST_NUMBER))
    number, sides = term["number"] or "1", term["sides"].replace("%", "100")
    if len(number) > 9 or int(number) > MOST_DICE:
        raise ValueError(f"That is too many dice: the limit is {MOST_DICE:,}.")
    if len(sides) > 9 or not 1 <= int(sides) <= MOST_SIDES:
        raise ValueError(f"A die has from 1 to {MOST_SIDES:,} sides.")
    return roll_of(sign * int(number), int(sides)) if int(number) else Dice()
