"""A page downloads its own calculators first. The libraries for markup and files wait until one is needed."""

import base64
import inspect
import io
import zipfile

import pytest
from playwright.sync_api import Error, expect

from rulespkg import ruleset
from tests.browser.booklet import write_site
from tests.browser.reading import Calculator, open_calculator
from tests.published import PUBLISHED
from widgets.editions.reading import read_edition
from widgets.project import Project

MARKED_UP = {
    21: "<p><b>AC</b> 21<br>hp&nbsp;30</p>",
    22: "[b]AC[/b] 22; [b]hp[/b] 30",
    23: "__AC__ 23; [hp](https://example.org) 30",
    24: "```statblock\nname: Mole\nAC: '24'\nHP: 30\n```",
}
# Nothing on a page says which library a file needed, so the worker's own Python is asked.
TEXTS_IN = """(data) => pyodide.runPython(`
from base64 import b64decode
from rulespkg.pf1.reading.files import texts_in
"|".join(texts_in(b64decode("${data}")))
`)"""
NOTE_REQUESTS = """window.asked = [];
Worker = class extends Worker {
    postMessage(message, ...ports) {
        if (message.method) asked.push({ method: message.method, ...JSON.parse(message.args) });
        super.postMessage(message, ...ports);
    }
}"""


def small_site(project, folder):
    return write_site(project, folder, {"index.html": [("block", project.calculator("stat-block"), ())]})


def far_apart(folder, *ids):
    """One page, with several screens between its calculators."""
    write_site(PUBLISHED, folder, {"index.html": [(id, PUBLISHED.calculator(id), ()) for id in ids]})
    with (folder / "_static/book.css").open("a") as styles:
        styles.write("section { min-height: 300vh; }")
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return small_site(PUBLISHED, tmp_path_factory.mktemp("on-demand") / "site")


@pytest.fixture
def address(host, folder):
    return host.serve(folder)


def downloads(host):
    return sum(file.name == "later.bin" for file in host.sent)


def shows_ac(block, ac):
    expect(block.form.locator("[data-part=head]")).to_contain_text(f"AC {ac}")
    block.live()


def test_plain_text_downloads_nothing_and_every_markup_shares_one_download(page, host, address):
    block = open_calculator(page, address, "stat-block")
    block["text"].fill("AC 20; hp 30\n--------\nMelee axe +9 (1d12+6*3)\nSkills Hide +6*")
    shows_ac(block, 20)
    assert downloads(host) == 0
    for ac, text in MARKED_UP.items():
        block["text"].fill(text)
        shows_ac(block, ac)
    assert downloads(host) == 1


def test_no_calculators_example_needs_the_download(page, gallery):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(gallery)
    for id in PUBLISHED.calculators:
        page.get_by_role("link", name=f"{id}.html", exact=True).click()
        Calculator(page, id).live()
    assert not [url for url in asked if url.endswith("later.bin")]


def test_a_calculator_does_not_wait_for_anothers_code_and_says_if_its_own_is_missing(page, host, tmp_path):
    pages = {f"{id}.html": [(id, PUBLISHED.calculator(id), ())] for id in ("cmb", "pathways-defend")}
    address = host.serve(write_site(PUBLISHED, tmp_path / "site", {"index.html": [], **pages}))
    release = host.hold("encounter.bin")
    host.faults["pathways.bin"] = "missing"
    open_calculator(page, address + "cmb.html", "cmb")
    release.set()
    page.get_by_role("link", name="pathways-defend.html").click()
    defend = Calculator(page, "pathways-defend")
    expect(defend.form).to_contain_text("could not be downloaded")
    host.faults.clear()
    defend.form.get_by_role("button", name="Try again").click()
    defend.live()


def test_a_calculator_further_down_is_imported_in_turns_and_answered_once_it_nears_the_screen(page, host, tmp_path):
    address = host.serve(far_apart(tmp_path / "site", "pathways-defend", "attack"))
    page.add_init_script(NOTE_REQUESTS)
    attack = open_calculator(page, address, "attack")
    methods = [each["method"] for each in page.evaluate("asked") if each.get("id") == "attack"]
    assert len(methods) > 1
    assert set(methods) == {"prepare"}
    attack.form.scroll_into_view_if_needed()
    page.wait_for_function("asked.some(({ id, method }) => id === 'attack' && method === 'answer')")


