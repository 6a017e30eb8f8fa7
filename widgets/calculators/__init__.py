"""Every calculator. `power-attack` is the `CALCULATOR` of a module `power_attack` in one of the folders here.

A module whose name starts with an underscore holds what its neighbours share.
"""

from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec

from rulespkg.kernel.words import is_anchor, pick
from widgets.framework.calculator import Calculator

# Listing the folders costs a sixth of `rulebook calc`'s time, so `find` first tries these by name.
_USUAL_FOLDERS = ("table", "pf1", "pathfinal", "three_action", "learn", "pathways", "scentfinder", "reference")


@cache
def modules() -> dict[str, str]:
    """Each calculator's module, by id, found without importing any of them."""
    from importlib.resources import files

    found = {
        entry.name.partition(".")[0].replace("_", "-"): f"{__name__}.{folder.name}.{entry.name.partition('.')[0]}"
        for folder in files(__name__).iterdir()
        if folder.is_dir() and not folder.name.startswith(("_", ".", "shared"))
        for entry in folder.iterdir()
        if entry.name.endswith((".py", ".pyc")) and not entry.name.startswith(("_", "."))
    }
    return dict(sorted(found.items()))


def find(id: str) -> Calculator:
    calculator: Calculator = import_module(_usual_module(id) or pick(id, "calculator", modules())).CALCULATOR
    return calculator


@lru_cache(maxsize=256)
def _usual_module(id: str) -> str | None:
    names = (f"{__name__}.{folder}.{id.replace('-', '_')}" for folder in _USUAL_FOLDERS if is_anchor(id))
    return next(filter(find_spec, names), None)


def every_calculator() -> list[Calculator]:
    return [find(id) for id in modules()]
