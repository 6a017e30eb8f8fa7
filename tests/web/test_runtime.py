"""Fetching and trimming what the browser runs."""

import pytest

from widgets.web.publish import check_tools
from widgets.web.runtime import imports, npm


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
    paths, standard = imports.reached(ours, {"layer.py": b"import statistics"})
    assert set(paths) == set(ours) - {"widgets/cli.py"}
    assert standard == ["csv", "fractions", "fractions.Fraction", "statistics"]
