"""The check of a three-action turn."""

from collections.abc import Iterator, Sequence

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted, quoted
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.turn import actions as core
from rulespkg.pf1.turn.actions import Action
from rulespkg.pf1.turn.attacks import slowed_by
from rulespkg.pf1.turn.check import price
from rulespkg.pf1.turn.distance import speed_of
from rulespkg.pf1.turn.limits import common_faults
from rulespkg.pf1.turn.record import Price, Spent, Turn
from rulespkg.pf1.turn.swings import alone, further, rapidly, routine_for
from rulespkg.three_action.costs import ACTIONS_A_TURN, SING, STRIKE_COST, is_free, is_swift, listed_cost
from rulespkg.three_action.rulings import SONG_CAP, SPLIT_MOVEMENT
from rulespkg.three_action.strikes import brings_extras, late_penalty

_FREE = "three-action-free-actions"
FREE_ACTIONS = Parameter("three-action.free-actions-a-turn", "Free actions in a turn", 1, 0, 10, _FREE)
SWIFT_ACTIONS = Parameter("three-action.swift-actions-a-turn", "Swift actions in a turn", 1, 0, 10, _FREE)
SWIFT_SPELLS = Parameter("three-action.swift-spells-a-turn", "Swift spells in a turn", 1, 0, 10, "three-action-casting")
SINGERS_ATTACKS = Parameter("three-action.attacks-while-singing", "A singer's most attacks", 2, 1, 10, SONG_CAP.anchor)


def spend_turn(
    rules: Ruleset, plan: Sequence[Action], creature: Creature, swift_spent: bool, actions: int | None
) -> Turn:
    singing = any(action.name == SING.name for action in plan)
    yields = _swings(rules, plan, creature, singing)
    spent = tuple(map(Spent, plan, _prices(rules, plan, speed_of(rules, creature).value), yields))
    most = rules.value(ACTIONS_A_TURN) if actions is None else actions
    turn = Turn(spent, Price(most, counted(most, "action"), ACTIONS_A_TURN.anchor), ())
    # Being staggered has no stated effect here, so it must not shorten a charge either.
    faults = [*_caps(rules, plan, swift_spent), *common_faults(rules, plan, creature, restricted=False)]
    if turn.cost > most:
        text = f"That takes {counted(turn.cost, 'action')}, and you have {most}."
        faults.insert(0, Step(text, ACTIONS_A_TURN.anchor))
    if any("attacks" in each.action.traits and not each.swings for each in spent):
        text = f"A singer makes at most {counted(rules.value(SINGERS_ATTACKS), 'attack')} a turn (ruling on singing)."
        faults.append(Step(text, SONG_CAP.anchor))
    staggered = bool(slowed_by(rules, creature)) and actions is None
    return turn._replace(faults=tuple(faults), remarks=tuple(_remarks(rules, plan, staggered, singing)))


def _prices(rules: Ruleset, plan: Sequence[Action], speed: int) -> Iterator[Price]:
    unused = 0  # feet left over from earlier Moves
    for action in plan:
        cost = price(rules, action)
        if not cost:
            advice = "Strike more than once instead" if action.name == core.FULL_ATTACK.name else ""
            advice = advice or f"Agree on one with your GM and put it in brackets, such as “{action.name} (1)”"
            raise ValueError(f"The three-action rules give no cost for {quoted(action.name)}. {advice}.")
        if action.name == core.MOVE.name and action.feet and action.cost is None:
            fits = action.feet <= unused
            if fits and rules.ruling(SPLIT_MOVEMENT) == "one-move":
                cost = Price(0, "the rest of an earlier Move (ruling on split Moves)", SPLIT_MOVEMENT.anchor)
            elif fits:
                cost = cost._replace(words=f"{cost.words} (ruling on split Moves: a Move is not split)")
            unused += (0 if fits else speed) - action.feet
        yield cost


def _swings(rules: Ruleset, plan: Sequence[Action], creature: Creature, singing: bool) -> Iterator[tuple[Swing, ...]]:
    strikes = made = 0
    for action in plan:
        cost, routine = listed_cost(rules, action), routine_for(rules, creature, action)
        swings: tuple[Swing, ...] = (alone(routine),) if "attacks" in action.traits else ()
        if action.name == core.RAPID_SHOT.name:
            swings = rapidly(alone(routine)) * 2
        elif cost and cost.actions == STRIKE_COST:
            swings = routine if brings_extras(rules, strikes) else swings
            strikes += 1
        if singing:
            swings = swings[: rules.value(SINGERS_ATTACKS) - (made if rules.ruling(SONG_CAP) == "per-turn" else 0)]
        yield tuple(further(swing, *late_penalty(rules, at)) for at, swing in enumerate(swings, made))
        made += len(swings)


def _caps(rules: Ruleset, plan: Sequence[Action], swift_spent: bool) -> Iterator[Step]:
    swift_spells = sum(action.takes == "swift" and "spell" in action.traits for action in plan)
    swift = sum(map(is_swift, plan))
    for taken, limit, noun in (
        (sum(map(is_free, plan)), FREE_ACTIONS, "free action"),
        (swift + (swift_spent and swift > 0), SWIFT_ACTIONS, "swift action"),
        (swift_spells, SWIFT_SPELLS, "swift spell"),
    ):
        if taken > rules.value(limit):
            yield Step(f"You get {counted(rules.value(limit), noun)} a turn, and this makes {taken}.", limit.anchor)


def _remarks(rules: Ruleset, plan: Sequence[Action], staggered: bool, singing: bool) -> Iterator[Step]:
    costs = (listed_cost(rules, action) for action in plan if action.cost is None)
    yield from dict.fromkeys(cost.why for cost in costs if cost and cost.why)
    if staggered:
        text = "The three-action rules do not say what a staggered turn holds. Enter the actions that your GM allows."
        yield Step(text, "three-action-other-actions")
    unmeasured = sum(action.name == core.MOVE.name and not action.feet for action in plan)
    if unmeasured > 1 and rules.ruling(SPLIT_MOVEMENT) == "one-move":
        yield Step("To split one Move, give the distances: “move 20 ft, strike, move 10 ft”.", SPLIT_MOVEMENT.anchor)
    if singing:
        span = "in the turn" if rules.ruling(SONG_CAP) == "per-turn" else "in each Strike"
        text = f"Singing allows {counted(rules.value(SINGERS_ATTACKS), 'attack')} {span} (ruling on singing)."
        yield Step(text, SONG_CAP.anchor)
