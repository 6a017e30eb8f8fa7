"""Everything that shows the rules to people. `calculate` runs any calculator on inputs given as text."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from widgets.framework.running import answered, calculate

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["calculate", "tables_of"]


def tables_of(id: str, inputs: Mapping[str, object] | None = None) -> dict[str, "DataFrame"]:
    """The tables and charts of a calculator's answer as DataFrames, by title. It takes what `calculate` takes."""
    from widgets.views.dataframes import frames

    _, answer = answered(id, inputs)
    return frames(answer)
