"""The published site in Chromium, against a bare page that starts stock Pyodide in a worker."""

import gzip
import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.rows import Row, timed
from tests.browser.booklet import write_gallery
from tests.browser.changes import changes
from tests.browser.hosting import Host, find_chromium
from tests.browser.reading import wait_for_a_snapshot
from tests.published import PUBLISHED
from widgets import calculate
from widgets.web.runtime import npm
from widgets.web.site.build import build_site, workplace

FRAME_MS = 1000 / 60
STOCK = """<link rel="icon" href="data:,"><script>
new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => (window.live = data === 2 && performance.now());
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./stock/pyodide.mjs";
self.pyodide = await loadPyodide();
postMessage(pyodide.runPython("1 + 1"));"""
WATCH = """new MutationObserver(() => (window.live ||= performance.now()))
    .observe(document, { subtree: true, attributeFilter: ["data-live"] })"""
# A calculator of the page that is being left may yet come alive, and must not count.
TURN = """(link) => {
    document.addEventListener("rb:swapped", () => Object.assign(window, { live: 0, began }));
    document.addEventListener("rb:page", () => (window.laidOut = performance.now()));
    const began = performance.now();
    link.click();
}"""
# Each text is typed in turn. The time runs until the answer on the page is current, and the working is then let finish.
EDIT = """async (field, texts) => {
    const form = field.form;
    const until = (done) => new Promise((resolve) => {
        const watcher = new MutationObserver(() => done() && resolve(performance.now(), watcher.disconnect()));
        watcher.observe(form, { attributeFilter: ["data-stale"] });
    });
    const times = [];
    for (const text of texts) {
        const began = performance.now();
        field.value = text;
        field.dispatchEvent(new Event("input", { bubbles: true }));
        const [answered, finished] = [until(() => form.dataset.stale !== "answer"), until(() => !form.dataset.stale)];
        times.push((await answered) - began);
        await finished;
    }
    return times;
}"""
# The worker goes on to fetch what other pages need, which is not waited for.
FETCHED_BEFORE = """(moment) => performance.getEntriesByType("resource")
    .filter((each) => each.startTime + performance.timeOrigin < moment).map((each) => each.name.split("/").pop())"""
PAGES = {
    "a Pathfinal chapter": "pathfinal/03-combat-options.html",
    "a lesson": "learn/03a-moving.html",
    "a Pathfinder chapter": "pf1/11-maneuvers.html",
    "a Pathways chapter": "pathways/01-health-and-deaths-door.html",
    "the attack page": "table/01-attack.html",
    "the encounter": "table/00-encounter.html",
}
READING_MS = 5_000
# A new window of Chromium's spends half a second of processor time on its address bar: neither side's work.
OPENING_MS = 1_500
HEAP = "pyodide._module.HEAP8.length / 1e6"


def measure(quick: bool) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch, Host() as host, sync_playwright() as playwright:
        folder = Path(scratch)
        build_site(PUBLISHED, folder / "site", workplace(PUBLISHED))
        (folder / "index.html").write_text(STOCK)
        (folder / "worker.js").write_text(STOCK_WORKER)
        host.serve(npm.folder_of(npm.PYODIDE), "/bare/stock/")
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright))
        bare = host.serve(folder, "/bare/")
        chapter, site = next(iter(PAGES.values())), host.serve(folder / "site")
        for name, path in list(PAGES.items())[: 1 if quick else None]:
            yield from starting(browser, host, bare, site + path, name, 1 if quick else 5)
        yield from turning(browser, bare, site + chapter, 1 if quick else 5)
        yield from editing(browser, bare, host.serve(write_gallery(folder / "gallery"), "/gallery/"), quick)
        browser.close()
        launch = partial(playwright.chromium.launch_persistent_context, executable_path=find_chromium(playwright))
        yield returning(partial(launch, folder / "profile"), bare, site + chapter, 1 if quick else 5)


def returning(launch, bare, chapter, runs):
    """Both sides have been visited, and the browser starts afresh for each measurement."""

    def timed_visit(address):
        with launch() as browser:
            return _visit(browser, address)[1]

    with launch() as browser:
        _visit(browser, bare)
        wait_for_a_snapshot(_visit(browser, chapter)[0])
    stock, ours = zip(*((timed_visit(bare), timed_visit(chapter)) for _ in range(runs)), strict=True)
    return Row("Return visit, until live", median(ours), median(stock), 0.3, faster=False)


