"""The same character and monster under the base game, each layer and both."""

from collections.abc import Iterator, Mapping

from rulespkg.comparison.bout import Bout, Side, Turn
from rulespkg.comparison.builds import BUILDS
from rulespkg.games import LAYERS, PATHFINDER
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import capitalised, counted, listed, signed
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.odds.duel import LONGEST_DUEL
from rulespkg.pf1.rulings import MASSIVE_DAMAGE
from widgets.calculators.table import _matchup as inputs
from widgets.calculators.table._by_level import MEASURES, Measure, bouts_by_level, tenths
from widgets.calculators.table._matchup import TITLES
from widgets.framework.answer import Answer, Value, Working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.edition import EditionLike
from widgets.framework.figures import Chart, DataGrid, Figure, Passage
from widgets.framework.inputs import choice

_WEIGHED = {
    "three-action": "three actions",
    "pathfinal": "pathFinal Fantasy",
    "pathfinal,three-action": "both sets of house rules",
}
_CHARTS: dict[str, tuple[Measure, ...]] = {name: (each,) for name, each in MEASURES.items()}
_MOST_WORKED = 6  # kinds of attack that the working lists

WEIGH = choice(
    "weigh",
    "House rules to weigh",
    {"three-action": "three-action", "pathfinal": "pathfinal", "both": "pathfinal,three-action"},
    "three-action",
    labels={"three-action": "Three actions", "pathfinal": "pathFinal Fantasy"},
)
CHART = choice(
    "chart",
    "Chart from level 1 to 20",
    _CHARTS | {"all": tuple(MEASURES.values())},
    "standing",
    labels={name: each.title for name, each in MEASURES.items()} | {"all": "All four"},
)


def answer(given: Given) -> Answer:
    bouts = _bouts(given)
    return Answer(
        _headline(given, bouts[PATHFINDER], bouts[given[WEIGH]]),
        [Working(TITLES[id], list(_working(bouts[id]))) for id in (PATHFINDER, given[WEIGH])],
        facts=[
            Value(name, {id: measure.cell(bout).number for id, bout in bouts.items()}, "")
            for name, measure in MEASURES.items()
        ],
        notes=list(_remarks(given, bouts)),
        glance=lambda: [_side_by_side(given, bouts)],
        figures=lambda: list(_figures(given, bouts[PATHFINDER])),
        hidden=list(_hidden(given, bouts[PATHFINDER])),
    )


def fighter_by_level(edition: EditionLike, measure: str) -> Chart:
    """Under each set of rules, as the edition plays them."""
    return bouts_by_level(edition, inputs.Samples(BUILDS["fighter"]), edition.rulings).chart(MEASURES[measure])


def _bouts(given: Given) -> dict[str, Bout]:
    if inputs.is_own(given):
        return {
            id: inputs.bout_of(given, rules) for id, rules in inputs.rulesets(given.edition, given.rules.chosen).items()
        }
    samples = bouts_by_level(given.edition, inputs.samples_of(given), given.rules.chosen)
    return {id: samples.bout(id, given[inputs.LEVEL]) for id in TITLES}


def _headline(given: Given, before: Bout, after: Bout) -> list[str | Value]:
    def average(key: str, turn: Turn) -> Value:
        return Value(key, float(turn.mean), tenths(turn.mean))

    who = "You deal" if given[inputs.ATTACK] else f"A level {inputs.level_of(given)} {given[inputs.BUILD].name} deals"
    was, now = average("taken_before", before.taken), average("taken_after", after.taken)
    change: list[str | Value] = (
        ["stays at ", was._replace(text=""), now] if was.text == now.text else ["goes from ", was, " to ", now]
    )
    return [
        *(f"{who} ", average("dealt_before", before.standing), " a round in the base game and "),
        *(average("dealt_after", after.standing), f" with {_WEIGHED[given[WEIGH]]}. The monster's damage "),
        *change,
        ".",
    ]


def _side_by_side(given: Given, bouts: Mapping[str, Bout]) -> DataGrid:
    return DataGrid(
        "",
        ["Rules", *(measure.heading for measure in MEASURES.values())],
        [[TITLES[id], *(measure.cell(bout) for measure in MEASURES.values())] for id, bout in bouts.items()],
        lit_row=list(bouts).index(given[WEIGH]),
        download="house-rules-compared" if inputs.is_own(given) else "",
    )


def _figures(given: Given, bout: Bout) -> Iterator[Figure]:
    if not inputs.is_own(given):
        samples = bouts_by_level(given.edition, inputs.samples_of(given), given.rules.chosen)
        yield from (samples.chart(measure, given[inputs.LEVEL]) for measure in given[CHART])
        yield samples.sheet(given[CHART])
    yield Passage("What this assumes", list(_assumptions(given, bout)))


def _assumptions(given: Given, bout: Bout) -> Iterator[tuple[str, str]]:
    you, monster, level = bout.character, bout.monster, inputs.level_of(given)
    yield f"At level {level} you have {_figures_of(you)}.", ""
    cr, hit_dice = monster.target.defences.level, monster.attacker.attacks[0].hit.level
    rank = f"CR {cr}" if cr else "a CR under 1"
    yield f"The monster has {rank}, {counted(hit_dice, 'Hit Die', 'Hit Dice')}, {_figures_of(monster)}.", ""
    if inputs.is_own(given):
        yield "What you leave out comes from the sample character and a typical monster.", "table-compare-own"
    else:
        yield "Each level meets a typical monster of that CR, with no DR or weakness.", "table-compare-monsters"
    if given[inputs.TRADING]:
        yield "Each side uses Power Attack when it may, and when that raises its average.", "table-compare-assumptions"
    yield "In a duel both stand still and attack, and either is as likely to go first.", "table-compare-assumptions"
    yield "There are no spells, allies, healing or attacks of opportunity.", "table-compare-assumptions"


