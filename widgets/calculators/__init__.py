"""Every calculator. `power-attack` is the `CALCULATOR` of a module `power_attack` in one of the folders here.

A module whose name starts with an underscore holds what its neighbours share.
"""

from functools import cache
from importlib import import_module
from importlib.resources import files

from rulespkg.kernel.words import pick
from widgets.declaration.calculator import Calculator


@cache
def modules() -> dict[str, str]:
    """Each calculator's module, by id, found without importing any of them."""
    found = {
        entry.name.partition(".")[0].replace("_", "-"): f"{__name__}.{folder.name}.{entry.name.partition('.')[0]}"
        for folder in files(__name__).iterdir()
        if folder.is_dir() and not folder.name.startswith(("_", "."))
        for entry in folder.iterdir()
        if entry.name.endswith((".py", ".pyc")) and not entry.name.startswith(("_", "."))
    }
    return dict(sorted(found.items()))


def find(id: str) -> Calculator:
    calculator: Calculator = import_module(pick(id, "calculator", modules())).CALCULATOR
    return calculator


def every_calculator() -> list[Calculator]:
    return [find(id) for id in modules()]
