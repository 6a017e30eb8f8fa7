"""The table's rules are picked once, and travel."""

import tomllib
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.reading import Calculator, everything_saved, open_calculator, pick_table_rules, turn_to
from widgets.editions.reading import read_edition


def other_answer(ruling):
    return ruling.locator("option:not(:checked)").first.get_attribute("value")


def test_calculators_follow_the_header_on_every_page_and_a_chapters_layer_stays_on(page, booklet):
    sums = open_calculator(page, booklet + "one.html")
    sums["rules"].select_option("pathfinal")
    sums.shows(rules="pathfinal")
    turn_to(page, "learn/first.html").shows(rules="core")
    pick_table_rules(page, "Three-action hybrid")
    sums.shows(rules="three-action")
    turn_to(page, "layer/two.html").shows(rules="pathfinal,three-action")
    turn_to(page, "one.html").shows(rules="three-action")
    page.reload()
    sums.shows(rules="three-action")


def test_a_switch_in_one_calculator_becomes_the_tables_only_when_asked(page, booklet):
    sums = open_calculator(page, booklet + "one.html")
    sums.unfold("Rulings")
    other = other_answer(sums["damage-order"])
    sums["damage-order"].select_option(other)
    sums.live()
    assert everything_saved(page) == {}
    sums.click("Use these rules everywhere", "Undo")
    assert list(everything_saved(page).values()) == ["{}"]
    sums.live()["damage-order"].select_option(other)
    sums.click("Use these rules everywhere")
    expect(turn_to(page, "layer/two.html").live()["damage-order"]).to_have_value(other)


def test_the_gms_choices_reach_players_by_a_link_and_leave_as_an_edition_file(page, visitor, booklet):
    table = open_calculator(page, booklet + "rules.html", "table-rules")
    table["rules"].select_option("pathfinal")
    other = other_answer(table["damage-order"])
    table["damage-order"].select_option(other)
    table.shows(changed="1 ruling")

    with page.expect_download() as download:
        table.click("Export as an edition file")
    file = Path(download.value.path())
    assert tomllib.loads(file.read_text("utf-8"))["rulings"] == {"damage-order": other}
    assert read_edition(file).layers == ("pathfinal",)

    link = table.link("Copy a link for your players")
    assert "/learn/first.html#" in link
    with visitor() as player:
        lesson = open_calculator(player, link)
        lesson.shows(rules="pathfinal")
        expect(lesson["damage-order"]).to_have_value(other)
        assert everything_saved(player) == everything_saved(page)


def test_a_tables_link_only_lends_its_rules_to_a_reader_who_has_their_own(page, booklet):
    table = open_calculator(page, booklet + "rules.html", "table-rules")
    table["rules"].select_option("pathfinal")
    fragment = table.live().link("Copy a link for your players").partition("#")[2]
    pick_table_rules(page, "Three-action hybrid")
    table.shows(rules="Three-action hybrid")
    mine = everything_saved(page)

    sums = turn_to(page, "one.html")
    page.goto(f"{booklet}one.html#{fragment}")
    sums.shows(rules="pathfinal")
    assert everything_saved(page) == mine
    page.get_by_role("button", name="Back to mine").click()
    sums.shows(rules="three-action")

    page.goto(f"{booklet}one.html#{fragment}")
    page.get_by_role("button", name="Keep these").click()
    assert everything_saved(page) != mine


def test_a_half_typed_ruling_is_not_saved(page, booklet):
    table = open_calculator(page, booklet + "rules.html", "table-rules")
    table["rules"].select_option("three-action")
    number = table.live().form.locator("[data-control=number]:visible input").first
    before = everything_saved(page)
    number.fill("-")
    expect(number).to_have_attribute("aria-invalid", "true")
    assert everything_saved(page) == before
    table.click("Back to the book’s rules")
    Calculator(page, "table-rules").shows(changed="no rulings")
