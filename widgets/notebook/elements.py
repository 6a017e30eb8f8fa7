"""Small pieces that the ipywidgets front end is built from."""

from collections.abc import Callable
from functools import cache
from typing import Any

import ipywidgets as w


@cache
def _shared(kind: type) -> Any:
    """Each layout and style is a widget to send to the browser. lab.css does their job, so one will do."""
    return kind()


def made(kind: type, classes: str = "", /, **traits: Any) -> Any:
    """A widget with CSS classes."""
    if style := getattr(kind, "style", None):
        traits["style"] = _shared(style.klass)
    return kind(layout=_shared(w.Layout), _dom_classes=classes.split(), **traits)


def button(words: str, act: Callable[[], None], classes: str = "", **traits: Any) -> w.Button:
    widget = made(w.Button, classes, description=words, **traits)
    widget.on_click(lambda _: act())
    return widget


def toggle(widget: w.DOMWidget, css_class: str, on: bool) -> None:
    (widget.add_class if on else widget.remove_class)(css_class)


def show_html(output: w.Output, html: str) -> None:
    """Fill an Output. Unlike an HTML widget's, its links to other notebooks open inside JupyterLab."""
    output.outputs = (
        ({"output_type": "display_data", "data": {"text/html": str(html)}, "metadata": {}},) if html else ()
    )