def test_a_calculator_further_down_says_if_its_code_is_missing(page, host, tmp_path):
    address = host.serve(far_apart(tmp_path / "site", "cmb", "pathways-defend"))
    host.faults["pathways.bin"] = "missing"
    open_calculator(page, address, "cmb")
    defend = Calculator(page, "pathways-defend").form
    expect(defend).to_contain_text("could not be downloaded")
    expect(defend).not_to_have_attribute("data-live", "")


def test_a_traceback_names_the_line(page, address):
    open_calculator(page, address, "stat-block")
    lines, first = inspect.getsourcelines(ruleset)
    line = first + next(at for at, text in enumerate(lines) if "read_rules(" in text)
    with pytest.raises(Error, match=f'"rulespkg/games.py", line {line}, in ruleset'):
        page.workers[0].evaluate("""pyodide.runPython("import rulespkg; rulespkg.ruleset('chess')")""")


def test_files_are_decoded_and_unpacked_in_the_browser(page, address):
    block = open_calculator(page, address, "stat-block")
    block["text"].fill(MARKED_UP[21])
    shows_ac(block, 21)
    text, packed = "Zoë; DR 5/—; ×3", io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252"):
            archive.writestr(f"Zoë {encoding}.txt", text.encode(encoding))
        archive.writestr("sheet.csv", f'"{text}"')
    assert page.workers[0].evaluate(TEXTS_IN, base64.b64encode(packed.getvalue()).decode()).split("|") == [text] * 5


def test_a_shared_link_with_markup_opens(page, visitor, address):
    block = open_calculator(page, address, "stat-block")
    block["text"].fill(MARKED_UP[22])
    link = block.live().link()
    with visitor() as other:
        shows_ac(open_calculator(other, link, "stat-block"), 22)


@pytest.mark.parametrize("fault", ["missing", "cut"])
def test_a_failed_download_is_said_and_loses_no_text(page, host, address, fault):
    host.faults["later.bin"] = fault
    block = open_calculator(page, address, "stat-block")
    block["text"].fill(MARKED_UP[23])
    expect(block.form).to_contain_text("could not be downloaded")
    page.reload()
    expect(block.form).to_contain_text("could not be downloaded")
    expect(block["text"]).to_have_value(MARKED_UP[23])
    block["text"].fill("AC 12")
    shows_ac(block, 12)
    host.faults.clear()
    block["text"].fill(MARKED_UP[23])
    shows_ac(block, 23)


def test_a_slow_download_is_no_runaway_and_typing_does_not_restart_it(page, host, address):
    page.clock.install()
    release = host.hold("later.bin")
    block = open_calculator(page, address, "stat-block")
    with page.context.expect_event("request", lambda request: request.url.endswith("later.bin")):
        block["text"].fill(MARKED_UP[21])
    block["text"].fill(MARKED_UP[22])
    page.clock.fast_forward(30_000)
    release.set()
    shows_ac(block, 22)
    assert downloads(host) == 1


def test_markup_is_read_offline_by_a_reader_who_never_pasted_any(visitor, host, address):
    with visitor(service_workers="allow") as page:
        page.goto(address)
        page.locator("html[data-offline]").wait_for()
        host.faults[""] = "down"
        block = open_calculator(page, address, "stat-block")
        block["text"].fill(MARKED_UP[24])
        shows_ac(block, 24)


def test_a_layer_that_reads_markup_as_it_loads_still_starts(page, host, tmp_path):
    layer = tmp_path / "mole.py"
    layer.write_text(
        "from rulespkg.kernel.layers import Layer\n"
        "from rulespkg.pf1.reading.markup import without_markup\n"
        "MOLE = without_markup('**AC** 15')\n"
        "LAYER = Layer('mole', 'Mole')\n"
    )
    address = host.serve(small_site(Project(read_edition(None, [layer])), tmp_path / "site"))
    block = open_calculator(page, address, "stat-block")
    assert downloads(host) == 1
    block["text"].fill("AC 12")
    shows_ac(block, 12)
