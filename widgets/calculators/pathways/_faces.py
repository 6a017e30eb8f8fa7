"""The d6, as the calculators draw it."""

from collections.abc import Container

from rulespkg.pathways.d6 import FACES
from widgets.declaration.figures import Strip, Tile


def faces_strip(title: str, passing: Container[int], passed: str, failed: str) -> Strip:
    return Strip(
        title,
        [Tile(str(face), passed, "good") if face in passing else Tile(str(face), failed, "bad") for face in FACES],
    )
