"""A turn taken under conditions: what being stunned, nauseated, entangled or prone leaves of it."""

from collections.abc import Iterator, Sequence

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed, quoted
from rulespkg.pf1.attack.planning import forbidden
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.effect import Effect
from rulespkg.pf1.effects.in_force import effects_on, has_effect, switched
from rulespkg.pf1.turn.actions import (
    CHARGE,
    CRAWL,
    DROP_PRONE,
    FULL_ATTACK,
    RAPID_SHOT,
    SHOOT,
    SPELLSTRIKE,
    STAND_UP,
    STEP,
    STRIKE,
    Action,
)
from rulespkg.pf1.turn.attacks import slowed_by
from rulespkg.pf1.turn.distance import farthest, speed_of
from rulespkg.pf1.turn.limits import hurried_climbs
from rulespkg.pf1.turn.record import Price, Spent, Turn
from rulespkg.pf1.turn.swings import ready_for

RESTRICTED = Effect("staggered, or in a surprise round", rule="core-restricted", actions="one")
_UPRIGHT = ("move", "charge", "run", "withdraw", STEP.name)
_WITH_A_WEAPON = tuple(each.name for each in (STRIKE, SHOOT, FULL_ATTACK, RAPID_SHOT, CHARGE, SPELLSTRIKE))


def hampered(rules: Ruleset, turn: Turn, creature: Creature, move: Price | None) -> Turn:
    """`move` is what one move action costs."""
    plan, effects = [each.action for each in turn.spent], effects_on(rules, creature)
    speed = speed_of(rules, creature)
    conditions = [each for each in effects if each.kind in ("condition", "situation") and not each.always]
    remarks = [Step(f"{each.title}: {each.text}", each.rule) for each in conditions if each.text]
    if speed.value and len(speed.steps) > 1:
        remarks.insert(0, Step(f"That leaves you a speed of {speed.value} ft.", "core-conditions"))
    spent, faults = [], _faults(rules, creature, plan)
    for each, attacker in zip(turn.spent, _postures(rules, creature, plan), strict=True):
        allowed, bans = _usable(rules, attacker, each)
        spent.append(allowed)
        (remarks if allowed.swings else faults).extend(bans)
    return turn._replace(
        spent=tuple(spent),
        allowance=min([turn.allowance, *_allowances(effects, move)], key=lambda each: each.amount),
        faults=(*dict.fromkeys(faults), *turn.faults),
        remarks=(*turn.remarks, *hurried_climbs(rules, plan, speed.value), *dict.fromkeys(remarks)),
    )


def farthest_now(rules: Ruleset, creature: Creature, action: Action, heavy_armor: bool = False) -> Derivation:
    """The most feet that one such action covers, with the effects that are on the creature."""
    speed = speed_of(rules, creature)
    feet = farthest(rules, action, speed.value, restricted=bool(slowed_by(rules, creature)), heavy_armor=heavy_armor)
    feet = speed.then(*feet.steps[1:])
    faults = _faults(rules, creature, [action])
    return feet.becomes(0, faults[0].text.removesuffix("."), faults[0].rule) if faults and feet.value else feet


def _faults(rules: Ruleset, creature: Creature, plan: Sequence[Action]) -> list[Step]:
    faults = [fault for effect in effects_on(rules, creature) for fault in _barred(effect, plan)]
    postures = zip(plan, _postures(rules, creature, plan), strict=True)
    if any(action.name in _UPRIGHT and has_effect(rules, then, "prone") for action, then in postures):
        faults.append(Step("While prone, you can only crawl. Stand up first.", CRAWL.anchor))
    return faults


def _postures(rules: Ruleset, creature: Creature, plan: Sequence[Action]) -> Iterator[Creature]:
    """The creature as each action begins: prone, or on its feet."""
    for action in plan:
        yield creature
        if action.name in (DROP_PRONE.name, STAND_UP.name):
            creature = switched(rules, creature, ["prone"] if action.name == DROP_PRONE.name else [], ["prone"])


def _usable(rules: Ruleset, creature: Creature, spent: Spent) -> tuple[Spent, list[Step]]:
    """Without the attacks that its weapons cannot make, and the reasons."""
    if spent.action.name not in _WITH_A_WEAPON:
        return spent, []
    bans = {swing: forbidden(rules, ready_for(creature, spent.action), swing) for swing in spent.swings}
    swings = tuple(swing for swing in spent.swings if not bans[swing])
    return spent._replace(swings=swings), [Step(f"{ban.text}.", ban.rule) for ban in bans.values() if ban]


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
