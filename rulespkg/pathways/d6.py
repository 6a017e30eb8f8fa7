"""The game's one die, rolled against a number."""

from fractions import Fraction

from rulespkg.kernel.dice import roll_of
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pathways.rulings import NATURAL_SIX

D6 = roll_of(1, 6)
FACES = range(1, 7)


def passes(rules: Ruleset, face: int, needed: int) -> bool:
    total = D6.total([face])
    if rules.ruling(NATURAL_SIX) == "on" and face in (D6.lowest, D6.highest):
        return face == D6.highest
    return total >= needed


def passing_faces(rules: Ruleset, needed: int) -> list[int]:
    return [face for face in FACES if passes(rules, face, needed)]


def chance_to_pass(rules: Ruleset, needed: int, *, advantage: bool = False, disadvantage: bool = False) -> Fraction:
    """Advantage and Disadvantage come from the game's page on dice: the higher or the lower of two. They cancel."""
    once = Fraction(len(passing_faces(rules, needed)), len(FACES))
    if advantage == disadvantage:
        return once
    return 1 - (1 - once) ** 2 if advantage else once**2
