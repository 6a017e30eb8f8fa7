"""Links from an answer to the paragraphs of the book."""

from collections.abc import Callable

from markupsafe import Markup, escape

Link = Callable[[str], str]  # from an anchor to an href; "" where this book has no such section


def linked(text: str, anchor: str, link: Link) -> Markup:
    href = text and anchor and link(anchor)
    return Markup(f'<a href="{escape(href)}">{escape(text)}</a>') if href else escape(text)
