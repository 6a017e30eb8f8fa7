"""A turn taken under conditions: what being stunned, nauseated, entangled or prone leaves of it."""

from collections.abc import Iterator, Sequence

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed, quoted
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.effect import Effect
from rulespkg.pf1.effects.in_force import effects_on
from rulespkg.pf1.turn.actions import CRAWL, DROP_PRONE, STAND_UP, STEP, Action
from rulespkg.pf1.turn.attacks import slowed_by
from rulespkg.pf1.turn.distance import farthest, speed_of
from rulespkg.pf1.turn.limits import hurried_climbs
from rulespkg.pf1.turn.record import Price, Turn

RESTRICTED = Effect("staggered, or in a surprise round", rule="core-restricted", actions="one")
_UPRIGHT = ("move", "charge", "run", "withdraw", STEP.name)


def hampered(rules: Ruleset, turn: Turn, creature: Creature, move: Price | None) -> Turn:
    """`move` is what one move action costs."""
    plan, effects = [each.action for each in turn.spent], effects_on(rules, creature)
    speed = speed_of(rules, creature)
    conditions = [each for each in effects if each.kind in ("condition", "situation") and not each.always]
    remarks = [Step(f"{each.title}: {each.text}", each.rule) for each in conditions if each.text]
    if speed.value and len(speed.steps) > 1:
        remarks.insert(0, Step(f"That leaves you a speed of {speed.value} ft.", "core-conditions"))
    return turn._replace(
        allowance=min([turn.allowance, *_allowances(effects, move)], key=lambda each: each.amount),
        faults=(*_faults(effects, plan), *turn.faults),
        remarks=(*turn.remarks, *hurried_climbs(rules, plan, speed.value), *remarks),
    )


def farthest_now(rules: Ruleset, creature: Creature, action: Action, heavy_armor: bool = False) -> Derivation:
    """The most feet that one such action covers, with the effects that are on the creature."""
    speed, effects = speed_of(rules, creature), effects_on(rules, creature)
    feet = farthest(rules, action, speed.value, restricted=bool(slowed_by(rules, creature)), heavy_armor=heavy_armor)
    feet = speed.then(*feet.steps[1:])
    fault = next(_faults(effects, [action]), None)
    return feet.becomes(0, fault.text.removesuffix("."), fault.rule) if fault and feet.value else feet


def _faults(effects: Sequence[Effect], plan: Sequence[Action]) -> Iterator[Step]:
    for effect in effects:
        yield from _barred(effect, plan)
    yield from _prone(plan, effects)


def _allowances(effects: Sequence[Effect], move: Price | None) -> Iterator[Price]:
    for each in effects:
        if each.actions == "none":
            yield Price(0, f"no actions while you are {each.name}", each.rule)
        elif each.actions == "move" and move:
            yield Price(move.amount, f"one move action while you are {each.name}", each.rule)


def _barred(condition: Effect, plan: Sequence[Action]) -> Iterator[Step]:
    being, taken = f"While {condition.name}, you", [action for action in plan if action.takes != "none"]
    if condition.actions == "none" and plan:
        yield Step(f"{being} can take no actions.", condition.rule)
    elif condition.actions == "move" and [action.takes for action in taken] not in ([], ["move"]):
        yield Step(f"{being} get one move action and nothing else.", condition.rule)
    elif names := dict.fromkeys(quoted(action.name) for action in plan if _rules_out(condition, action)):
        cause = f"Being {condition.name}" if condition.kind == "condition" else condition.title
        yield Step(f"{cause} rules out {listed(names)}.", condition.rule)


def _rules_out(condition: Effect, action: Action) -> bool:
    moves = "moves" in action.traits or action.name == STEP.name
    return (
        action.name in condition.bars
        or ("attacks" in action.traits and "attack" in condition.bars)
        or (moves and condition.speed == "none")
        or (bool(condition.only) and action.name not in condition.only and "spell" not in action.traits)
    )


def _prone(plan: Sequence[Action], conditions: Sequence[Effect]) -> Iterator[Step]:
    prone = any(each.name == "prone" for each in conditions)
    for action in plan:
        if prone and action.name in _UPRIGHT:
            yield Step("While prone, you can only crawl. Stand up first.", CRAWL.anchor)
            return
        prone = action.name == DROP_PRONE.name or (prone and action.name != STAND_UP.name)
