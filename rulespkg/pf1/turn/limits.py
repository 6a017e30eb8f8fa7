"""Limits on a turn that hold however its actions are counted. Each fault is a sentence."""

from collections.abc import Iterator, Sequence

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.in_force import effects_on
from rulespkg.pf1.size import SQUARE
from rulespkg.pf1.turn.actions import CHARGE, CLIMB, DEFENSIVELY, STEP, TOTAL_DEFENSE, Action
from rulespkg.pf1.turn.distance import SHORTEST_CHARGE, farthest, speed_of
from rulespkg.pf1.turn.record import title


def common_faults(rules: Ruleset, plan: Sequence[Action], creature: Creature, restricted: bool) -> Iterator[Step]:
    """`restricted` is whether it has only the short form of a charge, a run or a withdrawal."""
    classes = {word for name, _ in creature.classes for word in name.split()}
    speed = speed_of(rules, creature).value
    held = any(each.speed == "none" for each in effects_on(rules, creature))  # which is a fault of its own
    for action in dict.fromkeys(plan):
        if classes and action.classes and classes.isdisjoint(action.classes):
            yield Step(f"{title(action)} is only for a {listed(action.classes, 'or')}.", action.anchor)
        if "moves" in action.traits and not held:
            yield from _distance(rules, action, speed, restricted)
    yield from _step(plan, too_slow=speed <= SQUARE and not held)
    yield from _declarations(plan)


def _distance(rules: Ruleset, action: Action, speed: int, restricted: bool) -> Iterator[Step]:
    most = farthest(rules, action, speed, restricted=restricted, hurrying=True).value
    if not speed:
        yield Step(f"You cannot {action.name} with a speed of 0.", "core-speed")
    elif action.feet and action.feet > most:
        yield Step(f"{title(action)} is too far: at your speed one such action covers {most} ft.", action.anchor)
    if action.name == CHARGE.name and (action.feet or most) < (least := rules.value(SHORTEST_CHARGE)):
        yield Step(f"A charge must cover at least {least} ft.", SHORTEST_CHARGE.anchor)


def hurried_climbs(rules: Ruleset, plan: Sequence[Action], speed: int) -> Iterator[Step]:
    """No fault, but the player should know the price."""
    easy = farthest(rules, CLIMB, speed).value
    if speed and any(action.name == CLIMB.name and (action.feet or 0) > easy for action in plan):
        yield Step(f"Climbing more than {easy} ft in one action takes −5 on the check.", CLIMB.anchor)


def _step(plan: Sequence[Action], too_slow: bool) -> Iterator[Step]:
    steps = sum(action.name == STEP.name for action in plan)
    if steps > 1:
        yield Step("You get only one 5-foot step in a round.", STEP.anchor)
    if steps and any("moves" in action.traits for action in plan):
        yield Step("You cannot take a 5-foot step in a round with any other movement.", STEP.anchor)
    if steps and too_slow:
        yield Step("You need a speed above 5 ft to take a 5-foot step.", STEP.anchor)


def _declarations(plan: Sequence[Action]) -> Iterator[Step]:
    names = {action.name for action in plan}
    attacked = False
    for action in plan:
        if attacked and "declared" in action.traits:
            yield Step(f"{title(action)} must be declared before the turn's first attack.", action.anchor)
        attacked = attacked or "attacks" in action.traits
    if {DEFENSIVELY.name, TOTAL_DEFENSE.name} <= names:
        yield Step("You cannot fight defensively while in total defense.", TOTAL_DEFENSE.anchor)
    elif DEFENSIVELY.name in names and not attacked:
        yield Step("To fight defensively you must attack this turn.", DEFENSIVELY.anchor)
