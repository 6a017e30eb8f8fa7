"""A round of attacks on one target: the dice needed, the exact odds, advice, and then the rolling."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any

from rulespkg.kernel.odds import TooMuchWork
from rulespkg.kernel.words import listed, printed, signed
from rulespkg.pf1.attack.planning import AttackRoll
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.effects.in_force import has_effect
from rulespkg.pf1.injury.hit_points import Health
from rulespkg.pf1.injury.recovery import NO_RECOVERY, health_of, recovery_of
from rulespkg.pf1.odds.attack_odds import AttackOdds
from rulespkg.pf1.odds.hits import HitTables
from rulespkg.pf1.odds.nonlethal import chances_of_zero
from rulespkg.pf1.odds.rounds import check_hit_points
from rulespkg.pf1.rulings import MASSIVE_DAMAGE
from widgets.calculators.shared.fights import FIGHT
from widgets.calculators.shared.own_dice import TOTAL
from widgets.calculators.shared.rounds import TRADES, damage_words, left_out, round_working
from widgets.calculators.table import _attack_inputs as inputs
from widgets.calculators.table._attack_notes import refusals, remarks, remarks_on
from widgets.calculators.table._best import Recommendation
from widgets.calculators.table._dice_inputs import LOG, RETIRED, ROLLING_INPUTS, VIEW
from widgets.calculators.table._weighing import OptionComparison
from widgets.framework.answer import Answer, Button, Value, decimal, percent
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Cell, Chart, DataGrid, Figure, Passage, Series
from widgets.framework.inputs import Input
from widgets.framework.plots import distribution

INPUTS: tuple[Input[Any], ...] = (*inputs.SIDES, *inputs.TOGGLES, *inputs.SHORT_FORM, *inputs.DETAILS, *ROLLING_INPUTS)

_WITHIN_REACH = 0.05  # the chance to drop it this round from which that is worth a chart


def answer(given: Given) -> Answer:
    rules, attacker, target = given.rules, given.character, given.foe
    if attacker.bab is None and any(has_effect(rules, attacker, name) for name in TRADES):
        raise inputs.BAB.error("Enter the base attack bonus, which sets the size of the trade.")
    try:
        check_hit_points(target.hp or 0)
    except TooMuchWork as refusal:
        raise inputs.TARGET.error(str(refusal)) from None
    health, defences, recovery = health_of(rules, target), defences_of(rules, target), recovery_of(rules, target)
    fight = None
    if target.hp and (given[VIEW] == "dice" or given[FIGHT] or given[LOG].entries):
        from widgets.calculators.table._rolled_out import (
            RolledOut,  # the odds alone have no need of the encounter's code
        )

        fight = RolledOut(given)
        health, defences = fight.target.health, fight.defences.next_round()
    tables = HitTables(rules, defences, NO_RECOVERY if given[inputs.NO_HEALING] else recovery)
    odds = AttackOdds(rules, attacker, target, given[inputs.MOVES], tables=tables, lost=_lost(health))
    drop, zero, unworked = _chances_to_drop(odds, health) if target.hp else ([], [], [])
    values = [
        _mean(odds),
        Value("drop", [float(each) for each in zero] if zero else None, ""),
        Value("down", [float(each) for each in drop] if drop else None, ""),
        Value("needed", [roll.needs() for roll in odds.rolls], ""),
        Value("bonuses", [roll.bonus.value for roll in odds.rolls], ""),
    ]
    working, idle = list(round_working(odds)), inputs.idle_inputs(given, heals=bool(recovery.clauses))
    if fight and given[VIEW] == "dice" and odds.rolls:
        rolled = fight.answer(odds.rolls, heals=bool(tables.recovery.clauses))
        return rolled._replace(
            working=[*rolled.working, *working],
            facts=[each._replace(text="") for each in values],
            notes=list(left_out(odds)),
            hidden=[*idle, *(field.name for field in (*inputs.SIDES, *inputs.SHORT_FORM))],
        )
    weighing = OptionComparison(odds)
    best = Recommendation(weighing.odds)
    advice = best.advice(weighing)
    wounded = [f"It is down to {printed(health.current)} hp, and the odds start from there."] if _lost(health) else []
    return Answer(
        _headline(odds, values[0]),
        working,
        facts=[*values[1:], *weighing.facts, *best.facts, *([_likely_end(drop)] if drop else [])],
        notes=[*wounded, *refusals(odds), *weighing.notes(), *advice, *unworked, *remarks(given, odds)],
        glance=lambda: list(_at_a_glance(odds)),
        figures=lambda: list(_charts(odds, drop, weighing, health.maximum - _lost(health))) if odds.rolls else [],
        buttons=[
            Button("dice", "Roll it out", lambda: _start_rolling(target), main=True, enabled=bool(odds.rolls)),
            *best.buttons(given, advice),
        ],
        hidden=[*idle, MASSIVE_DAMAGE.id],
    )


def described(odds: AttackOdds) -> Answer:
    """Odds that were asked for in Python, where there is nothing to press."""
    health = health_of(odds.rules, odds.target)
    try:
        drop, _, unworked = _chances_to_drop(odds, health) if odds.target.hp else ([], [], [])
    except TooMuchWork as refusal:
        drop, unworked = [], [str(refusal)]
    if inputs.LEVEL.offered(odds.rules) and not odds.attacker.level:
        unworked.append("These rules add damage by level, and the attacker gives none. Add its Hit Dice, as in HD 8.")
    return Answer(
        _headline(odds, _mean(odds)),
        list(round_working(odds)),
        facts=[_likely_end(drop)] if drop else [],
        notes=[*refusals(odds), *unworked, *remarks_on(odds)],
        glance=lambda: list(_at_a_glance(odds)),
        figures=lambda: list(_charts(odds, drop, OptionComparison(odds), health.maximum)) if odds.rolls else [],
    )


def _mean(odds: AttackOdds) -> Value:
    return Value("mean", float(odds.mean), decimal(abs(odds.mean), 1))


def _lost(health: Health) -> int:
    return health.maximum - health.current + health.nonlethal


def _chances_to_drop(odds: AttackOdds, health: Health) -> tuple[list[Fraction], Sequence[Fraction | float], list[str]]:
    """Of going down, and of 0 hit points, with what the reader should know about them."""
    rules, rolls, tables = odds.rules, odds.rolls, odds.tables
    try:
        drop = odds.drop_chances(lost=_lost(health), nonlethal=health.nonlethal)
    except TooMuchWork as refusal:
        if odds.needs_two_totals(health.nonlethal):
            return [], [], [f"The chance to drop it is left out. {refusal}"]
        if all(each.points is None for each in tables.defences.dr):
            raise
        return [], [], ["The chance to drop it is left out: its DR can wear out in too many ways for exact odds."]
    if not (odds.most_nonlethal or health.nonlethal) or health.current <= 0:
        return drop, drop, []
    note = "The chance to drop it counts nonlethal damage, which staggers it or knocks it out."
    if odds.round.wounded or odds.round.later:
        return drop, [], [f"{note} The chance of 0 hit points is left out, since its defences change as you go."]
    try:
        zero = chances_of_zero(rules, rolls, tables.defences, health, odds.most_nonlethal, tables.recovery)
    except TooMuchWork:
        return drop, [], [f"{note} The chance of 0 hit points is left out: so much of both kinds is past the limit."]
    return drop, zero, [f"{note} The chance of 0 hit points by round {len(zero)} is {percent(zero[-1])}."]


def _start_rolling(target: Creature) -> dict[str, str]:
    if not target.hp:
        raise inputs.TARGET.error("Add its hit points, as in AC 24; hp 90.")
    return {VIEW.name: "dice"}


def _headline(odds: AttackOdds, mean: Value) -> list[str | Value]:
    if not odds.rolls:
        return [f"{odds.planned.why[0].text}, so ", mean, " damage"]
    faces = [str(face) for roll in odds.rolls if (face := roll.needs())]
    shown = faces if len(faces) <= 4 and len(set(faces)) > 1 else list(dict.fromkeys(faces))
    each = " on each attack" if len(shown) == 1 < len(faces) else ""
    need = f"You need {listed(shown)}{each}: " if 0 < len(shown) <= 4 else ""
    if odds.mean < 0:
        return [f"{need}it is healed for " if need else "It is healed for ", mean, " a round"]
    return [need, mean, " damage a round"]


def _likely_end(drop: Sequence[Fraction]) -> Value:
    round = next((at for at, chance in enumerate(drop, 1) if 2 * chance >= 1), None)
    text = f"{percent(drop[(round or len(drop)) - 1])} by round {round or len(drop)}"
    return Value("likely_round", round, text, "Chance to drop it")


def _at_a_glance(odds: AttackOdds) -> Iterator[Figure]:
    rows = []
    for (name, *others), alike in groupby(_row(odds, roll) for roll in odds.rolls):
        number = len(list(alike))
        rows.append([Cell(f"{name.text}, {number} times") if number > 1 else name, *others])
    if rows:
        yield DataGrid("", ("Attack", "Die needed", "Damage"), rows, folded=len(rows) > 6)


def _row(odds: AttackOdds, roll: AttackRoll) -> tuple[Cell, ...]:
    damage = damage_words(odds.rules, roll)
    if not (needed := roll.needs()):
        return Cell(roll.name), Cell("No roll"), Cell(damage)
    chance = f"{needed} ({percent(roll.chances().lands)})"
    return Cell(f"{roll.name} {signed(roll.bonus.value)}"), Cell(chance, needed), Cell(damage)


def _charts(
    odds: AttackOdds, drop: Sequence[Fraction] | None, weighing: OptionComparison, hp_left: int
) -> Iterator[Figure]:
    if len(odds.attacker.routines) > 1:
        routines = enumerate(odds.attacker.routines, 1)
        yield Passage("Its routines", [(f"{at}. {', '.join(map(str, routine))}", "") for at, routine in routines])
    yield weighing.chart()
    if drop and drop[0] >= _WITHIN_REACH:
        yield from weighing.finishing(hp_left)
    if drop:
        points = [(round, float(chance)) for round, chance in enumerate(drop, 1)]
        yield Chart(
            "The chance that it has dropped",
            "By the end of round",
            "Chance",
            [Series("Dropped", points)],
            "bars",
            percent=True,
        )
    try:
        yield distribution("The damage of one round", "Damage", odds.damage)
    except TooMuchWork as refusal:
        yield Passage("No chart of the round's damage", [(str(refusal), "")])


CALCULATOR = Calculator(
    "attack",
    "Attack",
    "What do I need to roll, how much will I deal, and which of my switches pay against this target?",
    INPUTS,
    answer,
    {"attack": "greatsword +14/+9 (2d6+10/19-20); BAB 8", "target": "AC 24, touch 12, flat-footed 22; hp 90; DR 5/—"},
    character=inputs.starting_attacker,
    rulings=(
        "damage-order",
        "massive-damage",
        "ranged-power-attack",
        "extra-attacks",
        "song-cap",
        "third-attack-penalty",
        "dr-stops",
        "smite-and-house-dr",
        "average-damage",
    ),
    remember=tuple(field.name for field in INPUTS if field not in (TOTAL, *RETIRED)),
)
