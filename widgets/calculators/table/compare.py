"""The same character and monster under the base game, each layer and both."""

from collections.abc import Iterator, Mapping

from rulespkg.comparison.bout import Bout
from rulespkg.comparison.builds import BUILDS
from rulespkg.comparison.matchup import Matchup
from rulespkg.games import LAYERS, PATHFINDER
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import capitalised, counted, listed, signed
from rulespkg.pf1.armor_class import armor_class
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.target import left_out_as_target
from rulespkg.pf1.effects.owned import left_out_as_attacker
from rulespkg.pf1.injury.recovery import health_of, recovery_of
from rulespkg.pf1.injury.thresholds import WOUND_THRESHOLDS
from rulespkg.pf1.odds.attack_odds import AttackOdds
from rulespkg.pf1.odds.duel import LONGEST_DUEL
from rulespkg.pf1.rulings import MASSIVE_DAMAGE
from widgets.calculators.shared.by_edition import by_edition
from widgets.calculators.shared.creatures import CHARACTER_INPUTS, FOE_INPUTS
from widgets.calculators.shared.one_attack import changes_to_the_first
from widgets.calculators.table import _matchup as inputs
from widgets.calculators.table._by_level import MEASURES, BoutsByLevel, Measure, bouts_by_level, tenths
from widgets.calculators.table._matchup import OURS, title_of
from widgets.framework.answer import Answer, Omission, Value, Working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.edition import EditionLike
from widgets.framework.figures import Chart, DataGrid, Figure, Passage
from widgets.framework.inputs import Input, choice

_WEIGHED = {
    "three-action": "three actions",
    "pathfinal": "pathFinal Fantasy",
    "pathfinal,three-action": "both sets of house rules",
    OURS: "our table’s rules",
}
_CHARTS: dict[str, tuple[Measure, ...]] = {name: (each,) for name, each in MEASURES.items()}
_MOST_WORKED = 6  # kinds of attack that the working lists


def _weigh(edition: EditionLike) -> Input[str]:
    options = {"three-action": "three-action", "pathfinal": "pathfinal", "both": "pathfinal,three-action"}
    labels = {"three-action": "Three actions", "pathfinal": "pathFinal Fantasy", OURS: "Our table"}
    if edition.house_rules:
        options = {OURS: OURS, **options}
    return choice("weigh", "House rules to weigh", options, next(iter(options)), labels=labels)


WEIGH = by_edition(_weigh)
CHART = choice(
    "chart",
    "Chart from level 1 to 20",
    _CHARTS | {"all": tuple(MEASURES.values())},
    "standing",
    labels={name: each.title for name, each in MEASURES.items()} | {"all": "All four"},
)


def answer(given: Given) -> Answer:
    inputs.check_creatures(given)
    by_level = bouts_by_level(given.edition, inputs.matchup_of(given), given.rules.chosen)
    bouts = by_level.bouts(inputs.level_of(given))
    return Answer(
        _headline(given, bouts[PATHFINDER], bouts[given[WEIGH]]),
        [Working(title_of(id), list(_working(bouts[id]))) for id in (PATHFINDER, given[WEIGH])],
        facts=[
            Value(name, {id: measure.cell(bout).number for id, bout in bouts.items()}, "")
            for name, measure in MEASURES.items()
        ],
        notes=list(_remarks(given, bouts)),
        glance=lambda: [_side_by_side(given, bouts)],
        figures=lambda: list(_figures(given, by_level, bouts[PATHFINDER])),
        hidden=list(_hidden(given, bouts[PATHFINDER])),
    )


def fighter_by_level(edition: EditionLike, measure: str) -> Chart:
    """Under each set of rules, as the edition plays them."""
    return bouts_by_level(edition, Matchup(BUILDS["fighter"]), edition.rulings).chart(MEASURES[measure])


