"""Whether an answer costs more on a long page than on a short one.

Chromium pools the endings of all selectors that go on past a `:has()`, and restyles whatever matches any of them each
time that an element comes or goes. So one such selector that ends in `*` or in a common tag slows every keystroke.
"""

import json
from contextlib import contextmanager

COPIES = 500
PROSE = (
    "<p><a href='#'>A</a> <span>long</span> <strong>page</strong></p><ul><li>of rules</li></ul>"
    "<table><tr><th>and</th><td>tables</td></tr></table><label><input></label><button>Go</button>"
)
LENGTHEN = """(text, html) => {
    const added = text.appendChild(Object.assign(document.createElement("div"), { innerHTML: html }));
    added.offsetHeight;
    return added;
}"""


@contextmanager
def never_restyling(chromium, text):
    """`text` is made long, and what happens meanwhile must leave it alone."""
    added = text.evaluate_handle(LENGTHEN, PROSE * COPIES)
    chromium.start_tracing(page=text.page, categories=["devtools.timeline"])
    try:
        yield
    finally:
        events = json.loads(chromium.stop_tracing())["traceEvents"]
        added.evaluate("added => added.remove()")
    restyled = [each["args"].get("elementCount", 0) for each in events if each["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < COPIES, "See the top of this file."
