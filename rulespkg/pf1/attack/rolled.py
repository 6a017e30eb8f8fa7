"""One attack from the faces that its dice show."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice, roll_of
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import printed, signed
from rulespkg.pf1.attack.planning import AttackRoll
from rulespkg.pf1.d20 import D20, Result, attack_result, concealment_spoils, face_outcome
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.outcome import DamageDealt, resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.injury.hit_points import Health, HealthChange, heal, take_damage, take_nonlethal

ATTACK, CONCEALMENT, CONFIRMATION = "attack", "concealment", "confirmation"

# Gives the total, modifiers included, of the dice for a purpose: one of the three above, or a kind of damage.
Thrower = Callable[[str, Dice], int]


class Resolved(NamedTuple):
    result: Result
    steps: tuple[Step, ...]  # of the roll to hit
    damage: DamageDealt | None  # None unless hit point damage was rolled
    after: Defences
    throws: tuple[int, ...]  # what `throw` gave, in order; `replaying` them gives this again


def resolve_attack(rules: Ruleset, roll: AttackRoll, defences: Defences, throw: Thrower) -> Resolved:
    """Asks `throw` for the dice that the attack needs, and no others, in the order in which a table rolls them."""
    throws: list[int] = []

    def thrown(purpose: str, dice: Dice) -> int:
        if not dice.pools:
            return dice.flat
        total = throw(purpose, dice)
        if not dice.lowest <= total <= dice.highest:
            raise ValueError(
                f"{dice} comes to {printed(dice.lowest)} to {printed(dice.highest)}, not {printed(total)}."
            )
        throws.append(total)
        return total

    result, steps = _to_hit(roll, thrown)
    if result == "miss" or not roll.hit.parts:
        return Resolved(result, steps, None, defences, tuple(throws))
    plan = plan_hit(rules, roll.landed(result == "critical"), defences)
    damage = resolve(plan, [thrown(each.name, each.dice) for each in plan.rolls])
    return Resolved(result, steps, damage, damage.after, tuple(throws))


def replaying(throws: Sequence[int]) -> Thrower:
    """A thrower that gives these totals in turn."""
    left = list(reversed(throws))

    def throw(purpose: str, dice: Dice) -> int:
        if not left:
            raise ValueError(f"The {purpose} roll, {dice}, is missing.")
        return left.pop()

    return throw


def wound(health: Health, taken: int, nonlethal: int = 0, healed: int = 0) -> HealthChange:
    """One hit, of whose damage `nonlethal` is part. What it deals and what it heals land together."""
    lethal = taken - nonlethal - healed
    change = (
        take_damage(health, lethal) if lethal > 0 else heal(health, -lethal) if lethal else HealthChange(health, ())
    )
    if not nonlethal:
        return change
    bruised = take_nonlethal(change.health, nonlethal)
    return HealthChange(bruised.health, change.steps + bruised.steps)


def _to_hit(roll: AttackRoll, thrown: Thrower) -> tuple[Result, tuple[Step, ...]]:
    if not roll.swing.attack.rolled:
        return "hit", (Step("A swarm makes no attack roll", "core-monster-rules"),)
    bonus, ac, threat = roll.bonus.value, roll.ac.value, roll.threat

    def told(face: int, outcome: str) -> str:
        natural = f"a natural {face} is always " if face in (1, 20) else ""
        total = f"{face} on the die with {signed(bonus)} is {printed(face + bonus)}"
        return f"{total} against AC {printed(ac)}: {natural}{outcome}"

    face = thrown(ATTACK, D20)
    outcome = face_outcome(face, bonus, ac, threat)
    steps = [Step(told(face, "a miss" if outcome == "miss" else "a hit"), "core-attack-roll")]
    if outcome == "miss":
        return "miss", tuple(steps)
    if roll.miss_chance:
        percentile = thrown(CONCEALMENT, roll_of(1, 100))
        spoilt = concealment_spoils(percentile, roll.miss_chance)
        verdict = "it misses after all" if spoilt else "the hit stands"
        steps.append(
            Step(f"{percentile} on d% against a {roll.miss_chance}% miss chance: {verdict}", "core-concealment")
        )
        if spoilt:
            return "miss", tuple(steps)
    if outcome == "threat" and not roll.can_crit:
        steps.append(Step("A threat, but no critical hit can follow here", "core-criticals"))
    if outcome != "threat" or not roll.can_crit:
        return "hit", tuple(steps)
    confirmation = thrown(CONFIRMATION, D20)
    result = attack_result(face, confirmation, bonus, ac, threat)
    verdict = "a hit, so it is critical" if result == "critical" else "a miss, so it stays an ordinary hit"
    return result, (*steps, Step(f"A threat. To confirm, {told(confirmation, verdict)}", "core-criticals"))
