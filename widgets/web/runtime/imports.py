"""Which of our modules the browser needs, and what those import from the standard library."""

import ast
import posixpath
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.util import find_spec, resolve_name
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

OURS = ("rulespkg", "widgets")
LIBRARIES = ("htpy", "markupsafe", "parsy")
# These wait in an archive of their own until one of them is imported, with the standard modules that only they need.
LATER_LIBRARIES = ("bbcode", "bs4", "markdown_it", "mdurl", "typing_extensions", "yaml")
LATER_CODECS = tuple(
    f"encodings.{name}" for name in ("cp437", "cp1252", "utf_16_be", "utf_16_le", "utf_32_be", "utf_32_le")
)
# Calculators and layers are imported by name, and figures by the chapters, so every one of them counts.
_ENTRIES = ("rulespkg/", "widgets/calculators/", "widgets/figures/", "widgets/web/starting.py")
# Its edition comes ready checked, in the bundle, and it has no pandas and no kernel.
_NOT_IN_A_BROWSER = ("widgets/editions/reading.py", "widgets/sweeping.py", "widgets/values.py", "widgets/notebook/")
_READING_A_FILE = ("open", "read_text", "read_bytes", "read_all")
_IMPORTS = (ast.Import, ast.ImportFrom)


def sources(packages: Iterable[str]) -> dict[str, bytes]:
    """Every module of the packages, by its path: "rulespkg/games.py"."""
    found: dict[str, bytes] = {}
    for package in packages:
        spec = find_spec(package)
        assert spec is not None
        folder = Path(str(spec.origin)).parent
        if spec.submodule_search_locations:
            found |= {
                path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*.py"))
            }
        else:
            found[f"{package}.py"] = Path(str(spec.origin)).read_bytes()
    return found


class _Imports(NamedTuple):
    """The names that a module imports."""

    at_once: list[str]
    usually: list[str]
    ever: list[str]


class ImportGraph:
    """What each of our modules imports, by path."""

    def __init__(self, modules: Mapping[str, bytes]) -> None:
        self._modules = {path: source for path, source in modules.items() if not path.startswith(_NOT_IN_A_BROWSER)}
        self._read = cache(self._imports_of)

    def everything(self, extra: Iterable[str]) -> set[str]:
        """All that the worker or the `extra` modules can import."""
        return self._reach([*extra, *(path for path in self._modules if path.startswith(_ENTRIES))], usually=False)

    def needed_by(self, paths: Iterable[str]) -> set[str]:
        """What these usually import. A function that imports from another package is taken to be seldom called."""
        return self._reach(paths, usually=True)

    def in_order(self, path: str) -> list[str]:
        """The modules that run when this one is imported, each after those that it imports."""
        seen: set[str] = set()

        def after_its_imports(path: str) -> Iterator[str]:
            seen.add(path)
            for name in self._read(path).at_once:
                for each in self._paths_of(name):
                    if each not in seen:
                        yield from after_its_imports(each)
            yield path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")

        return list(after_its_imports(path))

    def standard(self, paths: Iterable[str]) -> list[str]:
        """The standard modules that these name."""
        names = {name for path in paths for name in self._read(path).ever}
        return sorted(name for name in names if name.partition(".")[0] in sys.stdlib_module_names)

    def _reach(self, paths: Iterable[str], usually: bool) -> set[str]:
        found = set(paths)
        waiting = list(found)
        while waiting:
            imports = self._read(waiting.pop())
            for name in imports.usually if usually else imports.ever:
                new = set(self._paths_of(name)) - found
                found |= new
                waiting += new
        return found

    def _paths_of(self, name: str) -> list[str]:
        stems = accumulate(name.split("."), posixpath.join)
        return [path for stem in stems for path in (f"{stem}.py", f"{stem}/__init__.py") if path in self._modules]

    def _imports_of(self, path: str) -> _Imports:
        folder, tree = posixpath.dirname(path), ast.parse(self._modules[path], path)
        package = folder.replace("/", ".")
        at_once = [name for each in tree.body if isinstance(each, _IMPORTS) for name in imported(each, package)]
        ever, own = [package, *imported(tree, package)], self._paths_of(package)

        def is_beside(name: str) -> bool:
            return all(each in own or posixpath.dirname(each) == folder for each in self._paths_of(name))

        return _Imports(at_once, [*at_once, *filter(is_beside, ever)], ever)


def check_runs_in_a_browser(name: str, source: str) -> None:
    """An author's code that needs a module or a file that the worker lacks would leave every calculator dead."""
    known = {*sys.stdlib_module_names, *OURS, *LIBRARIES, *LATER_LIBRARIES}
    tree = ast.parse(source)
    for call in (node.func for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if ast.unparse(call).rpartition(".")[2] in _READING_A_FILE:
            raise ValueError(
                f"{name} reads a file, with {ast.unparse(call)}(), and a reader's browser has none of your files. "
                "Put what it holds in the code."
            )
    for module in imported(tree, ""):
        if module.partition(".")[0] not in known or f"{module.replace('.', '/')}/".startswith(_NOT_IN_A_BROWSER):
            raise ValueError(
                f"{name} uses {module}, which a reader's browser lacks. "
                "A layer or a calculator can use rulespkg, widgets.authoring and the standard library."
            )


def imported(tree: ast.AST, package: str) -> Iterator[str]:
    """Imports inside functions count too. In `from a import b`, b may be a module."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)
