"""Every calculator. `power-attack` is the `CALCULATOR` of a module `power_attack`, in the folder of its part.

A module whose name starts with an underscore is its folder's own. What several folders use is in `shared`.
"""

from pathlib import Path


def modules() -> dict[str, str]:
    """Each calculator's module, by id, found without importing any of them."""
    found = {
        path.stem.replace("_", "-"): f"{__name__}.{path.parent.name}.{path.stem}"
        for path in Path(__file__).parent.glob("[a-z]*/[a-z]*.py")
        if path.parent.name != "shared"
    }
    return dict(sorted(found.items()))