def _headline(given: Given, before: Bout, after: Bout) -> list[str | Value]:
    def average(key: str, turn: AttackOdds) -> Value:
        return Value(key, float(turn.mean), tenths(turn.mean))

    sample = f"A level {inputs.level_of(given)} {given[inputs.BUILD].name}"
    who = "You deal" if given.character.routines else f"{sample} deals"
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
        [[title_of(id), *(measure.cell(bout) for measure in MEASURES.values())] for id, bout in bouts.items()],
        lit_row=list(bouts).index(given[WEIGH]),
        download="house-rules-compared" if inputs.is_own(given) else "",
    )


def _figures(given: Given, by_level: BoutsByLevel, bout: Bout) -> Iterator[Figure]:
    if not inputs.is_own(given):
        yield from (by_level.chart(measure, given[inputs.LEVEL]) for measure in given[CHART])
        yield by_level.sheet(given[CHART])
    yield Passage("What this assumes", list(_assumptions(given, bout)))


def _assumptions(given: Given, bout: Bout) -> Iterator[tuple[str, str]]:
    you, monster = bout.taken.target, bout.standing.target
    yield f"At level {you.level} you have {_figures_of(bout, you, monster)}.", ""
    rank = f"CR {monster.cr}" if monster.whole_cr else "a CR under 1"
    yield (
        f"The monster has {rank}, {counted(monster.level, 'Hit Die', 'Hit Dice')}, {_figures_of(bout, monster, you)}.",
        "",
    )
    if inputs.is_own(given):
        yield "What you leave out comes from the sample character and a typical monster.", "table-compare-own"
    else:
        yield "Each level meets a typical monster of that CR, with no DR or weakness.", "table-compare-monsters"
    if given[inputs.TRADING]:
        yield (
            "Each side uses the best of its own switches, such as Power Attack.",
            "table-compare-assumptions",
        )
    yield "In a duel both stand still and attack, and either is as likely to go first.", "table-compare-assumptions"
    yield "There are no spells, allies, potions or attacks of opportunity.", "table-compare-assumptions"


def _figures_of(bout: Bout, creature: Creature, foe: Creature) -> str:
    ac, hp = armor_class(bout.rules, creature, foe).value, health_of(bout.rules, creature).maximum
    return f"AC {ac}, {hp} hp and BAB {signed(creature.bab or 0)}"


def _working(bout: Bout) -> Iterator[Step]:
    for who, turn in ("You", bout.standing), ("You", bout.moving), ("The monster", bout.taken):
        why = turn.planned.why[0]
        yield Step(f"{who}: {why.text[0].lower()}{why.text[1:]}. {_rolls(turn)}Average {tenths(turn.mean)}", why.rule)
        as_before = turn is bout.moving and turn.attacker == bout.standing.attacker
        if turn.rolls and not as_before:
            yield from changes_to_the_first(turn)


def _rolls(turn: AttackOdds) -> str:
    """ "Greatsword +11/+6 (2d6+9). ", with each weapon's damage as its line gives it."""
    by_weapon: dict[tuple[str, str], list[str]] = {}
    for roll in turn.rolls:
        bonus = signed(roll.bonus.value) if roll.swing.attack.rolled else "with no roll"
        by_weapon.setdefault((roll.name, _on_the_line(roll.swing.hit)), []).append(bonus)
    lines = [
        f"{len(bonuses)} × {name} {bonuses[0]} ({damage})"
        if len(bonuses) > 1 and len(set(bonuses)) == 1
        else f"{name} {'/'.join(bonuses)} ({damage})"
        for (name, damage), bonuses in by_weapon.items()
    ]
    text = ", ".join(lines[:_MOST_WORKED]) + " and more" * (len(lines) > _MOST_WORKED)
    return text and f"{capitalised(text)}. "


def _on_the_line(hit: Hit) -> str:
    """Strength and enhancement are part of the weapon's damage."""
    if not hit.parts:
        return "no damage"
    main, *others = (part.dice for part in hit.parts if not part.label)
    main = sum((part.dice for part in hit.parts if part.label), main)
    return " plus ".join(map(str, (main, *others)))


