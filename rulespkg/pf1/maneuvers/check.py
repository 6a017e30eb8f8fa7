"""The maneuver check: whether it may be tried, and what each face of the die does."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1 import d20
from rulespkg.pf1.conditions import Condition
from rulespkg.pf1.maneuvers.catalogue import TARGET_TRAITS
from rulespkg.pf1.maneuvers.maneuver import Maneuver
from rulespkg.pf1.modifiers import Modifier
from rulespkg.pf1.rulings import MANEUVER_TIE
from rulespkg.pf1.size import Size

BACKFIRE_MARGIN = -10


class Attempt(NamedTuple):
    succeeded: bool
    margin: int  # the total less the CMD; never negative on a success
    text: str
    backfired: bool = False


class Outcome(NamedTuple):
    """A run of faces that all do the same thing."""

    faces: range
    attempt: Attempt  # on the lowest of them

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.faces), len(d20.FACES))


class Check(NamedTuple):
    """A maneuver check, ready to roll. With no `maneuver` it only succeeds or fails."""

    maneuver: Maneuver | None
    bonus: int
    cmd: int
    automatic: bool = False  # the target cannot resist, so every face counts as a 20


def refusal(
    maneuver: Maneuver, size: Size, target_size: Size | None, traits: Collection[str] = (), bodiless: bool = False
) -> str:
    """Why the maneuver cannot be used on this target, or "". A `bodiless` attacker is an incorporeal one."""
    if bodiless and maneuver.moves_a_body:
        return f"an incorporeal creature cannot {maneuver.name} anyone"
    if target_size and maneuver.size_limit is not None and target_size.category - size.category > maneuver.size_limit:
        return f"a {target_size.name} target is too large for a {size.name} creature to {maneuver.name}"
    trait = next((each for each in maneuver.immune if each in traits), None)
    return f"you cannot {maneuver.name} a target that is {TARGET_TRAITS[trait]}" if trait else ""


def cannot_resist(target: Sequence[Condition]) -> bool:
    return any(each.name == "helpless" for each in target)


def openings(target: Sequence[Condition]) -> list[Modifier]:
    """What the target's state adds to the check."""
    return [Modifier("The target is stunned", 4, rule="core-maneuver-roll") for c in target if c.name == "stunned"]


def wounded(damage: int) -> Modifier:
    """The attack of opportunity that the maneuver provoked comes off the check, point for point."""
    return Modifier("Damage from its attack of opportunity", -damage, rule="core-maneuver-roll")


def total_needed(rules: Ruleset, check: Check) -> int:
    strict = check.maneuver and check.maneuver.asks_to_exceed and rules.ruling(MANEUVER_TIE) == "fails"
    return check.cmd + 1 if strict else check.cmd


def die_needed(rules: Ruleset, check: Check) -> int:
    return 1 if check.automatic else d20.die_needed(check.bonus, total_needed(rules, check))


def success_chance(rules: Ruleset, check: Check, miss_chance: int = 0) -> Fraction:
    """A maneuver is an attack roll, so concealment can spoil it."""
    return Fraction(21 - die_needed(rules, check), 20) * Fraction(100 - miss_chance, 100)


def attempt(rules: Ruleset, check: Check, face: int) -> Attempt:
    maneuver, margin = check.maneuver, (20 if check.automatic else face) + check.bonus - check.cmd
    if face >= die_needed(rules, check):
        margin = max(margin, 0)
        return Attempt(True, margin, maneuver.success(rules, margin) if maneuver else "Success")
    if maneuver and maneuver.backfire and margin <= BACKFIRE_MARGIN:
        return Attempt(False, margin, maneuver.backfire, backfired=True)
    return Attempt(False, margin, maneuver.failure if maneuver else "Failure")


def outcomes(rules: Ruleset, check: Check) -> list[Outcome]:
    """Everything that the check can do, from the lowest face up."""
    attempts = {face: attempt(rules, check, face) for face in d20.FACES}
    runs = [list(faces) for _, faces in groupby(attempts, lambda face: attempts[face].text)]
    return [Outcome(range(run[0], run[-1] + 1), attempts[run[0]]) for run in runs]


def explained(rules: Ruleset, check: Check) -> list[Step]:
    """How the die needed follows from the bonus and the CMD."""
    if check.automatic:
        return [Step("The target cannot resist, so the check counts as a natural 20", "core-maneuver-roll")]
    steps = d20.explained(check.bonus, total_needed(rules, check), "core-maneuver-roll")
    if check.maneuver and check.maneuver.asks_to_exceed:
        ruling = MANEUVER_TIE.options[rules.ruling(MANEUVER_TIE)]
        steps.insert(0, Step(f"Ruling on ties: {ruling[0].lower()}{ruling[1:]}", MANEUVER_TIE.anchor))
    return steps
