"""The folder of notebooks that `rulebook lab` opens."""

import shutil
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_data_path

from widgets.book import source
from widgets.editions import edition


def folder_to_open() -> Path:
    """A checkout's own book; otherwise the reader's copy, which is made once and never overwritten."""
    recipe = edition.current().recipe
    if source.IN_CHECKOUT and not recipe:
        return source.BOOK
    name = f"edition-{_digest(recipe)}" if recipe else f"book-{version('rulebook')}"
    copy = user_data_path("rulebook", appauthor=False) / name
    if not copy.exists():
        copy.parent.mkdir(parents=True, exist_ok=True)
        # Made aside and then moved, so that an interrupted copy is never taken for the book.
        with TemporaryDirectory(dir=copy.parent) as aside:
            draft = Path(aside, "book")
            shutil.copytree(
                source.BOOK, draft, ignore=shutil.ignore_patterns(".*", "_build"), copy_function=shutil.copyfile
            )
            for folder in (draft, *(each for each in draft.rglob("*") if each.is_dir())):
                folder.chmod(0o755)  # an installed package may be read-only
            if recipe:
                _tailor(draft)
            draft.rename(copy)
    return copy


def first_page(book: Path) -> str:
    pages = source.chapters(book)
    return next((page for page in ("index.ipynb", "index.md") if (book / page).is_file()), pages[0])


def _digest(recipe: str) -> str:
    """A changed edition, or a changed book, gets a new copy."""
    chapters = b"".join((source.BOOK / page).read_bytes() for page in source.chapters(source.BOOK))
    return sha256(recipe.encode() + chapters).hexdigest()[:10]


def _tailor(book: Path) -> None:
    import nbformat

    from widgets.pages.storing import store_outputs
    from widgets.pages.tailoring import extra_pages, included

    print("Working out this edition’s chapters…", flush=True)
    for path in (*book.rglob("*.ipynb"), *book.rglob("*.md")):
        if not included(path.relative_to(book).as_posix()):
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()
    for page, notebook in extra_pages().items():
        nbformat.write(notebook, book / page)
    store_outputs([book / page for page in source.chapters(book)])
