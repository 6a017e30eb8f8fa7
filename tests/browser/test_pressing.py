"""A screen on the site, and what a tap or Enter may do in any calculator."""

import pytest
from playwright.sync_api import expect

from tests.browser.reading import Calculator, double_tap, open_calculator

NOBODY_HIT = 'Ann=0 Bo=0 Cy "<i>"=0'


@pytest.fixture
def queue(page, booklet):
    page.set_viewport_size({"width": 390, "height": 700})
    return open_calculator(page, booklet + "queue.html", "queue")


def test_a_field_keeps_its_caret_through_bad_typing_and_enter_presses_only_its_own_key(queue):
    keyboard = queue.page.keyboard
    queue.form.get_by_text("Why").first.click()
    queue["note"].press("Enter")
    queue.click("Bo")
    expect(queue["amount"]).to_be_focused()
    queue["amount"].fill("x7")
    keyboard.press("Enter")
    expect(queue.form.locator(".rb-line .rb-field-error")).to_be_visible()
    queue.live().shows(rows=NOBODY_HIT, turns="0")
    for key in ("Home", "Delete", "1", "Enter"):
        keyboard.press(key)
        queue.live()
    queue.shows(rows=NOBODY_HIT.replace("Bo=0", "Bo=17"))
    expect(queue.form.locator(".rb-line > details[open]")).to_have_count(1)
    queue.click("Ann")
    expect(queue["amount"]).to_have_value("1")
    expect(queue.form.locator("[aria-live] .rb-screen, .rb-echo:visible")).to_have_count(0)


def test_a_double_tap_acts_once_unless_its_button_is_meant_for_that(queue):
    double_tap(queue.button("Next turn"))
    queue.live().shows(turns="1")
    double_tap(queue.button("Back"))
    queue.live().shows(turns="−1")
    double_tap(queue.button("Remove Ann"))
    queue.live().shows(rows='Bo=0 Cy "<i>"=0')
    queue.button("Next turn").focus()
    for _ in range(3):
        queue.page.keyboard.press("Enter")
    queue.shows(turns="2")
    queue.form.locator("rect").click()
    queue.shows(turns="0")


def test_an_answer_that_comes_during_a_tap_does_not_move_the_button(page, gallery):
    exercise = open_calculator(page, gallery + "exercise.html", "exercise")
    exercise["topic"].select_option("cmb", force=True)
    exercise.live()["answer"].fill("lots")
    exercise["answer"].press("Enter")
    expect(exercise.live().form).to_contain_text("Nothing is lost")
    check = exercise.button("Check")
    check.hover()
    place = check.bounding_box()
    # No timer ends the tap. Playwright's clock jumps as it pauses, which makes any call under way look like a runaway.
    page.evaluate("() => { window.setTimeout = () => 0 }")
    page.mouse.down()
    exercise["answer"].fill("199")  # its answer takes the complaint away, from above the button
    page.workers[0].evaluate("new Promise((resolve) => setTimeout(resolve, 300))")
    assert check.bounding_box() == place
    page.mouse.up()
    expect(exercise.form).to_contain_text("Not 199.")


def test_presses_that_wait_for_python_count_once_and_only_for_what_they_said(page, host, booklet):
    python = host.hold(".wasm")
    page.goto(booklet + "queue.html")
    queue = Calculator(page, "queue")
    expect(queue.form).to_have_attribute("data-attached", "")
    queue.click("Next turn", "Next turn", "Cheer Ann", "Remove Bo")
    python.set()
    queue.live().shows(turns="1", rows='Ann=0 Cy "<i>"=0')


def test_enter_after_a_stabilising_roll_does_not_deal_the_damage_again(page, gallery):
    tracker = open_calculator(page, gallery + "hit-points.html", "hit-points")
    tracker["hp"].fill("10")
    tracker["amount"].fill("13")
    tracker["amount"].press("Enter")
    tracker["d20"].fill("19")
    tracker["d20"].press("Enter")
    tracker.shows(hp="−3", state="stable")
