"""An answer costs the same on a long page as on a short one.

Chromium pools the endings of all selectors that go on past a `:has()`, and restyles whatever matches any of them each time
that an element comes or goes. So one such selector that ends in `*` or in a common tag slows every keystroke.
"""

import json

import pytest

from tests.browser.reading import open_calculator

COPIES = 500
PROSE = (
    "<p><a href='#'>A</a> <span>long</span> <strong>page</strong></p><ul><li>of rules</li></ul>"
    "<table><tr><th>and</th><td>tables</td></tr></table><label><input></label><button>Go</button>"
)
LENGTHEN = "(main, html) => { main.insertAdjacentHTML('beforeend', html); main.offsetHeight }"


@pytest.mark.parametrize("width", [390, 1366])
def test_an_answer_does_not_restyle_the_rest_of_the_page(chromium, page, address, width):
    page.set_viewport_size({"width": width, "height": 800})
    form = open_calculator(page, address + "pathfinal/03-combat-options.html", "power-attack")
    page.locator("#rb-main").evaluate(LENGTHEN, PROSE * COPIES)
    chromium.start_tracing(page=page, categories=["devtools.timeline"])
    form["bab"].fill("17")
    form.live()
    events = json.loads(chromium.stop_tracing())["traceEvents"]
    restyled = [each["args"].get("elementCount", 0) for each in events if each["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < COPIES
