"""An author's shorthand, which `rulebook refresh` spells out: `## Falling {#anchor}` and `[fall](@anchor)`."""

import re
from collections.abc import Container
from typing import Any

from rulespkg.kernel.words import is_anchor, quoted, unknown
from widgets.book.source import heading
from widgets.views.links import Link

_ANCHOR = re.compile(r" *\{#([^{}\n]*)\} *$", re.MULTILINE)
_LINK = re.compile(r"\]\((@|[^():\s]*#cell-id=)([^()\s]*)\)")


def set_anchors(cells: list[Any], taken: Container[str]) -> list[str]:
    """Make each heading's `{#anchor}` the id of its cell. Returns those anchors. `taken` are the other chapters'."""
    anchors = []
    for cell in (each for each in cells if each.cell_type == "markdown"):
        for line in cell.source.splitlines()[1 if heading(cell) else 0 :]:
            if line.startswith("#") and _ANCHOR.search(line):
                raise ValueError(f"{quoted(line)} must be the first line of its cell. Split the cell there.")
        if not (found := _ANCHOR.search(heading(cell))):
            continue
        anchor = found[1]
        if not is_anchor(anchor):
            raise ValueError(f"{quoted(anchor)} is no anchor. Use up to 50 small letters, digits and hyphens.")
        if anchor in taken or any(each.id == anchor for each in cells if each is not cell):
            raise ValueError(f"The anchor {quoted(anchor)} is taken.")
        cell.id, cell.source = anchor, _ANCHOR.sub("", cell.source, count=1)
        anchors.append(anchor)
    return anchors


def with_links(text: str, link: Link, anchors: list[str]) -> str:
    """Each link to a section leads to the chapter that holds it now."""

    def spelt(found: re.Match[str]) -> str:
        if address := link(found[2]):
            return f"]({address})"
        if found[1] == "@":
            raise unknown(found[2], "anchor", anchors)
        return found[0]

    return _LINK.sub(spelt, text)
