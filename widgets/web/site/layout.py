"""Sets each calculator beside the text that leads up to it."""

from itertools import takewhile

from docutils import nodes


def is_calculator(node: nodes.Node) -> bool:
    return any("data-calculator=" in raw.astext() for raw in node.findall(nodes.raw))


def lay_out(document: nodes.document) -> None:
    for table in list(document.findall(nodes.table)):
        # A wide table scrolls by itself, and the keyboard must be able to reach it.
        scroller = (_html('<div class="rb-scroll" tabindex="0">'), table, _html("</div>"))
        at = table.parent.index(table)
        table.parent[at : at + 1] = scroller
    for section in list(document.findall(nodes.section)):
        title, *rest = section.children
        own = list(takewhile(lambda node: not isinstance(node, nodes.section | nodes.compound), rest))
        section[:] = [title, *_spreads(own, opening=section.parent is document), *rest[len(own) :]]


def _spreads(body: list[nodes.Node], opening: bool) -> list[nodes.container]:
    """Text and then a calculator make a spread. Text after the last calculator stays under the text before it."""
    spreads: list[nodes.container] = []
    text: list[nodes.Node] = []
    for node in body:
        if not (isinstance(node, nodes.container) and is_calculator(node)):
            text.append(node)
            continue
        # A page that opens with a line or two and then a calculator is that calculator's page.
        wide = "tag_wide" in node["classes"] or (opening and len(text) <= 1)
        spreads.append(_box("rb-wide" if wide else "rb-spread", *_text(text), _box("rb-aside", node)))
        text = []
    if not spreads:
        return _text(text)
    spreads[-1].extend(_text(text))
    return spreads


def _text(body: list[nodes.Node]) -> list[nodes.container]:
    return [_box("rb-prose", *body)] if body else []


def _box(name: str, *children: nodes.Node) -> nodes.container:
    return nodes.container("", *children, classes=[name])


def _html(text: str) -> nodes.raw:
    return nodes.raw("", text, format="html")
