"""`rulebook refresh`: run chapters and store what they show."""

from collections.abc import Sequence
from pathlib import Path

from widgets.book.source import chapters
from widgets.pages.storing import store_outputs
from widgets.project import Project


def refresh(project: Project, paths: Sequence[Path]) -> None:
    """Refresh these notebooks, or those in these folders; with none given, the whole book."""
    notebooks = [
        each.resolve()
        for path in paths or [project.book]
        for each in ([path / page for page in chapters(path)] if path.is_dir() else [path])
    ]
    for path in store_outputs(project, notebooks):
        print(f"Refreshed {path}")
