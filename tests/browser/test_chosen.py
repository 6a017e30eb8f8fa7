"""Reading the book as your character."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.reading import Calculator, choose, everything_saved, open_calculator, pick_table_rules, turn_to
from tests.browser.test_looks import AXE, findings
from widgets.web.runtime import npm

KORGA = "AC 15\nMelee greataxe +8 (1d12+4/×3)\nSpecial Attacks rage\nStr 17\nBase Atk +5"  # CMB +8


def says(form, line):
    expect(form.form.locator(".rb-cast")).to_have_text(line)
    form.live()


def on_the_shelf(page, *buttons):
    page.locator("#rb-chosen").click()
    for words in buttons:
        page.get_by_role("dialog").get_by_role("button", name=words, exact=True).click()
    return page.get_by_role("dialog")


@pytest.fixture
def cmb(page, gallery):
    """The CMB calculator, for Korga. It had been given a BAB of 9 and a Strength modifier of +4."""
    cmb = open_calculator(page, gallery + "cmb.html", "cmb")
    cmb["finesse"].uncheck()
    cmb["bab"].fill("9")
    cmb["str"].fill("4")
    cmb.shows(cmb="+13")
    choose(page, "Korga", text=KORGA)
    cmb.shows(cmb="+8")
    return cmb


def test_every_page_answers_for_the_choice_and_one_tap_brings_back_what_was_typed(page, cmb):
    choose(page, "Thicket boar", "foe")
    expect(page.locator("#rb-chosen")).to_have_accessible_name("Character: Korga vs Thicket boar")
    cmb.click("Rage")
    says(cmb, "For Korga, with rage, against Thicket boar")
    expect(cmb["bab"]).to_be_hidden()
    cmb.click("Example")
    cmb.shows(cmb="+13")
    page.reload()
    says(cmb, "For the book’s example")
    cmb.click("Korga")
    cmb.shows(cmb="+10")
    says(turn_to(page, "attack.html", "attack"), "For Korga, with rage, against Thicket boar")
    expect(turn_to(page, "persistent-damage.html", "persistent-damage").live().form).not_to_contain_text("Thicket")
    choose(page, "Nobody")
    turn_to(page, "cmb.html", "cmb").shows(cmb="+13")


def test_what_was_ticked_for_one_character_stays_behind_and_the_choice_can_be_undone(page, cmb):
    attack = turn_to(page, "attack.html", "attack").live()
    attack["flanking"].check()
    expect(attack.live().form).to_contain_text("greataxe +10")
    choose(page, "Mace cleric")
    expect(attack.form).to_contain_text("heavy mace +6")
    expect(attack["flanking"]).not_to_be_checked()
    page.locator("#rb-notices").get_by_role("button", name="Undo").click()
    says(attack, "For Korga, with flanking")


def test_the_choice_follows_its_shelf_entry_in_every_tab(page, cmb, gallery):
    other = open_calculator(page.context.new_page(), gallery + "cmb.html", "cmb")
    cmb.click("Rage")
    other.shows(cmb="+10")
    dialog = on_the_shelf(page, "Edit Korga")
    expect(dialog.get_by_label("Stat block")).to_have_value(f"{KORGA}\nEffects: rage")
    dialog.get_by_label("Stat block").fill(KORGA.replace("Atk +5", "Atk +6"))
    for words in ("Save", "Rename Korga"):
        dialog.get_by_role("button", name=words, exact=True).click()
    dialog.get_by_label("New name").fill("<b>Red</b>")
    page.keyboard.press("Enter")
    says(other, "For <b>Red</b>")
    other.shows(cmb="+9")
    dialog.get_by_role("button", name="Delete").click()
    expect(other.page.locator("#rb-chosen")).to_have_text("Character")
    cmb.shows(cmb="+13")
    dialog.get_by_role("button", name="Undo").click()
    other.shows(cmb="+9")


def test_a_link_shows_what_its_sender_saw_and_leaves_the_receivers_choice(page, cmb, gallery, visitor):
    cmb.click("Rage")
    cmb["effects"].fill("bless")
    cmb.shows(cmb="+11")
    with_korga = cmb.link()
    cmb.click("Example")
    with_nobody = cmb.live().link()
    with visitor() as friend:
        friend.goto(gallery)
        choose(friend, "Mace cleric")
        theirs = everything_saved(friend)
        opened = open_calculator(friend, with_korga, "cmb")
        says(opened, "For Korga, with rage and bless")
        opened.click("Rage")
        opened.shows(cmb="+9")
        opened.click("Mace cleric")
        opened.shows(cmb="+4")
        friend.goto(with_nobody)
        opened.shows(cmb="+13")
        assert everything_saved(friend) == theirs


def test_use_a_character_sets_one_calculator_alone(page, cmb):
    cmb.click("Use a character…")
    page.get_by_role("dialog").get_by_role("button", name="Mace cleric").click()
    cmb.shows(cmb="+4")
    says(turn_to(page, "cmd.html", "cmd"), "For Korga")
    says(turn_to(page, "cmb.html", "cmb"), "For Mace cleric")
    choose(page, "Shield fighter")
    says(cmb, "For Shield fighter")


def test_a_foe_that_these_rules_cannot_read_is_left_out_until_its_effect_is_switched_off(page, gallery):
    attack = open_calculator(page, gallery + "attack.html", "attack")
    choose(page, "Ghoul", "foe", "AC 17; hp 30\nEffects: scanned")
    pick_table_rules(page, "Pathfinder")
    expect(attack.form).to_contain_text("Ghoul is left out here")
    expect(attack.form).to_contain_text("You need 10 and 15")
    attack.click("Scanned")
    expect(attack.form).to_contain_text("You need 3 and 8")


def test_the_examples_answer_is_not_offered_as_the_characters_before_python_starts(page, host, booklet):
    page.goto(booklet + "cmb.html")
    choose(page, "Korga", text=KORGA)
    arrival = host.hold("code.bin")
    page.reload()
    cmb = Calculator(page, "cmb")
    expect(cmb.form).to_have_attribute("data-stale", "answer")
    expect(cmb.form).not_to_contain_text("Korga")
    arrival.set()
    cmb.shows(cmb="+8")


def test_a_stored_choice_has_the_documented_form(page, cmb):
    saved = {key.split("/ ")[1]: json.loads(text) for key, text in everything_saved(page).items()}
    assert saved["creature character Korga"] == KORGA
    assert saved["chosen character"] | {"stamp": ""} == {"name": "Korga", "kind": "character", "stamp": ""}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_small_phone_and_is_accessible(visitor, address, scheme):
    axe = (npm.folder_of(AXE) / "axe.min.js").read_text("utf-8")
    with visitor(color_scheme=scheme, viewport={"width": 320, "height": 640}) as page:
        attack = open_calculator(page, address + "table/01-attack.html", "attack")
        choose(page, "Longbow ranger")
        choose(page, "W" * 80, "foe", "AC 17; hp 30")
        attack.live().click("Rapid Shot")
        attack.live()
        assert findings(page, axe) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        for control in ("#rb-chosen", "#rb-table-rules", ".rb-theme-button"):
            expect(page.locator(control)).to_be_in_viewport(ratio=1)
        expect(on_the_shelf(page)).to_contain_text("Mace cleric")
        assert findings(page, axe) == []
