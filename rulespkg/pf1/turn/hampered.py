"""A turn taken under conditions: what being stunned, nauseated, entangled or prone leaves of it."""

from collections.abc import Iterator, Sequence

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed, quoted
from rulespkg.pf1.conditions import Condition
from rulespkg.pf1.turn.actions import CRAWL, DROP_PRONE, MOVE, STAND_UP, STEP, Action, as_played
from rulespkg.pf1.turn.check import check_turn, price
from rulespkg.pf1.turn.limits import hurried_climbs
from rulespkg.pf1.turn.record import Actor, Price, Turn

_UPRIGHT = ("move", "charge", "run", "withdraw", STEP.name)


def check_hampered_turn(rules: Ruleset, plan: Sequence[Action], actor: Actor, conditions: Sequence[Condition]) -> Turn:
    """`check_turn`, for an actor whose speed and actions do not yet allow for its conditions."""
    speed = slowed(actor.speed, conditions)
    restricted = actor.restricted or any(each.actions == "one" for each in conditions)
    turn = check_turn(rules, plan, actor._replace(speed=speed.value, restricted=restricted))
    barred = [fault for condition in conditions for fault in _barred(condition, plan)]
    remarks = [Step(f"{each.title}: {each.text}", each.rule) for each in conditions if each.text]
    if speed.value != actor.speed:
        remarks.insert(0, Step(f"That leaves you a speed of {speed.value} ft.", "core-conditions"))
    return turn._replace(
        allowance=min([turn.allowance, *_allowances(rules, conditions)], key=lambda each: each.amount),
        faults=(*barred, *_prone(plan, conditions), *turn.faults),
        remarks=(*turn.remarks, *hurried_climbs(rules, plan, speed.value), *remarks),
    )


def slowed(speed: int, conditions: Sequence[Condition]) -> Derivation:
    """Each halving counts, as each doubling of a square's cost does."""
    feet = derive(Step("Your speed", "core-speed", speed))
    for each in conditions:
        if each.speed == "half":
            feet = feet.becomes(feet.value // 2, f"{each.title}: half speed", each.rule)
    return feet


def _allowances(rules: Ruleset, conditions: Sequence[Condition]) -> Iterator[Price]:
    for each in conditions:
        if each.actions == "none":
            yield Price(0, f"no actions while you are {each.name}", each.rule)
        elif each.actions == "move" and (move := price(rules, *as_played(rules, [MOVE]))):
            yield Price(move.amount, f"one move action while you are {each.name}", each.rule)


def _barred(condition: Condition, plan: Sequence[Action]) -> Iterator[Step]:
    being, taken = f"While {condition.name}, you", [action for action in plan if action.takes != "none"]
    if condition.actions == "none" and plan:
        yield Step(f"{being} can take no actions.", condition.rule)
    elif condition.actions == "move" and [action.takes for action in taken] not in ([], ["move"]):
        yield Step(f"{being} get one move action and nothing else.", condition.rule)
    elif names := dict.fromkeys(quoted(action.name) for action in plan if _rules_out(condition, action)):
        yield Step(f"Being {condition.name} rules out {listed(names)}.", condition.rule)


def _rules_out(condition: Condition, action: Action) -> bool:
    moves = "moves" in action.traits or action.name == STEP.name
    return (
        action.name in condition.bars
        or ("attacks" in action.traits and "attack" in condition.bars)
        or (moves and condition.speed == "none")
        or (bool(condition.only) and action.name not in condition.only and "spell" not in action.traits)
    )


def _prone(plan: Sequence[Action], conditions: Sequence[Condition]) -> Iterator[Step]:
    prone = any(each.name == "prone" for each in conditions)
    for action in plan:
        if prone and action.name in _UPRIGHT:
            yield Step("While prone, you can only crawl. Stand up first.", CRAWL.anchor)
            return
        prone = action.name == DROP_PRONE.name or (prone and action.name != STAND_UP.name)
