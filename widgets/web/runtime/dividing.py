"""Divides our code among archives, so that a page downloads what its calculators import before the rest."""

import posixpath
from collections.abc import Mapping
from fnmatch import fnmatch
from typing import NamedTuple

from widgets.web.runtime.imports import ImportGraph

FIRST, LATER = "code", "later"
# With the games and layers, which every list of rules imports by name.
_EVERY_PAGE = ("widgets/web/starting.py", "widgets/editions/assembling.py", "rulespkg/*/layer.py")
_WORTH_A_REQUEST = 25_000  # bytes of source


class Division(NamedTuple):
    paths: dict[str, list[str]]  # by archive
    needs: dict[str, list[str]]  # the archives beyond FIRST, by a calculator's id
    steps: dict[str, list[str]]  # the modules to import for a calculator, in order, by its id
    first_standard: list[str]  # the standard modules that are named outside LATER
    standard: list[str]


def divide(ours: Mapping[str, bytes], extra: Mapping[str, bytes], calculators: Mapping[str, str]) -> Division:
    """FIRST has what every page needs, and LATER the folders that none does. Any other folder is an archive."""
    graph = ImportGraph({**ours, **extra})
    everything = graph.everything(extra)
    first = graph.needed_by([*extra, *(path for path in ours if any(fnmatch(path, each) for each in _EVERY_PAGE))])
    modules = {id: f"{module.replace('.', '/')}.py" for id, module in calculators.items()}
    needed = {id: graph.needed_by([path]) for id, path in modules.items() if path in ours}
    in_use = set(map(posixpath.dirname, first.union(*needed.values())))

    folders: dict[str, list[str]] = {}
    for path in sorted(everything - first):
        folders.setdefault(posixpath.dirname(path), []).append(path)
    paths = {FIRST: sorted(first - extra.keys()), LATER: []}
    for folder, rest in folders.items():
        is_small = sum(len(ours[path]) for path in rest) < _WORTH_A_REQUEST
        archive = LATER if folder not in in_use else FIRST if is_small else folder.replace("/", "-")
        paths.setdefault(archive, []).extend(rest)

    others = [archive for archive in paths if archive != FIRST]
    needs = {id: [archive for archive in others if each.intersection(paths[archive])] for id, each in needed.items()}
    steps = {id: graph.in_order(modules[id]) for id in needed}
    first_standard = graph.standard(everything.difference(paths[LATER]))
    return Division(paths, needs, steps, first_standard, graph.standard(everything))
