"""Choosing a degree of success, and its colour."""

from typing import Unpack

from rulespkg.scentfinder.degrees import DEGREES, Degree
from widgets.declaration.figures import Tone
from widgets.declaration.inputs import Input, Look, choice

TONES: dict[Degree, Tone] = {"triumph": "special", "success": "good", "failure": "faint", "bungle": "bad"}
OPTIONS: dict[str, Degree] = {degree: degree for degree in DEGREES}
ALIASES = {degree[0]: degree for degree in OPTIONS} | {"critical success": "triumph", "fail": "failure"}


def degree_choice(label: str, **look: Unpack[Look]) -> Input[Degree]:
    return choice("degree", label, OPTIONS, "success", ALIASES, **look)
