"""After the first fight: the lessons that its events make worth repeating."""

from collections.abc import Iterator

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import counted
from rulespkg.pf1.fight.events import Refused, Rested, Swung
from rulespkg.pf1.fight.play import Fight

MOST_LESSONS = 3
_DEFENCES = (
    "core-dr",
    "core-resistance",
    "core-vulnerability",
    "pathfinal-weak",
    "pathfinal-guard",
    "pathfinal-absorb",
)


def review(fight: Fight) -> list[Step]:
    """The most pressing come first."""
    return list(_lessons(fight))[:MOST_LESSONS]


def _lessons(fight: Fight) -> Iterator[Step]:
    swings = [each for each in fight.events if isinstance(each, Swung)]
    own = [each for each in swings if each.who.is_hero]
    missed = [each for each in own if each.resolved.result == "miss"]
    refused, rested = (sum(isinstance(each, kind) for each in fight.events) for kind in (Refused, Rested))
    health = fight.hero.health
    if health.current <= 0:
        yield Step("You ran out of hit points. See again what happens at 0 and below.", "learn-dying")
    if refused:
        yield Step(f"The rules refused {counted(refused, 'choice')} of yours. Go over what a turn holds.", "learn-turn")
    elif rested:
        yield Step(
            f"You ended {counted(rested, 'turn')} with an attack unused. Go over what a turn holds.", "learn-turn"
        )
    if health.current <= health.maximum // 2:
        yield Step("You lost half your hit points or more. See how to make yourself harder to hit.", "learn-defend")
    if any(step.rule.endswith("power-attack") for each in missed for step in each.roll.bonus.steps):
        yield Step("You missed while using Power Attack. See when it is worth the risk.", "learn-power-attack")
    hurts = (each.resolved.damage.derivation.steps for each in own if each.resolved.damage)
    if any(step.rule in _DEFENCES for steps in hurts for step in steps):
        yield Step("A foe’s weakness or defence changed your damage. See how that works.", "learn-weaknesses")
    if any(step.rule == "core-criticals" for each in swings for step in each.resolved.steps):
        yield Step("A high roll threatened a critical hit. See how one is confirmed.", "learn-criticals")
    hits = f"You hit with {len(own) - len(missed)} of {counted(len(own), 'attack')}."
    yield Step(f"{hits} Practise the attack roll until it is second nature.", "learn-attack")
