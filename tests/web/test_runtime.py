"""Fetching and trimming what the browser runs."""

import sys
from itertools import count
from unittest.mock import patch

import pytest

from widgets.web import preparing
from widgets.web.publish import check_tools
from widgets.web.runtime import npm
from widgets.web.runtime.dividing import divide


def test_without_node_there_is_one_line_that_says_where_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(OSError, match=r"^Building the site needs Node\.js.*nodejs\.org\.$"):
        check_tools()


def test_a_download_with_another_hash_is_refused_and_not_kept(monkeypatch, tmp_path):
    monkeypatch.setenv("RULEBOOK_CACHE", str(tmp_path))
    monkeypatch.setattr(npm, "run", lambda *_, doing, cwd: (cwd / "pyodide.tgz").write_bytes(b"something else"))
    with pytest.raises(OSError, match="integrity hash differs"):
        npm.folder_of(npm.PYODIDE)
    assert not [path for path in npm.cache().iterdir() if path.is_dir()]


def test_the_browser_gets_what_calculators_and_layers_can_import_and_nothing_else():
    ours = {
        "widgets/__init__.py": b"",
        "widgets/calculators/sums.py": b"def late():\n    from widgets.views import chart",
        "widgets/views/__init__.py": b"",
        "widgets/views/chart.py": b"import csv\nfrom . import axes",
        "widgets/views/axes.py": b"from fractions import Fraction",
        "widgets/cli.py": b"import argparse",
    }
    division = divide(ours, {"layer.py": b"import statistics"}, {"sums": "widgets.calculators.sums"})
    assert {path for paths in division.paths.values() for path in paths} == set(ours) - {"widgets/cli.py"}
    assert division.standard == ["csv", "fractions", "fractions.Fraction", "statistics"]


def test_a_calculator_is_given_only_the_folders_that_it_imports_as_it_loads():
    long = b"#" * 30_000
    ours = {
        "widgets/web/starting.py": b"import rulespkg.dice",
        "rulespkg/dice.py": long,
        "rulespkg/board/squares.py": long,
        "rulespkg/files/sheets.py": b"import csv",
        "widgets/calculators/walk.py": b"from rulespkg.board import squares",
        "widgets/calculators/roll.py": b"def opened():\n    import rulespkg.files.sheets, rulespkg.board.squares",
    }
    division = divide(ours, {}, {id: f"widgets.calculators.{id}" for id in ("walk", "roll")})
    assert division.needs == {"walk": ["rulespkg-board"], "roll": []}
    assert "rulespkg/dice.py" in division.paths["code"]
    assert division.paths["later"] == ["rulespkg/files/sheets.py"]
    assert (division.first_standard, division.standard) == ([], ["csv"])


def test_a_calculators_steps_put_each_module_after_those_that_it_imports_as_it_loads():
    ours = {
        "rulespkg/__init__.py": b"from rulespkg.dice import Dice",
        "rulespkg/dice.py": b"import random",
        "rulespkg/board.py": b"import rulespkg.dice",
        "rulespkg/sheets.py": b"",
        "widgets/calculators/walk.py": b"from rulespkg import board\ndef opened():\n    import rulespkg.sheets",
    }
    steps = divide(ours, {}, {"walk": "widgets.calculators.walk"}).steps
    assert steps == {"walk": ["rulespkg.dice", "rulespkg", "rulespkg.board", "widgets.calculators.walk"]}


def test_preparing_stops_when_its_turn_is_over_and_goes_on_at_the_next(monkeypatch, tmp_path):
    names = ["step_one", "step_two", "step_three"]
    for name in names:
        (tmp_path / f"{name}.py").touch()
    (tmp_path / "import_steps.py").write_text(f"STEPS = {{'walk': {names}}}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(preparing, "monotonic", count(0, 0.6 * preparing.A_TURN).__next__)
    with patch.dict(sys.modules):
        assert preparing.import_more_of("walk")
        assert [name in sys.modules for name in names] == [True, True, False]
        assert not preparing.import_more_of("walk")
        assert "step_three" in sys.modules
        assert not preparing.import_more_of("a layer's own")
