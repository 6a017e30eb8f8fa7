"""How far each way of moving goes."""

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.size import SQUARE
from rulespkg.pf1.turn.actions import CHARGE, CLIMB, CRAWL, RUN, SWIM, WITHDRAW, Action

RUN_MULTIPLE = Parameter("run.times-speed", "How many times your speed a run covers", 4, 2, 10, "core-run")
SHORTEST_CHARGE = Parameter("charge.least-feet", "The shortest charge, in feet", 10, 0, 60, "core-charge")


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
