"""How a trade grows with base attack bonus."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from rulespkg.kernel.words import spanning
from widgets.framework.figures import Cell, DataGrid

BABS = range(1, 21)


def by_bab(
    title: str, columns: Mapping[str, Callable[[int], str | Cell]], babs: Sequence[int] = BABS, lit: int | None = None
) -> DataGrid:
    """One row for each run of BABs that give the same figures."""
    runs = [(cells, list(run)) for cells, run in groupby(babs, lambda bab: [cell(bab) for cell in columns.values()])]
    rows = [[spanning(run[0], run[-1], "–"), *cells] for cells, run in runs]
    return DataGrid(title, ("BAB", *columns), rows, next((at for at, (_, run) in enumerate(runs) if lit in run), None))
