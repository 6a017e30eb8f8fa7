"""Everything that shows the rules to people. `calculate` runs any calculator on inputs given as text."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from widgets.project import Project, default_project

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["calculate", "tables_of"]


def calculate(id: str, inputs: Mapping[str, object] | None = None, *, project: Project | None = None) -> dict[str, Any]:
    """Run a calculator on inputs as a reader types them. Bad input raises a ValueError that names it."""
    return (project or default_project()).run(id, inputs).as_data()


def tables_of(
    id: str, inputs: Mapping[str, object] | None = None, *, project: Project | None = None
) -> dict[str, "DataFrame"]:
    """The tables and charts of a calculator's answer as DataFrames, by title. It takes what `calculate` takes."""
    from widgets.views.dataframes import frames

    return frames((project or default_project()).run(id, inputs).answer_or_raise())
