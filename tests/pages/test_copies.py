import shutil

import pytest

from tests.published import PUBLISHED
from widgets.book import source
from widgets.editions.reading import read_edition
from widgets.pages import copies
from widgets.project import Project


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "user_data_path", lambda *_, **__: tmp_path / "data")


def test_a_checkout_opens_its_own_book():
    assert copies.folder_to_open(PUBLISHED) == source.BOOK


def test_an_installed_package_opens_a_copy_that_keeps_the_readers_edits(monkeypatch):
    monkeypatch.setattr(source, "IN_CHECKOUT", False)
    copy = copies.folder_to_open(PUBLISHED)
    assert copy != source.BOOK
    assert source.chapters(copy) == source.chapters()
    (copy / copies.first_page(copy)).write_text("my notes")
    assert (copies.folder_to_open(PUBLISHED) / copies.first_page(copy)).read_text() == "my notes"


def test_an_interrupted_copy_is_not_taken_for_the_book(tmp_path, monkeypatch):
    def interrupted(_, draft, **__):
        draft.mkdir()
        raise KeyboardInterrupt

    monkeypatch.setattr(source, "IN_CHECKOUT", False)
    monkeypatch.setattr(shutil, "copytree", interrupted)
    with pytest.raises(KeyboardInterrupt):
        copies.folder_to_open(PUBLISHED)
    assert list((tmp_path / "data").iterdir()) == []


def test_an_editions_copy_has_its_chapters_and_its_numbers(tmp_path):
    page = source.sections()["pathfinal-power-attack"][0]
    file = tmp_path / "table.toml"
    file.write_text(f"""
        rules = ["pathfinal"]
        chapters = ["{page.removesuffix(".ipynb")}"]
        [[house-rule]]
        name = "Brutal Power Attack"
        text = "Each step of Power Attack adds 3 damage."
        set = {{ "power-attack.damage-per-step" = 3 }}
    """)
    copy = copies.folder_to_open(Project(read_edition(file)))
    assert not (copy / "pathways").exists()
    told = (copy / page).read_text(encoding="utf-8")
    assert 'power-attack.damage-per-step\\">3<' in told
    assert "00-our-table.ipynb#cell-id=" in told
    assert "Brutal" not in (source.BOOK / page).read_text(encoding="utf-8")
