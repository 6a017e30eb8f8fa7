"""Moving about the whole book, on one Python."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.booklet import write_site
from tests.browser.reading import Calculator, open_calculator
from tests.published import PUBLISHED


@pytest.fixture
def chapter(site, address):
    (path,) = (path for path in site.rglob("*.html") if 'id="pathfinal-power-attack"' in path.read_text("utf-8"))
    return address + path.relative_to(site).as_posix()


def test_changing_bab_from_3_to_4_turns_minus_1_plus_2_into_minus_2_plus_4(page, chapter):
    power_attack = open_calculator(page, chapter, "power-attack")
    power_attack["grip"].select_option("one-handed")
    power_attack["bab"].fill("3")
    power_attack.shows(penalty="−1", damage="+2")
    power_attack["bab"].fill("4")
    power_attack.shows(penalty="−2", damage="+4")


def test_next_back_and_forward_keep_python_the_inputs_and_the_place(page, chapter):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    power_attack = open_calculator(page, chapter, "power-attack")
    power_attack["bab"].fill("12")
    power_attack.live()
    title, onward = page.title(), page.locator("a[rel=next]")
    onward.scroll_into_view_if_needed()
    place, next_address = page.evaluate("scrollY"), onward.evaluate("link => link.href")

    onward.click()
    expect(page).to_have_url(next_address)
    expect(page).not_to_have_title(title)
    expect(page.locator("#rb-main")).to_be_focused()
    assert page.evaluate("scrollY") == 0
    next_title = page.title()

    page.go_back()
    expect(page).to_have_title(title)
    power_attack.shows(penalty="−4")
    expect(onward).to_be_in_viewport()
    assert place > 0
    page.go_forward()
    expect(page).to_have_title(next_title)
    assert len(workers) == 1


def test_a_search_result_and_a_live_step_lead_to_their_sections(page, address):
    workers = []
    page.on("worker", lambda worker: workers.append(worker))
    page.goto(address)
    page.locator(".rb-search-button").click()
    page.locator("#rb-search input").fill("combat maneuver bonus")
    page.locator("#rb-search a[href$='#core-cmb']").click()
    expect(page.locator("#core-cmb")).to_be_in_viewport()
    expect(page.locator("#core-cmb")).to_be_focused()
    expect(page.locator("#rb-search")).to_be_hidden()

    cmb = Calculator(page, "cmb")
    cmb["size"].select_option("large")
    step = cmb.live().form.locator(".rb-steps a:visible").last
    anchor = step.get_attribute("href").partition("#")[2]
    step.click()
    expect(page).to_have_url(re.compile(f"#{anchor}$"))
    expect(page.locator(f"#{anchor}")).to_be_in_viewport()
    assert len(workers) == 1


def test_a_link_made_in_a_chapter_opens_there(page, chapter):
    power_attack = open_calculator(page, chapter, "power-attack")
    power_attack["bab"].fill("16")
    link = power_attack.link()
    power_attack.click("Reset")
    page.goto(link)
    expect(page).to_have_url(re.compile(f"^{re.escape(chapter)}#"))
    power_attack.shows(penalty="−5")
    expect(power_attack.form).to_be_in_viewport()


def test_the_cursor_shows_a_turn_only_once_it_is_slow(page, host, tmp_path):
    address = host.serve(write_site(PUBLISHED, tmp_path / "site", {"index.html": [], "slow.html": []}))
    page.goto(address)
    release, root = host.hold("slow.html"), page.locator("html")
    cursor = "link => (link.click(), getComputedStyle(document.documentElement).cursor)"
    assert page.get_by_role("link", name="slow.html").evaluate(cursor) == "auto"
    expect(root).to_have_css("cursor", "progress")
    release.set()
    expect(page).to_have_title("slow.html")
    expect(root).to_have_css("cursor", "auto")
