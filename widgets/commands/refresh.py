"""`rulebook refresh`: run chapters and store what they show."""

from collections.abc import Sequence
from pathlib import Path

from widgets.book.source import BOOK, chapters
from widgets.pages.storing import store_outputs


def refresh(paths: Sequence[Path]) -> None:
    """Refresh these notebooks, or those in these folders; with none given, the whole book."""
    notebooks = [
        each.resolve()
        for path in paths or [BOOK]
        for each in ([path / page for page in chapters(path)] if path.is_dir() else [path])
    ]
    for path in store_outputs(notebooks):
        print(f"Refreshed {path}")
