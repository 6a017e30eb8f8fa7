"""Figures that many calculators draw."""

from collections.abc import Container, Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from rulespkg.kernel.words import signed
from widgets.framework.answer import percent
from widgets.framework.figures import Cell, Chart, Series, Strip, Tile, Tone

if TYPE_CHECKING:
    from rulespkg.kernel.odds import Odds

MOST_BARS = 60


def distribution(title: str, x_label: str, odds: "Odds", marks: Sequence[tuple[int, str]] = ()) -> Chart:
    """Exact odds as bars. A wide distribution loses its invisible tails, and its outcomes are grouped."""
    chances = [weight / odds.total for weight in odds.weights]
    floor = max(chances) / 10_000 if len(chances) > MOST_BARS else 0
    visible = [at for at, chance in enumerate(chances) if chance > floor]
    first, last = visible[0], visible[-1]
    width = (last - first) // MOST_BARS + 1
    points = [(odds.low + at, sum(chances[at : at + width])) for at in range(first, last + 1, width)]
    label = x_label if width == 1 else f"{x_label}, in groups of {width}"
    return Chart(title, label, "Chance", [Series("Chance", points)], "bars", percent=True, marks=marks)


def faces_strip(
    title: str, faces: Iterable[int], passing: Container[int], passed: str, failed: str, *, mine: bool = True
) -> Strip:
    """What each face of a die means. A roll that is not `mine` is a foe's, so its success is bad news."""
    good: Tone = "good" if mine else "bad"
    bad: Tone = "bad" if mine else "good"
    return Strip(
        title, [Tile(str(face), passed, good) if face in passing else Tile(str(face), failed, bad) for face in faces]
    )


def modifier_cell(number: int) -> Cell:
    return Cell(signed(number), number)


def chance_cell(chance: Fraction) -> Cell:
    return Cell(percent(chance), float(chance))
