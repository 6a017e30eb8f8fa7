import pytest
from playwright.sync_api import expect

FIRST = {
    "grapple": "core-grappling",
    "escape a grapple": "core-escape-grapple",
    "AoO": "core-aoo",
    "attack of opportunity": "core-aoo",
    "how do I trip": "core-trip",
    "armour class": "core-ac",
    "stabilize": "core-stabilising",
    "prone": "term-prone",
    "CMD": "core-cmd",
    "two weapon": "core-two-weapons",
    "5-foot step": "core-five-foot-step",
    "physFire": "pathfinal-physelemental",
    "death's door": "pathways-deaths-door",
    "Death’s Door": "pathways-deaths-door",
    "deaths door": "pathways-deaths-door",
}


@pytest.fixture(scope="module")
def searching(visitor, site):
    """A phone with the search open. Straight from disk, it has no network at all."""
    with visitor(viewport={"width": 360, "height": 740}, offline=True) as page:
        page.goto((site / "manual/05-publishing.html").as_uri())
        page.get_by_role("button", name="Search").click()
        expect(page.locator("#rb-search [role=status]")).to_contain_text("Type a rule")
        yield page


@pytest.mark.parametrize(("query", "anchor"), FIRST.items())
def test_the_right_section_comes_first(searching, query, anchor):
    searching.fill("#rb-search input", query)
    assert searching.locator("#rb-search a").first.get_attribute("href").partition("#")[2] == anchor


def test_a_slip_of_the_finger_is_mended_and_the_reader_is_told(searching):
    searching.fill("#rb-search input", "initative")
    expect(searching.locator("#rb-search [role=status]")).to_contain_text("for “initiative”")
    assert searching.locator("#rb-search a").first.get_attribute("href").endswith("#core-initiative")


def test_what_is_not_found_is_said_and_stays_text(searching):
    searching.fill("#rb-search input", "<b>zzyzx(</b>")
    expect(searching.locator("#rb-search [role=status]")).to_have_text("Nothing in this book matches “<b>zzyzx(</b>”.")
    expect(searching.locator("#rb-search a")).to_have_count(0)


def test_the_keyboard_alone_finds_one_section_and_then_another(page, address):
    page.goto(address)
    for query in ("AoO", "death's door"):
        page.keyboard.press("/")
        page.keyboard.type(query)
        page.keyboard.press("Enter")
        expect(page.locator(f"#{FIRST[query]} > :first-child")).to_be_in_viewport()
        expect(page.locator("#rb-search")).to_be_hidden()


def test_an_index_that_fails_to_load_is_reported_and_tried_again(page, address):
    page.route("**/search-index.js", lambda route: route.abort(), times=1)
    page.goto(address)
    page.keyboard.press("/")
    expect(page.locator("#rb-search [role=status]")).to_contain_text("did not load")
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.keyboard.type("grapple")
    expect(page.locator("#rb-search a").first).to_contain_text("Grappling")
