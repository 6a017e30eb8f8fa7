"""The outputs that a chapter keeps on disk: small, the same on every run, and with no widget to go dead."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import nbformat

from widgets.book.source import sections
from widgets.book.tailoring import tailor
from widgets.notebook.cells import shown_by
from widgets.notebook.outputs import WIDGET_VIEW, book_of, link_from


def store_outputs(notebooks: Sequence[Path]) -> list[Path]:
    """Tailor and run each notebook. Returns those that changed."""
    known = {book: sections(book) for book in {book_of(path.parent) for path in notebooks}}
    changed = []
    for path in notebooks:
        book = book_of(path.parent)
        after = _refreshed(path, book, known[book]).encode()
        if after != path.read_bytes():
            # Swapped in whole, so that an interruption never leaves half a chapter.
            partial = path.with_name(f".{path.name}.partial")
            partial.write_bytes(after)
            partial.replace(path)
            changed.append(path)
    return changed


def drop_widgets(model: dict[str, Any], **_: object) -> None:
    """JupyterLab's hook before a save. A saved widget would reopen as an error message."""
    if model.get("type") == "notebook" and model.get("content"):
        for cell in model["content"]["cells"]:
            for output in cell.get("outputs", ()):
                if "text/html" in output.get("data", ()):
                    output["data"].pop(WIDGET_VIEW, None)


def _refreshed(path: Path, book: Path, known: dict[str, tuple[str, str]]) -> str:
    try:
        notebook = nbformat.reads(path.read_text(encoding="utf-8"), as_version=4)
    except (ValueError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a notebook.") from None
    page = path.relative_to(book).as_posix() if path.is_relative_to(book) else path.name
    tailor(notebook, page)
    link = link_from(path.parent, book, known)
    for count, (cell, shown) in enumerate(shown_by(notebook, page), 1):
        cell.execution_count = count
        cell.metadata.pop("execution", None)
        cell.outputs = (
            [nbformat.v4.new_output("execute_result", shown.stored(link), execution_count=count)] if shown else []
        )
    notebook.metadata.pop("widgets", None)
    return f"{nbformat.writes(notebook)}\n"
