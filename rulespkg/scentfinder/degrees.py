"""The four degrees of success, and how they turn over for an NPC."""

from fractions import Fraction
from typing import Literal

from rulespkg.kernel.dice import roll_of

Degree = Literal["triumph", "success", "failure", "bungle"]
DEGREES: tuple[Degree, ...] = ("triumph", "success", "failure", "bungle")  # best first

# Labels only: the post never says what they do to a roll.
MIRRORED_MODIFIERS = {"favoured": "impaired", "impaired": "favoured"}

# The d20 test comes from the author's post "of stats, skills, & saves".
D20 = roll_of(1, 20)
D20_FACES = range(1, 21)
MARGIN = 10


def mirrored(degree: Degree) -> Degree:
    """An NPC never rolls: its result is the opposite of the player's."""
    return DEGREES[-1 - DEGREES.index(degree)]


def degree_of(face: int, target: int) -> Degree:
    """Low is good, and neither a 1 nor a 20 is special."""
    roll = D20.total([face])
    if roll <= target:
        return "triumph" if roll <= target - MARGIN else "success"
    return "bungle" if roll >= target + MARGIN else "failure"


def faces_by_degree(target: int) -> dict[Degree, list[int]]:
    return {degree: [face for face in D20_FACES if degree_of(face, target) == degree] for degree in DEGREES}


def degree_chances(target: int) -> dict[Degree, Fraction]:
    return {degree: Fraction(len(faces), len(D20_FACES)) for degree, faces in faces_by_degree(target).items()}
