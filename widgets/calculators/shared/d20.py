"""A d20's faces as a strip, and the words for a roll."""

from collections.abc import Iterable

from rulespkg.kernel.derivation import Derivation
from rulespkg.kernel.words import signed
from rulespkg.pf1.d20 import FACES, face_outcome
from widgets.framework.answer import Value
from widgets.framework.figures import Strip, Tile, Tone

_TONES: dict[str, Tone] = {"miss": "bad", "hit": "good", "threat": "special"}


def attack_strip(bonus: int, ac: int, threat: int = 20) -> Strip:
    outcomes = {face: face_outcome(face, bonus, ac, threat) for face in FACES}
    tiles = [Tile(str(face), outcome.capitalize(), _TONES[outcome]) for face, outcome in outcomes.items()]
    return Strip(f"Your d20 against AC {ac}", tiles)


def die_value(needed: int, label: str = "") -> Value:
    return Value("needed", needed, {1: "no roll", 20: "a natural 20"}.get(needed, f"{needed} or more"), label)


def bonuses_value(key: str, bonuses: Iterable[int], label: str = "") -> Value:
    """ "+11/+6"."""
    numbers = list(bonuses)
    # Spaces let a long routine wrap on a phone.
    return Value(key, numbers, ("/" if len(numbers) <= 6 else " / ").join(map(signed, numbers)), label)


def not_counted(derivation: Derivation) -> list[str]:
    """A note for each bonus that was left out."""
    left_out = [step.text.rpartition(": ") for step in derivation.steps if not step.counts]
    return [f"{name} is not counted: {reason}." for name, _, reason in left_out]
