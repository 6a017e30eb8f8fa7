import gc
import os
import subprocess
import sysconfig
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbval.kernel
import pytest
from filelock import FileLock

from widgets.editions.reading import read_edition
from widgets.project import Project

BROWSER = Path(__file__).with_name("browser")


def pytest_configure(config):
    """A kernel's ports are picked before it starts, and it hangs if another takes one meanwhile. Files cannot clash."""
    if os.name == "posix":
        sockets = TemporaryDirectory()
        config.add_cleanup(sockets.cleanup)
        nbval.kernel.KernelManager = partial(nbval.kernel.KernelManager, transport="ipc", ip=f"{sockets.name}/kernel")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test is slow by what it needs, so that nobody has to remember the marker."""
    for item in items:
        if item.path.is_relative_to(BROWSER) or "site" in getattr(item, "fixturenames", ()):
            item.add_marker("slow")


def pytest_collection_finish():
    """The collector would otherwise go through every test and module again and again, for a tenth of the run."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the whole standard book, built once for a run. RULEBOOK_SITE names one that is built already."""
    if built := os.environ.get("RULEBOOK_SITE"):
        return Path(built).resolve()
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    out, failure = shared / "site", shared / "site-failure.txt"
    with FileLock(shared / "site.lock"):
        if not out.exists() and not failure.exists():
            command = [Path(sysconfig.get_path("scripts"), "rulebook"), "build", "--out", out]
            done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
            if done.returncode:
                failure.write_text(done.stderr, encoding="utf-8")
    if failure.exists():
        pytest.fail(f"The site did not build: {failure.read_text(encoding='utf-8')}", pytrace=False)
    return out


@pytest.fixture
def play(tmp_path):
    """The project whose edition is this TOML text."""

    def project(text, *layers):
        file = tmp_path / "table.toml"
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return Project(read_edition(file, layers))

    return project
