"""A round of attacks on one target: the dice needed, the exact odds, advice, and then the rolling."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice
from rulespkg.kernel.odds import TooMuchWork
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted, listed, printed, signed
from rulespkg.pf1.d20 import die_needed
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.odds.blows import Blow, Round
from rulespkg.pf1.odds.landing import Against
from rulespkg.pf1.odds.nonlethal import chances_of_zero, most_nonlethal
from rulespkg.pf1.odds.planning import AttackRoll, Planned, plan_round
from rulespkg.pf1.odds.recovery import stopping
from rulespkg.pf1.odds.rounds import check_hit_points, drop_chances, mean_damage, round_damage
from rulespkg.pf1.odds.sides import Target
from rulespkg.pf1.rulings import MASSIVE_DAMAGE
from widgets.calculators.table import _attack_inputs as inputs
from widgets.calculators.table._attack_inputs import AttackSetup, scene
from widgets.calculators.table._log import LOG, LOG_OF, TargetState, log_for, replay
from widgets.calculators.table._rolling import DICE_INPUTS, RolledFight, rolling_answer
from widgets.calculators.table._weighing import OptionComparison
from widgets.framework.answer import Answer, Button, Value, Working, bonus_working, decimal, percent, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Cell, Chart, DataGrid, Figure, Passage, Series
from widgets.framework.inputs import choice
from widgets.framework.plots import distribution

VIEW = choice("view", "What to show", {"odds": "odds", "dice": "dice"}, "odds")._replace(control="state")
INPUTS = (*inputs.SIDES, *DICE_INPUTS, *inputs.TOGGLES, *inputs.SHORT_FORM, *inputs.DETAILS, VIEW, LOG, LOG_OF)

_ODDS = "table-exact-odds"
_KEEN = "Keen does not widen an attack line's threat range. Write the wider range in the line, as in 17-20."
_WITHIN_REACH = 0.05  # the chance to drop it this round from which that is worth a chart
_MOST_WORKED = 6  # kinds of attack whose working is listed


def answer(given: Given) -> Answer:
    rules, here = given.rules, scene(given)
    target, name = here.target, here.target_block.name
    identity = f"{name} {target.hp}".strip()
    log = log_for(given, identity)
    standings = list(replay(rules, target, log.events))
    now = standings[-1]
    here = here._replace(target=target._replace(defences=now.defences))
    planned = plan_round(rules, here.attacker, here.target, here.tactics)
    against = Against(rules, now.defences, target.recovery)
    attacks = against.round(planned.rolls)
    try:
        check_hit_points(target.hp or 0)
    except TooMuchWork as refusal:
        raise inputs.TARGET.error(str(refusal)) from None
    try:
        drop = drop_chances(attacks, target.hp, lost=now.lost) if target.hp else None
        mean = mean_damage(attacks)
        zero, bruising = _apart_from_nonlethal(rules, planned.rolls, now, against, target, drop) if drop else (None, [])
    except TooMuchWork as refusal:
        raise inputs.ATTACK.error(str(refusal)) from None
    values = [
        Value("mean", float(mean), decimal(abs(mean), 1)),
        Value("drop", [float(each) for each in zero] if zero else None, ""),
        Value("down", [float(each) for each in drop] if drop else None, ""),
        Value("needed", [_needed(roll) for roll in planned.rolls], ""),
        Value("bonuses", [roll.bonus.value for roll in planned.rolls], ""),
    ]
    working = list(_working(rules, here, planned, attacks))
    if given[VIEW] == "dice" and target.hp and planned.rolls:
        fight = RolledFight(name or "The target", identity, planned.rolls, log, standings, target.recovery)
        rolled = rolling_answer(given, fight)
        return rolled._replace(
            working=[*rolled.working, *working],
            facts=[each._replace(text="") for each in values],
            buttons=[*rolled.buttons, Button("odds", "Back to the odds", lambda: {VIEW.name: "odds"})],
            hidden=[*rolled.hidden, *here.hidden, *(field.name for field in (*inputs.SIDES, *inputs.SHORT_FORM))],
        )
    weighing = OptionComparison(rules, here, against)
    unstated = ["The base attack bonus is taken as +0."] if given[inputs.WEAPON] and given[inputs.BAB] is None else []
    wounded = f"It is down to {printed(now.health.current)} hp, and the odds start from there."
    return Answer(
        _headline(planned, values[0]),
        working,
        facts=[*values[1:], *weighing.facts, *([_likely_end(drop)] if drop else [])],
        notes=[
            *([wounded] if log.events else []),
            *unstated,
            *([_KEEN] if inputs.is_keen(given) and not given[inputs.WEAPON] else []),
            *weighing.notes(),
            *bruising,
            *_remarks(rules, here, planned),
        ],
        glance=lambda: list(_at_a_glance(rules, here, planned.rolls, attacks.blows)),
        figures=lambda: list(_charts(attacks, drop, weighing, (target.hp or 0) - now.lost)) if planned.rolls else [],
        buttons=[Button("dice", "Roll it out", lambda: _start_rolling(here), main=True, enabled=bool(planned.rolls))],
        hidden=[*here.hidden, MASSIVE_DAMAGE.id, *(field.name for field in DICE_INPUTS)],
    )


def _apart_from_nonlethal(
    rules: Ruleset,
    rolls: Sequence[AttackRoll],
    now: TargetState,
    against: Against,
    target: Target,
    drop: list[Fraction],
) -> tuple[Sequence[Fraction | float], list[str]]:
    a_round = most_nonlethal(rules, rolls, against.worn_down(rolls))
    if not (a_round or now.health.nonlethal) or now.health.current <= 0:
        return drop, []
    note = "The chance to drop it counts nonlethal damage, which staggers it or knocks it out."
    try:
        zero = chances_of_zero(rules, rolls, now.defences, now.health, a_round, target.recovery)
    except TooMuchWork:
        return [], [f"{note} The chance of 0 hit points is left out: so much of both kinds is past the limit."]
    return zero, [f"{note} The chance of 0 hit points by round {len(zero)} is {percent(zero[-1])}."]


def _start_rolling(here: AttackSetup) -> dict[str, str]:
    if not here.target.hp:
        raise inputs.TARGET.error("Add its hit points, as in AC 24; hp 90.")
    return {VIEW.name: "dice"}


def _needed(roll: AttackRoll) -> int | None:
    return None if roll.attack.bonus is None else die_needed(roll.bonus.value, roll.ac.value)


def _headline(planned: Planned, mean: Value) -> list[str | Value]:
    if not planned.rolls:
        return [f"{planned.why[0].text}: ", mean, " damage"]
    faces = [str(face) for face in map(_needed, planned.rolls) if face]
    shown = faces if len(faces) <= 4 and len(set(faces)) > 1 else list(dict.fromkeys(faces))
    each = " on each attack" if len(shown) == 1 < len(faces) else ""
    need = f"You need {listed(shown)}{each}: " if 0 < len(shown) <= 4 else ""
    heals = isinstance(mean.data, float) and mean.data < 0
    return (
        [f"{need}it is healed for " if need else "It is healed for ", mean, " a round"]
        if heals
        else [need, mean, " damage a round"]
    )


def _likely_end(drop: Sequence[Fraction]) -> Value:
    round = next((at for at, chance in enumerate(drop, 1) if 2 * chance >= 1), None)
    text = f"{percent(drop[(round or len(drop)) - 1])} by round {round or len(drop)}"
    return Value("likely_round", round, text, "Chance to drop it")


def _remarks(rules: Ruleset, here: AttackSetup, planned: Planned) -> Iterator[str]:
    printed_bab = here.own_block.figures.get("bab")
    if printed_bab not in (None, here.attacker.bab):
        yield f"The base attack bonus that you entered is used, in place of this attacker's {signed(printed_bab or 0)}."
    if inputs.LEVEL.offered(rules) and not here.attacker.attacks[0].hit.level:
        yield "These rules add damage by level. Enter yours under “Weapon and bonuses”."
    yield from here.target.defences.notes
    if rules.ruling(MASSIVE_DAMAGE) == "on":
        yield "The chance to drop it leaves out death by massive damage."
    if here.target.hp is None:
        yield "Add the target's hit points (hp 90) to see the chance to drop it."
    if here.target.defences.dr and any(
        roll.hit.parts and _formless(roll, here.target.defences) for roll in planned.rolls
    ):
        yield "Its DR depends on the kind of weapon. Add bludgeoning, piercing or slashing to the weapon's qualities."
    counted_in = here.target.recovery.clauses
    if counted_in and here.target.hp:
        yield _on_healing(rules, here.target, planned.rolls)
    special = [each for each in here.own_block.unread if each.lower().startswith(("special at", "melee", "ranged"))]
    for whose, unread in (
        ("attack", [*here.attacker.unread, *special]),
        ("target", [each for each in here.target.unread if each not in counted_in]),
    ):
        if unread:
            yield f"Not in these odds, from the {whose}: {'; '.join(each.rstrip('.') for each in unread)}.".replace(
                "?.", "?"
            )


def _on_healing(rules: Ruleset, target: Target, rolls: Sequence[AttackRoll]) -> str:
    text = f"The chance to drop it counts its {listed(target.recovery.clauses)} between your rounds."
    if not target.recovery.regeneration:
        return text
    plans = (plan_hit(rules, hit, target.defences) for hit in {roll.hit for roll in rolls} if hit.parts)
    if any(not dose.settled for plan in plans for dose in stopping(rules, target.recovery, plan)):
        return f"{text} It does not regenerate after a round in which that damage of yours got through."
    return f"{text} Nothing in this attack stops the regeneration, so it can drop but not die."


def _formless(roll: AttackRoll, defences: Defences) -> bool:
    main = roll.hit.parts[0].type
    by_form = any(form in str(each) for each in defences.dr for form in ("bludgeoning", "piercing", "slashing"))
    return by_form and main.physical and not main.forms


def _working(rules: Ruleset, here: AttackSetup, planned: Planned, attacks: Round) -> Iterator[Working]:
    built = any(step.amount for step in here.attacker.working)
    if here.attacker.working:
        yield Working("Your weapon", here.attacker.working, signed(here.attacker.attacks[0].bonus or 0) * built)
    rolls = [roll for roll in planned.rolls if roll.attack.bonus is not None]
    for ac in list(dict.fromkeys(roll.ac for roll in rolls))[:_MOST_WORKED]:
        yield total_working("The target's AC", ac)
    for name, bonus in list(dict.fromkeys((roll.attack.name, roll.bonus) for roll in rolls))[:_MOST_WORKED]:
        if len(bonus.steps) > 1:
            yield bonus_working(f"To hit: {name}", bonus)
    for name, hit, grip in list(
        dict.fromkeys((each.attack.name, each.hit, each.attack.grip) for each in planned.rolls)
    )[:_MOST_WORKED]:
        if hit.parts:
            outcome = resolve(plan_hit(rules, hit, here.target.defences))
            held = [Step(f"Grip: {grip.words.lower()}", "core-power-attack")] if here.tactics.power_attack else []
            yield Working(f"A middling hit: {name}", [*held, *outcome.derivation.steps], printed(outcome.taken))
    closing = Step("The odds count every miss, hit and critical, and every face of the damage dice", _ODDS)
    yield Working("The round", [*planned.why, closing], counted(len(attacks.blows), "attack"))


def _at_a_glance(
    rules: Ruleset, here: AttackSetup, rolls: Sequence[AttackRoll], blows: Sequence[Blow]
) -> Iterator[Figure]:
    rows: list[list[str | Cell]] = []
    for (roll, chances), alike in groupby(zip(rolls, (blow.chances for blow in blows), strict=True)):
        number, needed = len(list(alike)), _needed(roll)
        name = f"{roll.attack.name} {signed(roll.bonus.value)}" if needed else roll.attack.name
        doses = plan_hit(rules, roll.hit, Defences()).doses if roll.hit.parts else []
        damage = [f"{dose.dice}{'' if dose.type.name == 'physical' else f' {dose.type.name}'}" for dose in doses]
        rows.append(
            [
                f"{name}, {number} times" if number > 1 else name,
                Cell(f"{needed} ({percent(chances.lands)})" if needed else "No roll", needed),
                " + ".join(damage or [str(Dice())]),
            ]
        )
    if rows:
        yield DataGrid("", ("Attack", "Die needed", "Damage"), rows, folded=len(rows) > 6)
    if len(here.own_block.routines) > 1:
        lines = [(f"{at}. {routine}", "") for at, routine in enumerate(here.own_block.routines, 1)]
        yield Passage("Its routines", lines)


def _charts(
    attacks: Round, drop: Sequence[Fraction] | None, weighing: OptionComparison, hp_left: int
) -> Iterator[Figure]:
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
        yield distribution("The damage of one round", "Damage", round_damage(attacks))
    except TooMuchWork as refusal:
        yield Passage("No chart of the round's damage", [(str(refusal), "")])


CALCULATOR = Calculator(
    "attack",
    "Attack",
    "What do I need to roll, how much will I deal, and is Power Attack worth it against this target?",
    INPUTS,
    answer,
    {"attack": "greatsword +14/+9 (2d6+10/19-20); BAB 8", "target": "AC 24; hp 90; DR 5/—"},
    rulings=(
        "damage-order",
        "massive-damage",
        "ranged-power-attack",
        "extra-attacks",
        "third-attack-penalty",
        "dr-stops",
        "average-damage",
    ),
    remember=tuple(field.name for field in INPUTS if field not in DICE_INPUTS),
)
