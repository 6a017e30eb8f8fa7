"""An edition's journey into the published site."""

import json
from importlib import import_module
from importlib.util import find_spec

from widgets.editions import edition

_MODULE = "this_edition"


def sources() -> dict[str, str]:
    """Extra files for the worker's path. They hold all that tells this edition from another."""
    recipe = edition.current().recipe
    if not recipe:
        return {}
    # A Python layer is listed as a file too, so that the runtime keeps the standard modules that it imports.
    layers = {f"{_MODULE}_layer_{at}.py": code for at, code in enumerate(json.loads(recipe)["code"].values())}
    return {f"{_MODULE}.py": f"RECIPE = {recipe!r}\n", **layers}


def restore() -> None:
    """In the worker: follow the edition that the site was built with."""
    if find_spec(_MODULE):
        from widgets.editions.assembling import assemble

        edition.use(assemble(import_module(_MODULE).RECIPE))


def storage_id() -> str:
    """Tells editions apart. It rests on the title alone, so that saved data outlives a change of house rules."""
    from zlib import crc32

    return f"{crc32(edition.current().title.encode()):08x}"
