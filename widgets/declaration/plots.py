"""Figures that many calculators draw."""

from collections.abc import Sequence

from rulespkg.kernel.odds import Odds
from widgets.declaration.figures import Chart, Series

MOST_BARS = 60


def distribution(title: str, x_label: str, odds: Odds, marks: Sequence[tuple[int, str]] = ()) -> Chart:
    """Exact odds as bars. A wide distribution loses its invisible tails, and its outcomes are grouped."""
    chances = [weight / odds.total for weight in odds.weights]
    floor = max(chances) / 10_000 if len(chances) > MOST_BARS else 0
    visible = [at for at, chance in enumerate(chances) if chance > floor]
    first, last = visible[0], visible[-1]
    width = (last - first) // MOST_BARS + 1
    points = [(odds.low + at, sum(chances[at : at + width])) for at in range(first, last + 1, width)]
    label = x_label if width == 1 else f"{x_label}, in groups of {width}"
    return Chart(title, label, "Chance", [Series("Chance", points)], "bars", percent=True, marks=marks)
