import sys

import pytest

from widgets import calculate
from widgets.chapter import Chapter
from widgets.pages.cells import shown_by
from widgets.project import Project, default_project
from widgets.web import bundle

BRUTAL = '[[house-rule]]\nname = "Brutal"\ntext = "More."\nset = { "power-attack.damage-per-step" = 3 }\n'
PARTY = '[[character]]\nname = "Korga"\nstat-block = "AC 15; hp 20; Melee greataxe +30 (1d12+4)"\n'


def damage(project=None):
    return calculate("power-attack", {"bab": 1}, project=project)["values"]["damage"]


def test_two_projects_answer_side_by_side(play):
    ours = play(BRUTAL)
    assert [damage(ours), damage(), damage(ours)] == [3, 2, 3]


def test_inputs_follow_the_edition_that_runs_them(play):
    ours = play(PARTY + '[rulings]\nnatural-six = "on"')
    assert ours.run("table-rules").typed["natural-six"] == "on"
    assert Project().run("table-rules").typed["natural-six"] == "off"
    for id, field in (
        ("attack", "attack"),
        ("compare", "attack"),
        ("stat-block", "text"),
        ("first-fight", "character"),
    ):
        inputs = {**ours.calculator(id).example, field: "Korga"}
        assert ours.run(id, inputs).answer
        assert not Project().run(id, inputs).answer


@pytest.mark.parametrize(
    "source",
    [
        "from widgets.chapter import Chapter\nChapter().example('A blow', 'power-attack', bab=1)",
        "import widgets.chapter\nwidgets.chapter.Chapter().example('A blow', 'power-attack', bab=1)",
        "from widgets import calculate, chapter\nchapter.Chapter().say(str(calculate('power-attack', {'bab': 1})))",
    ],
)
def test_a_cell_that_runs_without_a_kernel_follows_the_project(play, source):
    notebook = {"cells": [{"cell_type": "code", "id": "cell", "source": source}]}
    ((_, shown),) = shown_by(play(BRUTAL), notebook, "page.ipynb")
    assert "+3 damage" in shown.text


def test_a_kernel_follows_the_edition_in_its_environment(tmp_path, monkeypatch, request):
    (tmp_path / "table.toml").write_text(BRUTAL)
    monkeypatch.setenv("RULEBOOK_EDITION", str(tmp_path / "table.toml"))
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    default_project.cache_clear()
    request.addfinalizer(default_project.cache_clear)
    assert damage() == 3
    assert "+3 damage" in Chapter().example("A blow", "power-attack", bab=1).text


def test_the_worker_restores_the_project_from_its_bundle(play, tmp_path, monkeypatch, request):
    ours = Project(play(BRUTAL).edition, calculators={"power-attack": "widgets.calculators.pf1.power_attack"})
    for name, source in bundle.sources(ours).items():
        (tmp_path / name).write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    request.addfinalizer(lambda: sys.modules.pop("this_edition"))
    assert list(bundle.restored().calculators) == ["power-attack"]
    assert damage(bundle.restored()) == 3
