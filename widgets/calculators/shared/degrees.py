"""Choosing a degree of success, and its colour."""

from typing import Unpack

from rulespkg.scentfinder.degrees import D20_FACES, DEGREES, Degree, degree_of
from widgets.framework.figures import Strip, Tile, Tone
from widgets.framework.inputs import Input, Presentation, choice

TONES: dict[Degree, Tone] = {"triumph": "special", "success": "good", "failure": "faint", "bungle": "bad"}
OPTIONS: dict[str, Degree] = {degree: degree for degree in DEGREES}
ALIASES = {degree[0]: degree for degree in OPTIONS} | {"critical success": "triumph", "fail": "failure"}


def degree_choice(label: str, **look: Unpack[Presentation]) -> Input[Degree]:
    return choice("degree", label, OPTIONS, "success", ALIASES, **look)


def degrees_strip(title: str, target: int) -> Strip:
    """What each face of the d20 gives against a skill or Save."""
    degrees = {face: degree_of(face, target) for face in D20_FACES}
    return Strip(title, [Tile(str(face), degree.title(), TONES[degree]) for face, degree in degrees.items()])
