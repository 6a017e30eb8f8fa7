"""Initiative: which players act before the enemies do."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil, floor, prod
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted, printed
from rulespkg.pathways.d6 import D6, FACES
from rulespkg.pathways.rulings import THRESHOLD_ROUNDING

_ANCHOR = "pathways-initiative"


class Player(NamedTuple):
    """A player character or an allied NPC."""

    bonus: int
    face: int | None = None  # None until the die is rolled


class Opening(NamedTuple):
    """Chances for the Initial Round."""

    each: tuple[Fraction, ...]
    everyone: Fraction
    nobody: Fraction  # then the enemies open the fight


def initiative_bonus(technique: int, acuity: int, attunement: int) -> int:
    return max(technique, acuity, attunement)


def initiative(bonus: int, face: int) -> Derivation:
    return derive(Step("The d6", _ANCHOR, D6.total([face])), Step("Initiative Bonus", _ANCHOR, bonus))


def enemies_bonus(rules: Ruleset, bonuses: Sequence[int]) -> Derivation:
    """The average over every enemy, each counted singly."""
    if not bonuses:
        raise ValueError("There must be at least one enemy.")
    mean, rounding = Fraction(sum(bonuses), len(bonuses)), rules.ruling(THRESHOLD_ROUNDING)
    text = f"Average bonus of {counted(len(bonuses), 'enemy', 'enemies')}: {printed(sum(bonuses))} ÷ {len(bonuses)}"
    if mean.denominator > 1:
        text += f", rounded {rounding} by ruling"
    return derive(Step(text, _ANCHOR, ceil(mean) if rounding == "up" else floor(mean)))


def threshold(rules: Ruleset, enemies: Sequence[int], face: int) -> Derivation:
    return enemies_bonus(rules, enemies).then(Step("The GM's d6", _ANCHOR, D6.total([face])))


def joins(bonus: int, face: int, to_reach: int) -> bool:
    """A tie goes to the player."""
    return initiative(bonus, face).value >= to_reach


def opening(rules: Ruleset, players: Sequence[Player], enemies: Sequence[int], gm_face: int | None = None) -> Opening:
    """Exact chances over the dice not yet rolled. All face one threshold, so players' fortunes are linked."""
    thresholds = [threshold(rules, enemies, face).value for face in _faces(gm_face)]
    cases = [[_chance(player, to_reach) for player in players] for to_reach in thresholds]
    weight = Fraction(1, len(cases))
    return Opening(
        tuple(weight * sum(chances) for chances in zip(*cases, strict=True)),
        weight * sum(prod(case) for case in cases),
        weight * sum(prod(1 - chance for chance in case) for case in cases),
    )


def _faces(face: int | None) -> Sequence[int]:
    return FACES if face is None else [face]


def _chance(player: Player, to_reach: int) -> Fraction:
    faces = _faces(player.face)
    return Fraction(sum(joins(player.bonus, face, to_reach) for face in faces), len(faces))
