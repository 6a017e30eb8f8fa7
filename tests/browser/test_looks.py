"""Every page's accessibility and fit, and the frame around it: the menu, light and dark, columns, print."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import open_calculator
from tests.browser.restyling import never_restyling
from widgets.book.source import BOOK, book_files
from widgets.web.runtime import npm
from widgets.web.site import contents

AXE = npm.Package(
    "axe-core",
    "4.14.1",
    "sha512-FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ==",
)
PAGES = ["print.html", *(contents.address(file) for file in book_files(BOOK) if contents.is_page(file))]
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1440, "height": 900}
COLOUR_RULES = ["color-contrast", "link-in-text-block"]


@pytest.fixture(scope="module")
def axe():
    return (npm.folder_of(AXE) / "axe.min.js").read_text("utf-8")


def read(page, url, size):
    """Open a page with a worker that never answers, which saves starting Python for every test."""
    page.add_init_script("if (!sessionStorage.python) Worker = class extends EventTarget { postMessage() {} }")
    page.set_viewport_size(size)
    assert page.goto(url).ok
    if page.locator("[data-stale]").count():  # an exercise is blurred until Python has drawn its question
        page.evaluate("sessionStorage.python = 'needed'")
        page.reload()
        page.wait_for_selector("form[data-live]")
        expect(page.locator("[data-stale]")).to_have_count(0)
    page.evaluate("document.fonts.ready")


def findings(page, axe, rules=None):
    page.evaluate(f"self.axe || (() => {{ {axe} }})()")
    options = {"resultTypes": ["violations"], **({"runOnly": rules} if rules else {})}
    found = page.evaluate("async options => (await axe.run(options)).violations", options)
    grave = (each for each in found if each["impact"] in ("serious", "critical"))
    return [(each["id"], node["html"][:160]) for each in grave for node in each["nodes"][:3]]


def background(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


@pytest.mark.parametrize("name", PAGES)
def test_a_page_fits_a_phone_and_has_no_serious_accessibility_fault_in_light_or_dark(page, address, axe, name):
    read(page, address + name, PHONE)
    assert findings(page, axe) == []
    page.click(".rb-theme-button")
    assert findings(page, axe, COLOUR_RULES) == []
    page.evaluate("document.querySelectorAll('main details').forEach(fold => fold.open = true)")
    for width in (320, 992, 1260):  # the narrowest of each layout
        page.set_viewport_size({"width": width, "height": 740})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_the_accessibility_check_can_fail(page, address, axe):
    read(page, address, PHONE)
    page.add_style_tag(content="h1 { color: var(--rb-wash) }")
    assert [rule for rule, _ in findings(page, axe, COLOUR_RULES)] == ["color-contrast"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_live_page_with_its_contents_and_search_is_accessible(visitor, address, axe, scheme):
    with visitor(color_scheme=scheme, viewport=DESKTOP) as page:
        page.goto(address)
        page.wait_for_selector("form[data-live]")
        page.locator("#rb-contents summary").first.click()
        assert findings(page, axe) == []
        page.keyboard.press("/")
        page.keyboard.type("damage")
        page.wait_for_selector("#rb-search li")
        assert findings(page, axe) == []


def test_the_phone_menu_opens_leads_to_a_chapter_closes_and_works_again_there(visitor, address):
    with visitor(viewport=PHONE, has_touch=True, is_mobile=True) as page:
        page.goto(address)
        menu = page.locator("#rb-contents")
        expect(menu).to_be_hidden()
        page.get_by_role("button", name="Contents").tap()
        menu.get_by_text("Manual", exact=True).tap()
        menu.get_by_role("link", name="Publishing").tap()
        expect(page.locator("h1")).to_have_text("Publishing")
        expect(menu).to_be_hidden()
        page.get_by_role("button", name="Contents").tap()
        menu.get_by_role("link", name="Any other host").tap()
        expect(menu).to_be_hidden()
        expect(page.get_by_role("heading", name="Any other host")).to_be_in_viewport()
        page.locator(".rb-brand").tap()
        expect(page).to_have_url(f"{address}index.html")


def test_the_book_follows_the_device_into_the_dark_until_the_reader_chooses(page, address):
    read(page, address, DESKTOP)
    light = background(page)
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)
    page.click(".rb-theme-button")
    page.reload()
    assert background(page) == light


@pytest.mark.parametrize(("width", "beside"), [(991, False), (992, True), (1440, True)])
def test_a_calculator_stands_beside_its_text_where_there_is_room(page, address, width, beside):
    read(page, f"{address}pathfinal/03-combat-options.html", {"width": width, "height": 900})
    text, form = (
        page.locator(part).first.bounding_box() for part in (".rb-spread > .rb-prose", "form[data-calculator]")
    )
    assert (form["x"] >= text["x"] + text["width"]) == beside
    assert (form["y"] >= text["y"] + text["height"]) != beside
    assert form["width"] >= 400


def test_a_section_with_no_calculator_has_its_example_beside_it(page, address):
    read(page, f"{address}pf1/11-maneuvers.html", DESKTOP)
    section = page.locator("#core-trip")
    text, example = (section.locator(part).first.bounding_box() for part in (".rb-prose", ".rb-example"))
    assert example["x"] >= text["x"] + text["width"]


@pytest.mark.parametrize("name", ["reference/30-switches.html", "manual/04-parameters.html", "manual/04-editions.html"])
def test_no_table_of_sentences_is_cut_off_on_a_phone(page, address, name):
    read(page, address + name, PHONE)
    hidden = page.locator(".rb-wordy").evaluate_all("all => all.map(box => box.scrollWidth - box.clientWidth)")
    assert set(hidden) == {0}


def test_the_comparisons_last_column_is_in_view_on_the_narrowest_phone(page, address):
    read(page, f"{address}table/03-house-rules-compared.html", {"width": 320, "height": 720})
    table = page.locator("form .rb-table", has_text="Duel won").first
    assert table.evaluate("box => box.scrollWidth - box.clientWidth") == 0


def test_print_is_black_on_white_with_no_frame_even_from_the_dark(page, address):
    page.emulate_media(color_scheme="dark")
    read(page, address, DESKTOP)
    page.emulate_media(media="print")
    assert background(page) == "rgb(255, 255, 255)"
    expect(page.locator("h1")).to_have_css("color", "rgb(0, 0, 0)")
    for part in (".rb-bar", "#rb-contents", ".rb-turn"):
        expect(page.locator(part)).to_be_hidden()


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_an_answer_does_not_restyle_the_rest_of_the_page(chromium, page, address, size):
    page.set_viewport_size(size)
    form = open_calculator(page, address + "pathfinal/03-combat-options.html", "power-attack")
    with never_restyling(chromium, page.locator("#rb-main")):
        form["bab"].fill("17")
        form.live()
