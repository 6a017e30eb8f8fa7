"""How far each way of moving goes."""

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.in_force import effects_on
from rulespkg.pf1.size import SQUARE
from rulespkg.pf1.turn.actions import CHARGE, CLIMB, CRAWL, RUN, SWIM, WITHDRAW, Action

USUAL_SPEED = 30  # of a creature that gives none
RUN_MULTIPLE = Parameter("run.times-speed", "How many times your speed a run covers", 4, 2, 10, "core-run")
SHORTEST_CHARGE = Parameter("charge.least-feet", "The shortest charge, in feet", 10, 0, 60, "core-charge")


def speed_of(rules: Ruleset, creature: Creature) -> Derivation:
    """With its effects. Each halving counts, as each doubling of a square's cost does."""
    feet = derive(Step("Your speed", "core-speed", USUAL_SPEED if creature.speed is None else creature.speed))
    for each in sorted(effects_on(rules, creature), key=lambda each: each.speed != "fast"):
        if each.speed == "fast":
            feet = feet.then(Step(f"{each.title}: 30 ft more, but at most double", each.rule, min(feet.value, 30)))
        elif each.speed == "half":
            feet = feet.becomes(feet.value // 2, f"{each.title}: half speed", each.rule)
        elif each.speed == "none":
            feet = feet.becomes(0, f"{each.title}: cannot move", each.rule)
    return feet


def farthest(
    rules: Ruleset,
    action: Action,
    speed: int,
    *,
    restricted: bool = False,
    heavy_armor: bool = False,
    hurrying: bool = False,
) -> Derivation:
    """The most feet that one such action covers. `speed` already allows for armor and load."""
    walk = derive(Step("Your speed", "core-speed", speed))
    if action.name == RUN.name and restricted:
        return walk.becomes(0, "A run takes a full round, and you have only one action", RUN.anchor)
    if action.name == RUN.name:
        times = rules.value(RUN_MULTIPLE) - heavy_armor
        return walk.becomes(speed * times, f"Running{' in heavy armor' * heavy_armor}: ×{times}", RUN.anchor)
    if action.name in (CHARGE.name, WITHDRAW.name):
        if restricted:
            return walk.then(Step("With only one action, your speed is not doubled", action.anchor))
        return walk.becomes(speed * 2, "Doubled", action.anchor)
    if action.name == CLIMB.name and hurrying:
        return walk.becomes(speed // 2, "Half of it, at −5 on the Climb check", action.anchor)
    if action.name in (CLIMB.name, SWIM.name):
        return walk.becomes(speed // 4, "A quarter of it", action.anchor)
    if action.name == CRAWL.name:
        return walk.becomes(min(speed, SQUARE), "A crawl covers one square", action.anchor)
    return walk


def running_dc(constitution: int, round_of_running: int) -> int | None:
    """The DC of the Constitution check to run in that round, or None while no check is needed."""
    checks = round_of_running - constitution
    return 10 + checks - 1 if checks > 0 else None