def _visit(browser, address):
    """A visit and its time until Python answers. Caches are cold, unless the browser has a profile."""
    page = browser.new_page()
    page.add_init_script(WATCH)
    page.wait_for_timeout(OPENING_MS)
    page.goto(address)
    return page, page.wait_for_function("window.live", timeout=120_000).json_value()


def _stock_start(browser, bare):
    page, took = _visit(browser, bare)
    page.close()
    return took


def starting(browser, host, bare, address, name, runs):
    stock, first = [], []
    for _ in range(runs):
        stock.append(_stock_start(browser, bare))
        host.sent.clear()
        page, took = _visit(browser, address)
        first.append(took)
        waited_for = page.workers[0].evaluate(FETCHED_BEFORE, page.evaluate("performance.timeOrigin + live"))
        sent = {file for file in list(host.sent) if file.suffix != ".bin" or file.name in waited_for}
        page.close()
    yield Row(f"First visit to {name}", median(first), median(stock), 0.5, faster=False)

    def gzipped(files):
        return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1000

    before_text = (file for file in sent if file.suffix in (".html", ".css"))
    yield Row("  gzipped, before text and answers show", gzipped(before_text), 400, 1, "kB", faster=False)
    yield Row("  gzipped, until live", gzipped(sent), 5500, 1, "kB", faster=False)


def turning(browser, bare, address, runs):
    def turned_after(wait):
        page, _ = _visit(browser, address)
        page.wait_for_timeout(wait)
        page.locator("a[rel=next]").evaluate(TURN)
        took = page.wait_for_function("window.laidOut && live && Math.max(live, laidOut) - began").json_value()
        page.close()
        return took

    stock = median(_stock_start(browser, bare) for _ in range(runs))
    for when, wait in (("at once", 0), (f"after {READING_MS // 1000} s", READING_MS)):
        took = median(turned_after(wait) for _ in range(runs))
        yield Row(f"Next chapter {when}, until live", took, stock, 0.03, faster=False)


def _input_to_result(page, calculator, rounds):
    """One input is changed and changed back. The baseline is three times CPython's time for that, plus a frame."""
    page.evaluate("localStorage.clear()")
    page.get_by_role("link", name=f"{calculator.id}.html", exact=True).click()
    form = page.locator(f"form[data-calculator={calculator.id}][data-live]")
    # An exercise deals itself a new question as it opens.
    form.wait_for()
    plain = [field.name for field in calculator.inputs if field.control not in ("several", "switch")]
    plain = [name for name in plain if form.locator(f"[name='{name}']").count()]  # a screen shows only some at a time
    inputs = {**calculator.example, **{name: form.locator(f"[name='{name}']").input_value() for name in plain}}
    typed = [
        (field.name, [text, field.text])
        for field, text in changes(calculator._replace(example=inputs), False)[:1]
        if field.control != "switch"
    ]
    name, texts = typed[0] if typed else ("rules", [form.locator("[name=rules]").input_value()])
    ours = form.locator(f"[name='{name}']").evaluate(EDIT, texts * rounds)
    native = [timed(partial(calculate, calculator.id, inputs | {name: text}), True) for text in texts * rounds]
    shown = form.locator("[data-value]").evaluate_all("all => all.map(v => [v.dataset.value, v.dataset.json])")
    agrees = {key: json.loads(data) for key, data in shown} == json.loads(json.dumps(native[-1][1]["values"]))
    allowed = 3 * median(took for took, _ in native) + FRAME_MS
    return Row(f"Input to result: {calculator.id}", median(ours), allowed, 1, faster=False, agrees=agrees)


def editing(browser, bare, gallery, quick):
    page, _ = _visit(browser, bare)
    stock_heap = page.workers[0].evaluate(HEAP)
    page.close()
    page, _ = _visit(browser, gallery + "dice.html")
    wait_for_a_snapshot(page)  # until then a second worker is busy
    for calculator in map(PUBLISHED.calculator, PUBLISHED.calculators):
        yield _input_to_result(page, calculator, 1 if quick else 8)

    page.get_by_role("link", name="dice.html", exact=True).click()
    field, edits = page.locator("form[data-calculator=dice][data-live] [name=dice]"), 50 if quick else 1000
    field.evaluate(EDIT, [f"{at % 9 + 1}d6+{at}" for at in range(50)])
    before = page.workers[0].evaluate(HEAP)
    field.evaluate(EDIT, [f"{at % 9 + 1}d6-{at}" for at in range(edits)])
    after = page.workers[0].evaluate(HEAP)
    yield Row(f"Worker memory after {edits:,} edits, to before", after, before, 1, "MB", faster=False)
    yield Row(f"Worker memory after {edits:,} edits, to stock", after, stock_heap, 2, "MB", faster=False)