def _figures_of(side: Side) -> str:
    return f"AC {side.target.ac}, {side.target.hp} hp and BAB {signed(side.attacker.bab or 0)}"


def _working(bout: Bout) -> Iterator[Step]:
    turns = ("You", bout.standing, bout.monster), ("You", bout.moving, bout.monster)
    for who, turn, foe in (*turns, ("The monster", bout.taken, bout.character)):
        why = turn.planned.why[0]
        yield Step(f"{who}: {why.text[0].lower()}{why.text[1:]}. {_rolls(turn)}Average {tenths(turn.mean)}", why.rule)
        if turn is not bout.moving:
            yield from _adjustments(bout.rules, turn, foe)


def _rolls(turn: Turn) -> str:
    """ "Greatsword +11/+6 (2d6+9). ", with each weapon's damage as its line gives it."""
    by_weapon: dict[tuple[str, str], list[str]] = {}
    for roll in turn.planned.rolls:
        damage = " plus ".join(str(part.dice) for part in roll.attack.hit.parts) or "no damage"
        bonus = "with no roll" if roll.attack.bonus is None else signed(roll.bonus.value)
        by_weapon.setdefault((roll.attack.name, damage), []).append(bonus)
    lines = [
        f"{len(bonuses)} × {name} {bonuses[0]} ({damage})"
        if len(bonuses) > 1 and len(set(bonuses)) == 1
        else f"{name} {'/'.join(bonuses)} ({damage})"
        for (name, damage), bonuses in by_weapon.items()
    ]
    text = ", ".join(lines[:_MOST_WORKED]) + " and more" * (len(lines) > _MOST_WORKED)
    return text and f"{capitalised(text)}{', trading accuracy for damage' * turn.power_attack}. "


def _adjustments(rules: Ruleset, turn: Turn, foe: Side) -> Iterator[Step]:
    """What the rules do to the first hit of the turn, beyond the damage on its line."""
    for roll in turn.planned.rolls[:1]:
        if roll.hit.parts:
            on_the_line = {part.rule for part in roll.attack.hit.parts}
            steps = resolve(plan_hit(rules, roll.hit, foe.target.defences)).derivation.steps
            for step in steps:
                if step.amount and step.counts and step.rule not in on_the_line:
                    yield Step(f"{step.text}: {signed(step.amount)} on a middling hit", step.rule)


def _remarks(given: Given, bouts: Mapping[str, Bout]) -> Iterator[str]:
    rules = given.rules
    if off := [each.name for layer in rules.layers for each in layer.house_rules if not rules.has(each.id)]:
        yield f"Every row goes without what our table leaves out: {'; '.join(off)}."
    left_out: dict[str, list[str]] = {}
    for id, bout in bouts.items():
        for side in bout.character, bout.monster:
            for text in dict.fromkeys((*side.attacker.unread, *side.target.unread)):
                left_out.setdefault(text.rstrip("."), []).append(TITLES[id])
    by_rules: dict[tuple[str, ...], list[str]] = {}
    for text, titles in left_out.items():
        by_rules.setdefault(tuple(dict.fromkeys(titles)), []).append(text)
    for rows, texts in by_rules.items():
        where = "" if len(rows) == len(bouts) else f" under {listed(f'“{title}”' for title in rows)}"
        yield f"Not counted{where}: {'; '.join(texts)}."
    own, foe = given[inputs.ATTACK], given[inputs.TARGET]
    if own and len(own.routines) > 1:
        at = given[inputs.ROUTINE]
        yield f"This is routine {at} of your {len(own.routines)}: {own.routines[at - 1]}."
    if foe and len(foe.routines) > 1:
        yield f"The monster uses its first routine: {foe.routines[0]}."
    if own and any(each.paired is None for each in bouts[PATHFINDER].character.attacker.attacks):
        yield "A lone attack after a move keeps its printed bonus, even if that includes a penalty for the others."
    if any(bout.wins is None for bout in bouts.values()):
        yield f"A blank duel is past the limit for exact odds: {LONGEST_DUEL} rounds of damage, or a few seconds' work."
    if given.rules.ruling(MASSIVE_DAMAGE) == "on":
        yield "The duel leaves out death by massive damage."


def _hidden(given: Given, bout: Bout) -> Iterator[str]:
    own, foe = given[inputs.ATTACK], given[inputs.TARGET]
    if not own or len(own.routines) < 2:
        yield inputs.ROUTINE.name
    if inputs.is_own(given):
        yield CHART.name
    if not own:
        yield from (inputs.BAB.name, inputs.HAS_FEAT.name)
    if not (own or foe):
        yield from ("damage-order", "dr-stops")
    if given.rules.ruling(MASSIVE_DAMAGE) == "off":
        yield MASSIVE_DAMAGE.id
    if inputs.stated_level(given):
        yield inputs.LEVEL.name
    if foe and foe.routines:
        yield inputs.MONSTER_ATTACKS.name
    if not any(each.grip.ranged for side in (bout.character, bout.monster) for each in side.attacker.attacks):
        yield "ranged-power-attack"


CALCULATOR = Calculator(
    "compare",
    "House rules compared",
    "What would these house rules do to a character, and to the monsters, from level 1 to 20?",
    (inputs.BUILD, inputs.LEVEL, WEIGH, CHART, *inputs.DETAILS),
    answer,
    {"build": "fighter", "level": "1"},
    rules=",".join(LAYERS),
    needs=LAYERS,
    rulings=(
        *("extra-attacks", "third-attack-penalty", "average-damage", "dr-stops"),
        *("ranged-power-attack", "damage-order", "massive-damage"),
    ),
)
