"""One visit is enough, and a republished book takes over whole."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import Calculator, open_calculator, turn_to

CACHED = """async () => {
    const names = await caches.keys();
    const keys = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    return keys.flat().map((request) => new URL(request.url).pathname);
}"""
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    const found = new Promise((resolve) => (registration.onupdatefound = () => resolve(registration.installing)));
    await registration.update();
    const worker = await found;
    while (!["activated", "redundant"].includes(worker.state)) await new Promise((on) => (worker.onstatechange = on));
    return worker.state;
}"""


@pytest.fixture
def page(visitor):
    with visitor(service_workers="allow") as page:
        yield page


def kept(page, address):
    page.goto(address)
    page.locator("html[data-offline]").wait_for()


def test_after_one_visit_any_chapter_and_the_search_work_with_no_network(page, host, site):
    address = host.serve(site)
    kept(page, address)
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    host.faults[""] = "down"
    page.goto(address)
    page.locator(".rb-search-button").click()
    page.locator("#rb-search input").fill("power attack")
    page.locator("#rb-search a[href$='#pathfinal-power-attack']").click()
    expect(page.locator("#pathfinal-power-attack")).to_be_visible()
    page.reload()
    power_attack = Calculator(page, "power-attack")
    power_attack["bab"].fill("4")
    power_attack.shows(penalty="−2")


def test_the_offline_copy_waits_for_the_first_answer(page, host, booklet):
    release = host.hold("code.bin")
    page.goto(booklet + "one.html")
    page.wait_for_timeout(1_500)
    assert not [file for file in host.sent if file.name == "service-worker.js"]
    release.set()
    page.locator("html[data-offline]").wait_for()


def test_a_republished_book_replaces_the_old_one_whole_under_an_open_tab(page, host, booklet, republished):
    kept(page, booklet + "one.html")
    old_code = page.locator("#rb-live").get_attribute("src").removesuffix("main.js")
    sums = Calculator(page)
    host.serve(republished)

    host.faults["rules.html"] = "cut"
    assert page.evaluate(UPDATE) == "redundant"
    page.reload()
    expect(page.locator("#sums")).to_be_visible()
    sums["bonus"].fill("4")
    sums.live()

    host.faults.clear()
    host.sent.clear()
    assert page.evaluate(UPDATE) == "activated"
    assert not [file for file in host.sent if file.suffix == ".wasm"]
    expect(page.locator("#rb-notices")).to_contain_text("newer version")
    assert not [path for path in page.evaluate(CACHED) if old_code in path]
    dice = Calculator(page, "dice")
    dice["dice"].fill("4d4")
    dice.shows(mean="10")

    host.faults[""] = "down"
    turn_to(page, "rules.html")
    assert old_code not in page.locator("#rb-live").get_attribute("src")
    turn_to(page, "one.html", "dice").shows(mean="10")
    expect(page.locator("#renamed")).to_be_visible()


def test_a_returning_reader_gets_the_republished_book_without_asking(page, host, booklet, republished):
    kept(page, booklet + "one.html")
    host.serve(republished)
    page.reload()
    expect(page.locator("#renamed")).to_be_visible()
    Calculator(page).live().shows(total="3")


def test_two_editions_on_one_host_keep_their_caches_apart(page, host, booklet, other_edition):
    other = host.serve(other_edition, "/games/book/thursday/")
    kept(page, booklet)
    kept(page, other)
    host.faults[""] = "down"
    for address in (booklet + "one.html", other + "renumbered.html"):
        open_calculator(page, address).shows(total="3")
