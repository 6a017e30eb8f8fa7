"""`rulebook lab` in Chromium, as a reader uses it."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rulespkg import Encounter
from tests.browser.reading import double_tap
from tests.browser.restyling import never_restyling
from widgets.book.source import sections

SLOW = 120_000  # ms; JupyterLab and its kernel take a while to start on a busy machine


@pytest.fixture(scope="module")
def lab(chromium, tmp_path_factory):
    with started_lab(tmp_path_factory.mktemp("jupyter")) as address:
        yield address


@contextmanager
def started_lab(home, *flags):
    """The address that `rulebook lab` prints."""
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR", "XDG_DATA_HOME")
    command = [sys.executable, "-c", "import widgets.cli as c; c.main()", "lab", "--no-browser", "--port=0", *flags]
    settings = dict.fromkeys(folders, str(home)) | {"RULEBOOK_SAVED": str(home / "saved.sqlite3")}
    with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield next(found[0] for line in server.stderr if (found := re.search(r"http://\S+token=\w+", line)))
        finally:
            server.terminate()


@contextmanager
def run_chapter(chromium, lab, path):
    """Its page once it has been run. Before that, it shows its stored answers."""
    with chromium.new_context(viewport={"width": 1440, "height": 900}) as context:
        page = context.new_page()
        page.set_default_timeout(SLOW)
        page.goto(re.sub(r"/tree/[^?]*", f"/workspaces/{Path(path).stem}/tree/{path}", lab))
        expect(page.locator(".rb-panel").first).to_contain_text("Run All Cells", timeout=SLOW)
        page.get_by_text("| Idle").wait_for()
        assert not re.search("model not found|Loading widget|Error displaying", page.inner_text(".jp-Notebook"))
        run_all(page)
        yield page


def run_all(page):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).and_(page.locator(".lm-Menu-itemLabel")).click()
    expect(page.locator(".rb-panel:not(.jupyter-widgets)")).to_have_count(0, timeout=SLOW)
    page.locator(".rb-field:visible, .rb-screen").first.wait_for()
    page.get_by_text("| Idle").wait_for()


@pytest.fixture(scope="module")
def chapter(chromium, lab):
    with run_chapter(chromium, lab, sections()["pathfinal-power-attack"][0]) as page:
        yield page


@pytest.fixture
def attack_chapter(chromium, lab):
    with run_chapter(chromium, lab, "table/01-attack.ipynb") as page:
        yield page


@pytest.fixture
def power_attack(chapter):
    title = chapter.locator(".rb-lead", has_text=re.compile("Calculator Power Attack$"))
    return chapter.locator(".rb-panel", has=title).first


def bab(panel):
    return panel.get_by_role("textbox", name=re.compile("BAB|Base attack", re.IGNORECASE))


def test_it_serves_the_first_page_on_loopback_behind_a_token(lab):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/lab/tree/index\.ipynb\?token=\w{32,}", lab)


def test_changing_bab_from_3_to_4_doubles_the_trade(power_attack):
    trade = power_attack.locator("[data-value=penalty], [data-value=damage]")
    bab(power_attack).fill("3")
    expect(trade).to_have_text(["−1", "+2"], timeout=SLOW)
    bab(power_attack).fill("4")
    expect(trade).to_have_text(["−2", "+4"], timeout=SLOW)


def test_an_answer_does_not_restyle_the_rest_of_the_notebook(chromium, chapter, power_attack):
    with never_restyling(chromium, chapter.locator(".jp-MarkdownOutput").last):
        bab(power_attack).fill("16")
        expect(power_attack.locator("[data-value=penalty]")).to_have_text("−5", timeout=SLOW)


def test_bad_input_gets_a_message_and_no_stale_answer(power_attack):
    bab(power_attack).fill("-3")
    expect(power_attack.get_by_role("alert")).to_contain_text("out of range", timeout=SLOW)
    expect(power_attack.locator(".rb-value")).to_have_count(0)
    bab(power_attack).fill("3")


def test_a_calculator_stands_beside_its_rule_with_the_code_out_of_sight(chapter, power_attack):
    text = chapter.locator(".jp-MarkdownCell", has=chapter.locator("h2, h3", has_text=re.compile("^Power Attack¶?$")))
    rule, panel = text.bounding_box(), power_attack.bounding_box()
    assert panel["x"] >= rule["x"] + rule["width"]
    assert rule["y"] <= panel["y"] < rule["y"] + rule["height"]
    expect(chapter.get_by_text("chapter.calculator(").filter(visible=True)).to_have_count(0)


def test_a_chosen_character_and_its_toggles_reach_the_chapters_other_calculators(chapter, power_attack):
    other = chapter.locator(".rb-panel", has_text="Read the book as your character").last
    power_attack.get_by_text("Read the book as your character").click()
    power_attack.get_by_label("Your character").select_option("Enlarged paladin")
    expect(power_attack.locator("[data-value=penalty]")).to_have_text("−3", timeout=SLOW)
    smite = power_attack.get_by_role("button", name="Smite evil")
    expect(smite).to_have_attribute("aria-pressed", "false", timeout=SLOW)
    smite.click()
    expect(smite).to_have_attribute("aria-pressed", "true", timeout=SLOW)
    expect(other).to_contain_text("For Enlarged paladin, with smite evil", timeout=SLOW)
    power_attack.get_by_label("Your character").select_option("Nobody")
    expect(chapter.locator(".rb-cast")).to_have_count(0, timeout=SLOW)


def test_the_chooser_offers_a_files_creature_by_name(chapter, power_attack):
    menu = power_attack.get_by_label("Your character")
    if not menu.is_visible():
        power_attack.get_by_text("Read the book as your character").click()
    with chapter.expect_file_chooser() as asked:
        power_attack.get_by_role("button", name="Choose a file").click()
    block = b"AC 20\nMelee axe +15 (1d8+3)\nBase Atk +12"
    asked.value.set_files({"name": "Brannoch.txt", "mimeType": "text/plain", "buffer": block})
    menu.select_option("Brannoch")
    expect(power_attack.locator("[data-value=penalty]")).to_have_text("−4", timeout=SLOW)
    menu.select_option("Nobody")
    expect(chapter.locator(".rb-cast")).to_have_count(0, timeout=SLOW)


def test_the_view_menu_brings_the_code_back(chapter):
    chapter.get_by_role("menuitem", name="View", exact=True).click()
    chapter.locator(".lm-Menu-itemLabel", has_text="Expand All Code").click()
    expect(chapter.locator(".cm-line", has_text="chapter.calculator(").first).to_be_visible(timeout=SLOW)


def test_an_answer_fades_and_says_why_when_its_kernel_is_gone(chapter, power_attack):
    answer = power_attack.locator(".rb-answer:has(.rb-head)")
    expect(answer).to_have_css("opacity", "1")
    chapter.get_by_role("menuitem", name="Kernel", exact=True).click()
    chapter.locator(".lm-Menu-itemLabel", has_text="Shut Down Kernel").click()
    chapter.get_by_text("No Kernel").first.wait_for()
    bab(power_attack).fill("12")
    expect(answer).to_have_css("opacity", "0.3")
    assert "Run All" in power_attack.evaluate("panel => getComputedStyle(panel, '::before').content")


def test_a_step_opens_its_rule_in_another_chapter(chapter):
    here = sections()["pathfinal-power-attack"][0].split("/")[1]
    step = chapter.locator(f".rb-panel .rb-steps a[href*='cell-id=core-']:not([href*='{here}']):visible").first
    _, heading = sections()[step.get_attribute("href").rpartition("=")[2]]
    step.click()
    rule = chapter.locator(
        ".jp-NotebookPanel:visible :is(h1, h2, h3, h4)", has_text=re.compile(f"^{re.escape(heading)}¶?$")
    )
    expect(rule).to_be_in_viewport(timeout=SLOW)


def test_a_screen_takes_typing_and_enter_and_a_double_tap_acts_once(chromium, lab):
    with run_chapter(chromium, lab, "pf1/08-injury.ipynb") as page:
        panel = page.locator(".rb-panel", has=page.locator("[data-press=nonlethal]")).first
        hp, amount = panel.locator("[data-value=hp]"), panel.locator("[name=amount]")
        before = int(hp.inner_text())
        amount.fill("x")
        expect(panel.locator(".rb-screen .rb-field-error")).to_be_visible(timeout=SLOW)
        amount.fill("2")
        amount.press("Enter")
        expect(hp).to_have_text(str(before - 2), timeout=SLOW)
        expect(amount).to_be_focused()
        double_tap(panel.get_by_role("button", name="Damage", exact=True))
        expect(hp).to_have_text(str(before - 4))


def test_a_file_fills_a_box_whose_doubt_is_settled_and_whose_card_is_corrected(attack_chapter):
    panel = attack_chapter.locator(".rb-panel").first
    box = panel.get_by_label("The target", exact=True)
    with attack_chapter.expect_file_chooser() as asked:
        panel.get_by_role("button", name="Or open a file").nth(1).click()
    ogre = "Ogre CR 3\nAC 17; hp 30; Immune fier"
    asked.value.set_files({"name": "ogre.txt", "mimeType": "text/plain", "buffer": ogre.encode()})
    panel.get_by_role("button", name="Read as “Immune fire”").click()
    expect(box).to_have_value(ogre.replace("fier", "fire"), timeout=SLOW)
    panel.get_by_text("Correct it").nth(1).click()
    ac = panel.get_by_label("AC", exact=True)
    ac.fill("")
    ac.press_sequentially("21", delay=100)
    expect(box).to_have_value(re.compile("\nCorrections: AC 21$"), timeout=SLOW)
    expect(ac).to_be_focused()
    expect(ac).to_have_value("21")


def test_an_imported_encounter_is_there_for_the_next_kernel(chromium, lab):
    fight = Encounter(name="Ambush").add("AC 17; hp 30", name="Ogre").damage("Ogre", 4)
    padded = (fight.save() + " " * 11_000_000).encode()  # past the largest message that Jupyter usually takes
    with run_chapter(chromium, lab, "table/00-encounter.ipynb") as page:
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Import a fight").click()
        chooser.value.set_files({"name": "ambush.jsonl", "mimeType": "text/plain", "buffer": padded})
        expect(page.locator(".rb-roster").first).to_contain_text("26 / 30")
        page.locator("[data-press=undo]").first.click()
        expect(page.locator(".rb-roster").first).to_contain_text("30 / 30")
        page.get_by_role("menuitem", name="Kernel", exact=True).click()
        page.get_by_text("Restart Kernel and Run All Cells…").and_(page.locator(".lm-Menu-itemLabel")).click()
        page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(page.locator(".rb-roster")).to_have_count(0)
        page.locator("[data-press=redo]").first.click()
        expect(page.locator(".rb-roster").first).to_contain_text("26 / 30")


def test_examples_and_rulings_follow_a_choice_made_here_or_in_another_notebook(chromium, lab):
    """It comes last, since the table's choice outlasts it."""
    with run_chapter(chromium, lab, "pf1/11-maneuvers.ipynb") as page:
        trip, box = page.locator(".rb-example", has_text="its four legs"), page.locator(".rb-ruling strong")
        expect(trip).to_contain_text("40%")
        with run_chapter(chromium, lab, "reference/30-switches.ipynb") as switches:
            switches.get_by_label("succeed on a tie").select_option(label="The check must beat the CMD")
            expect(switches.locator("tr", has_text="succeed on a tie").locator("td").first).to_contain_text("must beat")
        expect(box).to_have_text("The check must beat the CMD.", timeout=SLOW)
        expect(trip).to_contain_text("35%")

        panel = page.locator(".rb-panel", has_text="Bull rush").first
        panel.get_by_label("Rules", exact=True).select_option(label="pathFinal Fantasy")
        panel.get_by_role("button", name="Use these rules everywhere").click()
        expect(page.locator(".rb-changes").first).to_contain_text("At your table: Dexterity", timeout=SLOW)
        expect(page.locator(".rb-table", has_text="Largest target")).to_contain_text("Hamstring")
