"""Small sites made straight from forms and the runtime, so that a test need not build the whole book."""

from pathlib import Path
from unittest import mock

import htpy as h

from tests.browser import sample
from widgets.book.source import ROOT
from widgets.calculators import every_calculator, find
from widgets.editions import edition
from widgets.editions.reading import read_edition
from widgets.web import bundle
from widgets.web.form import form_html
from widgets.web.publish import add_runtime, head_html

STYLES = ("views/answer.css", "web/form.css", "web/site/assets/frame.css")
JOIN = "\nfrom widgets.calculators import modules\nmodules()['sample'] = 'sample'\n"


def write_site(folder, pages):
    """`pages` maps each path to its sections: (anchor, calculator, the layers that it keeps on)."""
    (folder / "_static").mkdir(parents=True)
    (folder / "_static/book.css").write_bytes(b"".join((ROOT / "widgets" / name).read_bytes() for name in STYLES))
    for path, sections in pages.items():
        (folder / path).parent.mkdir(exist_ok=True)
        (folder / path).write_text(_page(path, sections, pages), "utf-8")
    add_runtime(folder, {anchor: path for path, sections in pages.items() for anchor, *_ in sections})
    return folder


def _page(path, sections, pages):
    root = "../" * path.count("/")
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width"),
        h.title[path],
        h.link(rel="icon", href="data:,"),
        h.link(rel="stylesheet", href=f"{root}_static/book.css"),
        head_html(root),
    ]
    forms = (
        h.section(id=anchor)[form_html(calculator, calculator.example, always, lambda _: "", f"calc-{anchor}")]
        for anchor, calculator, always in sections
    )
    links = h.nav[((h.a(href=root + page)[page], " ") for page in pages)]
    body = h.body[h.div("#rb-table-rules"), h.div("#rb-page")[h.div, h.main("#rb-main")[links, forms]]]
    return str(h.html(lang="en")[head, body])


def write_gallery(folder):
    """Every calculator, each on a page named after it."""
    pages = {f"{each.id}.html": [(f"try-{each.id}", each, ())] for each in every_calculator()}
    return write_site(folder, {"index.html": [], **pages})


def write_booklet(folder, title="Booklet", first="one.html", sums="sums"):
    """An edition with the sample calculator. Its page `first` and its section `sums` can be renamed."""
    toml = folder.with_suffix(".toml")
    toml.write_text(f'title = "{title}"', "utf-8")
    pages = {
        "index.html": [],
        first: [(sums, sample.CALCULATOR, ()), ("dice", find("dice"), ())],
        "layer/two.html": [("layered", sample.CALCULATOR, ("pathfinal",))],
        "cmb.html": [("maneuvers", find("cmb"), ())],
        "rules.html": [("switches", find("table-rules"), ())],
        "learn/first.html": [("learn-first", sample.CALCULATOR, ())],
    }
    with mock.patch.object(edition, "_current", read_edition(toml)):
        sources = {name: text + JOIN for name, text in bundle.sources().items()}
        sources["sample.py"] = Path(sample.__file__).read_text("utf-8")
        with mock.patch.object(bundle, "sources", return_value=sources):
            return write_site(folder, pages)
