"""A calculator's state as a link."""

from playwright.sync_api import expect

from tests.browser.reading import Calculator, everything_saved, open_calculator, pick_table_rules, turn_to


def test_a_link_carries_inputs_rules_and_rulings_and_outlives_a_renamed_chapter(
    page, visitor, host, booklet, other_edition
):
    sums = open_calculator(page, booklet + "one.html")
    sums["rules"].select_option("pathfinal")
    sums["size"].select_option("huge")
    sums["bonus"].fill("-2")
    sums.form.get_by_label("Ten").check()
    sums["block"].fill("\nÖgre & <b>co</b>\n*100%* #1")
    sums.unfold("Rulings")
    sums["damage-order"].select_option(index=1)
    ruling = sums["damage-order"].input_value()
    sums.click("Add")
    link = sums.live().link()

    host.serve(other_edition)
    with visitor() as friend:
        friend.goto(booklet)
        pick_table_rules(friend, "Three-action hybrid")
        theirs = everything_saved(friend)
        opened = open_calculator(friend, link + ").")
        opened.shows(total="4", log="-2", rules="pathfinal")
        expect(friend).to_have_title("renumbered.html")
        expect(opened["block"]).to_have_value("\nÖgre & <b>co</b>\n*100%* #1")
        expect(opened["damage-order"]).to_have_value(ruling)
        assert everything_saved(friend) == theirs

        opened["bonus"].fill("1")
        opened.shows(total="13")
        friend.reload()
        opened.shows(total="13")


def test_a_link_whose_section_is_gone_opens_the_calculator_elsewhere(page, host, booklet, republished):
    sums = open_calculator(page, booklet + "one.html")
    sums["bonus"].fill("11")
    link = sums.link()
    host.serve(republished)
    open_calculator(page, link).shows(total="11")


def test_a_link_replaces_saved_progress_only_when_the_reader_says_so(page, booklet):
    sums = open_calculator(page, booklet + "one.html")
    sums.click("Add")
    link = sums.live().link()
    sums.click("Add", "Add")
    sums.shows(log="3 3 3")
    mine = everything_saved(page)

    turn_to(page, "index.html")
    page.goto(link)
    sums.shows(log="3")
    sums.click("Add")
    sums.shows(log="3 3")
    assert everything_saved(page) == mine
    sums.click("Back to mine")
    sums.shows(log="3 3 3")

    turn_to(page, "index.html")
    page.goto(link)
    sums.click("Keep this one")
    assert list(everything_saved(page).values()) == ['{"log":"3"}']


def test_a_damaged_link_gets_a_message_and_changes_nothing(page, booklet):
    sums = open_calculator(page, booklet + "one.html")
    sums["bonus"].fill("12")
    sums.click("Add")
    fragment = sums.live().link().partition("#")[2]
    sums["bonus"].fill("5")
    mine = everything_saved(page)
    for damaged, message in [
        (fragment[:-30], "damaged"),
        (fragment.replace("bonus=12", "bonus=1"), "damaged"),
        ("v=1&calculator=%E0%A4%A", "damaged"),
        (fragment.replace("v=1", "v=2"), "newer version"),
    ]:
        page.goto(f"{booklet}one.html#{damaged}")
        expect(page.locator("#rb-notices")).to_contain_text(message)
        page.get_by_role("button", name="OK").click()
        Calculator(page).shows(total="5", log="12")
    assert everything_saved(page) == mine
