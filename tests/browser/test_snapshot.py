"""A return visit goes on from a snapshot of Python. These fail if a new Pyodide breaks js/pyodide.js."""

import pytest
from playwright.sync_api import expect

from tests.browser.booklet import write_site
from tests.browser.reading import Calculator, open_calculator, wait_for_a_snapshot
from tests.published import PUBLISHED
from widgets.web import scripts

SPOIL = """async ([part, rehashed, checksum]) => {
    const cache = await caches.open((await caches.keys()).find((each) => each.includes("snapshot")));
    const key = (await cache.keys()).find((request) => request.url.includes(`name=${part}`));
    const response = await cache.match(key);
    const bytes = new Uint8Array(await response.arrayBuffer());
    bytes[rehashed ? 16 : bytes.length >> 1] ^= 1;
    const { checksumOf } = await import(`data:text/javascript,${encodeURIComponent(checksum)}`);
    const headers = rehashed ? { Checksum: checksumOf(bytes) } : response.headers;
    await cache.put(key, new Response(bytes, { headers }));
}"""
ROLLS = """pyodide.runPython(`
from rulespkg import dice
from rulespkg.kernel.rolling import thrown
str([thrown(dice("d100")) for _ in range(8)])`)"""


@pytest.fixture
def page(visitor, booklet):
    with visitor(service_workers="allow") as page:
        page.goto(booklet + "one.html")
        wait_for_a_snapshot(page)
        yield page


def come_back(page):
    """The worker of a new visit, once it has given a right answer."""
    page.reload()
    dice = Calculator(page, "dice")
    dice["dice"].fill("4d4")
    dice.live().shows(mean="10")
    return next(each for each in page.workers if each.evaluate("name") == "calculators")


def test_return_visits_use_the_snapshot_offline_and_roll_different_dice(page, host, booklet):
    host.faults[""] = "down"
    rolls = []
    for _ in range(2):
        worker = come_back(page)
        assert worker.evaluate("restored")
        rolls.append(worker.evaluate(ROLLS))
    assert rolls[0] != rolls[1]
    assert worker.evaluate("""pyodide.runPython("import sys; 'widgets.pages.following' in sys.modules")""")
    open_calculator(page, booklet + "cmb.html", "cmb").live()


def test_a_return_visit_reads_none_of_our_code_again(page):
    page.reload()
    Calculator(page, "dice").live()
    worker = next(each for each in page.workers if each.evaluate("name") == "calculators")
    assert "code" not in worker.evaluate("pyodide.FS.readdir('/archives')")


@pytest.mark.parametrize(
    ("part", "rehashed"), [("heap", False), ("header", True)], ids=["one wrong bit", "of another Pyodide"]
)
def test_a_spoilt_snapshot_is_passed_over(page, part, rehashed):
    page.evaluate(SPOIL, [part, rehashed, (scripts.FOLDER / "checksum.js").read_text("utf-8")])
    assert not come_back(page).evaluate("restored")


def test_a_republished_book_does_not_start_from_the_old_snapshot(page, host, republished):
    host.serve(republished)
    page.reload()
    page.locator("#renamed").wait_for()
    Calculator(page).live()
    assert not page.workers[0].evaluate("restored")


def test_what_the_snapshot_leaves_out_comes_from_the_offline_copy(visitor, host, tmp_path):
    pages = {"index.html": [("block", PUBLISHED.calculator("stat-block"), ())]}
    with visitor(service_workers="allow") as page:
        page.goto(host.serve(write_site(PUBLISHED, tmp_path / "site", pages)))
        wait_for_a_snapshot(page)
        host.faults[""] = "down"
        page.reload()
        block = Calculator(page, "stat-block")
        block["text"].fill("```statblock\nname: Mole\nAC: '24'\nHP: 30\n```")
        expect(block.form.locator("[data-part=head]")).to_contain_text("AC 24")
        assert page.workers[0].evaluate("restored")
