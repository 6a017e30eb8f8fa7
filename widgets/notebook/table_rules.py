"""The layers, rulings and creatures that a reader has picked for every calculator.

Each notebook has a kernel of its own, so `rulebook lab` names a file through which they share the pick.
"""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from widgets.book.files import write_whole
from widgets.framework.bindings import CHOSEN
from widgets.framework.cast import Choice
from widgets.framework.inputs import Whose

FILE = "RULEBOOK_TABLE"
_in_this_kernel: dict[str, str] = {}


def picked() -> dict[str, str]:
    if FILE not in os.environ:
        return dict(_in_this_kernel)
    try:
        return {name: str(text) for name, text in json.loads(Path(os.environ[FILE]).read_bytes()).items()}
    except FileNotFoundError:
        return {}


def pick(choices: Mapping[str, str]) -> None:
    """Add to what is picked."""
    _in_this_kernel.update(picked() | dict(choices))
    if FILE in os.environ:
        write_whole(Path(os.environ[FILE]), json.dumps(_in_this_kernel).encode())


def chosen() -> dict[Whose, Choice]:
    now = picked()
    return {whose: Choice(now[name], now[f"{name} stamp"]) for whose, name in CHOSEN.items() if now.get(name)}


def choose(whose: Whose, choice: Choice | None) -> None:
    text, stamp = choice or ("", "")
    pick({CHOSEN[whose]: text, f"{CHOSEN[whose]} stamp": stamp})
