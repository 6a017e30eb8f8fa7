"""Run a chapter's code cells in this process. They only call `widgets.chapter`, so no kernel is needed."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from widgets.chapter import LiveCalculator, StaticOutput


def shown_by(notebook: Mapping[str, Any], page: str) -> Iterator[tuple[Any, LiveCalculator | StaticOutput | None]]:
    """Each code cell, with what its last expression shows."""
    names: dict[str, Any] = {"__name__": "__main__"}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            where = f"{page}, cell {cell['id']}"
            try:
                shown = _last_value("".join(cell["source"]), where, names)
            except ValueError as error:
                raise ValueError(f"{where}: {error}") from error
            if not isinstance(shown, LiveCalculator | StaticOutput | None):
                raise ValueError(f"{where}: a cell must end with one of the chapter’s methods, such as chapter.figure.")
            yield cell, shown


def _last_value(source: str, where: str, names: dict[str, Any]) -> object:
    module = ast.parse(source, where)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, where, "exec"), names)
    return eval(compile(ast.Expression(last.value), where, "eval"), names) if isinstance(last, ast.Expr) else None