def _left_out(given: Given, bout: Bout) -> Iterator[str]:
    for typed, turn in (given.character, bout.standing), (given.foe, bout.taken):
        creature, healing = turn.attacker, recovery_of(bout.rules, turn.attacker).clauses
        yield from left_out_as_attacker(bout.rules, creature)
        yield from (text for text in left_out_as_target(bout.rules, creature) if text not in healing)
        yield from (str(each) for each in typed.effects if each not in creature.effects)
        yield from (step.text for step in turn.planned.refused)


def _remarks(given: Given, bouts: Mapping[str, Bout]) -> Iterator[str]:
    rules = given.rules
    if off := [each.name for layer in rules.layers for each in layer.house_rules if not rules.has(each.id)]:
        yield f"Every row goes without what our table leaves out: {'; '.join(off)}."
    if OURS in bouts:
        yield "“Our table” counts only the rules that are always on and change damage. Weigh each in “Is it balanced?”."
    left_out: dict[str, list[str]] = {}
    for id, bout in bouts.items():
        for text in _left_out(given, bout):
            left_out.setdefault(text.rstrip("."), []).append(title_of(id))
    by_rules: dict[tuple[str, ...], list[str]] = {}
    for text, titles in left_out.items():
        by_rules.setdefault(tuple(dict.fromkeys(titles)), []).append(text)
    for rows, texts in by_rules.items():
        where = "" if len(rows) == len(bouts) else f" under {listed(f'“{title}”' for title in rows)}"
        yield Omission(f"Not counted{where}: {'; '.join(texts)}.")
    own, foe = given.character, given.foe
    if given.chosen("character") and not own.routines:
        yield "Your character lists no attack, so the sample character's is used."
    if len(own.routines) > 1:
        yield f"This is routine {own.routine_number} of your {len(own.routines)}: {', '.join(map(str, own.routine))}."
    if len(foe.routines) > 1:
        which = "its first routine" if foe.routine_number == 1 else f"routine {foe.routine_number}"
        yield f"The monster uses {which}: {', '.join(map(str, foe.routine))}."
    if any(roll.swing.paired is None for roll in bouts[PATHFINDER].moving.rolls):
        yield "A lone attack after a move keeps its printed bonus, even if that includes a penalty for the others."
    if any(bout.wins is None for bout in bouts.values()):
        yield f"A blank duel is past a limit of exact odds, such as {LONGEST_DUEL} rounds or a few seconds' work."
    if given.rules.all(WOUND_THRESHOLDS):
        yield "The duel leaves out what wounds do to each side’s own attacks."
    if given.rules.ruling(MASSIVE_DAMAGE) == "on":
        yield "The duel leaves out death by massive damage."
    if any(health_of(rules, each).fights_on for each in (bouts[PATHFINDER].character, bouts[PATHFINDER].monster)):
        yield "The duel ends at 0 hit points, even for a creature that can fight on below that."


def _hidden(given: Given, bout: Bout) -> Iterator[str]:
    own = given.character
    if len(own.routines) < 2:
        yield inputs.ROUTINE.name
    if inputs.is_own(given):
        yield CHART.name
    if not own.routines:
        yield from (inputs.BAB.name, inputs.HAS_FEAT.name)
    if not (own.routines or own.defences or given[inputs.TARGET] or given.chosen("foe")):
        yield from ("damage-order", "dr-stops")
    if given.rules.ruling(MASSIVE_DAMAGE) == "off":
        yield MASSIVE_DAMAGE.id
    if own.level:
        yield inputs.LEVEL.name
    if given.foe.routines:
        yield inputs.MONSTER_ATTACKS.name
    if not any(each.grip.ranged for side in (bout.character, bout.monster) for each in wield(bout.rules, side)):
        yield "ranged-power-attack"


CALCULATOR = Calculator(
    "compare",
    "House rules compared",
    "What would these house rules do to a character, and to the monsters, from level 1 to 20?",
    (inputs.BUILD, inputs.LEVEL, WEIGH, CHART, *inputs.DETAILS, *CHARACTER_INPUTS, *FOE_INPUTS),
    answer,
    {"build": "fighter", "level": "1"},
    rules=",".join(LAYERS),
    needs=LAYERS,
    rulings=inputs.RULINGS,
)
