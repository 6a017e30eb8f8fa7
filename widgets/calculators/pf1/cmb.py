"""Combat Maneuver Bonus: for every maneuver, which ability counts, and the chance against a CMD."""

from dataclasses import replace

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import key, listed, printed
from rulespkg.pf1.combatant import AbilityUsed
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.maneuvers import check as checks
from rulespkg.pf1.maneuvers.bonus import AGILE_MANEUVERS, cmb, maneuver_ability, training_bonus
from rulespkg.pf1.maneuvers.catalogue import maneuvers
from rulespkg.pf1.maneuvers.maneuver import Maneuver
from rulespkg.pf1.modifiers import Modifier
from widgets.calculators.shared import d20_inputs as common
from widgets.calculators.shared.conditions import conditions_input
from widgets.calculators.shared.creatures import CHARACTER_INPUTS, FOE_INPUTS, feat
from widgets.calculators.shared.d20 import die_value, not_counted
from widgets.calculators.shared.d20_inputs import BAB, FINESSE, FINESSE_FEAT, SIZE, TARGET_SIZE
from widgets.calculators.shared.maneuvers import (
    TRAINED,
    check_steps,
    hindrances,
    maneuver_figure,
    outcome_grid,
    outcome_strip,
    read_maneuver,
    trained,
)
from widgets.calculators.shared.one_attack import unless_plain
from widgets.framework.answer import Answer, Value, Working, bonus_working, chance, modifier, total_working
from widgets.framework.bindings import describing
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Cell, DataGrid, Figure, Passage
from widgets.framework.inputs import Input, folded, number, optional_number, switch
from widgets.framework.plots import chance_cell, modifier_cell

_FEATS = "Feats and bonuses"


def _read(typed: str, rules: Ruleset) -> Maneuver | None:
    return None if key(typed) in ("any", "general", "none", "all") else read_maneuver(typed, rules)


MANEUVER = Input(
    "maneuver",
    "Maneuver",
    "choice",
    "any",
    _read,
    {"labels": {"any": "In general"}},
    lambda rules: {"any": None, **maneuvers(rules)},
)
CMD = maneuver_figure(optional_number("cmd", "Target's CMD", -20, 200, hint="Optional"), "foe", "cmd")
STR, DEX = common.abilities(lambda creature: creature.cmb is not None)
AGILE = feat(switch("agile", "Agile Maneuvers (Agile Combatant) feat", fold=_FEATS), AGILE_MANEUVERS)
INCORPOREAL = describing(
    switch("incorporeal", "You are incorporeal", fold=_FEATS),
    "character",
    lambda creature, bodiless: replace(creature, subtypes=("incorporeal",)) if bodiless else creature,
)
MODIFIERS = folded(common.modifiers_input("cmb"), _FEATS)
BONUS = number("bonus", "Bonus to this maneuver alone", -100, 100, hint="A trip weapon's enhancement, say", fold=_FEATS)
CONDITIONS = conditions_input("attack", "melee", "cmb", "str", "dex")


def answer(given: Given) -> Answer:
    rules, maneuver, foe = given.rules, given[MANEUVER], given.foe
    attacker = _attacker(given, maneuver)
    bonus, used = cmb(rules, attacker, maneuver, foe), maneuver_ability(rules, attacker, maneuver)
    headline: list[str | Value] = [f"{maneuver.title}: CMB " if maneuver else "CMB ", modifier("cmb", bonus.value)]
    facts = [Value("ability", used.ability, used.name, "Ability used")]
    working = [bonus_working(f"CMB for {maneuver.name}" if maneuver else "CMB", bonus)]
    notes = [*common.score_warnings(given), *not_counted(bonus), *hindrances(rules, attacker, foe)]
    notes += common.not_printed(given, cmb="CMB")
    planned, strips = None, []
    if maneuver and (refusal := checks.refusal(rules, attacker, foe, maneuver)):
        notes.insert(0, f"Not possible: {refusal}.")
    elif given[CMD] is not None:
        planned = checks.plan_check(rules, attacker, foe, maneuver)
        check = planned.check
        headline += [", ", chance("chance", checks.success_chance(rules, planned))]
        headline.append(f" against CMD {printed(check.cmd)}")
        strips.append(outcome_strip(rules, check))
        facts.append(die_value(checks.die_needed(rules, check), "Die needed"))
        working += [bonus_working("Your check", planned.bonus)] if planned.bonus != bonus else []
        working += unless_plain(total_working("The defence", planned.defence))
        working.append(Working("The roll", check_steps(rules, planned)))
    if given[TRAINED] != "none" and not (maneuver and training_bonus(maneuver, given[TRAINED])):
        notes.append("Improved and Greater feats count only once you choose a maneuver that has them.")

    def figures() -> list[Figure]:
        outcomes = [outcome_grid(rules, planned.check, miss_chance=planned.miss_chance)] if planned and maneuver else []
        return [_every_maneuver(given), _reasons(given), *outcomes]

    hidden = [FINESSE_FEAT.name] * rules.has("dexterity-maneuvers") + ["maneuver-tie"] * (given[CMD] is None)
    return Answer(headline, working, facts, notes, lambda: strips, figures, hidden=hidden)


def _attacker(given: Given, maneuver: Maneuver | None) -> Creature:
    """What the reader says of one maneuver counts for no other."""
    if maneuver is not given[MANEUVER]:
        return given.character
    bonus = Modifier("Bonus to this maneuver", given[BONUS], rule="core-maneuver-weapons")
    return trained(given, maneuver).with_modifiers("cmb", bonus)


def _every_maneuver(given: Given) -> DataGrid:
    rules, foe, every = given.rules, given.foe, list(maneuvers(given.rules).values())
    rows = []
    for maneuver in every:
        attacker = _attacker(given, maneuver)
        row = [
            Cell(maneuver.title, rule=maneuver.rule),
            modifier_cell(cmb(rules, attacker, maneuver, foe).value),
            Cell(maneuver_ability(rules, attacker, maneuver).ability.title()),
        ]
        if given[CMD] is not None and checks.refusal(rules, attacker, foe, maneuver):
            row.append(Cell("barred", 0, tone="faint"))
        elif given[CMD] is not None:
            row.append(chance_cell(checks.success_chance(rules, checks.plan_check(rules, attacker, foe, maneuver))))
        rows.append(row)
    columns = ("Maneuver", "CMB", "Uses", "Chance")[: len(rows[0])]
    lit = next((at for at, each in enumerate(every) if each is given[MANEUVER]), None)
    return DataGrid("Every maneuver", columns, rows, lit)


def _reasons(given: Given) -> Passage:
    sharing: dict[AbilityUsed, list[str]] = {}
    for maneuver in maneuvers(given.rules).values():
        sharing.setdefault(maneuver_ability(given.rules, given.character, maneuver), []).append(maneuver.name)
    lines = [
        (f"{used.name} for {listed(names) if len(sharing) > 1 else 'them all'}: {used.reason}.", used.rule)
        for used, names in sharing.items()
    ]
    return Passage("Which ability counts, and why", lines)


CALCULATOR = Calculator(
    "cmb",
    "Combat Maneuver Bonus",
    "What is my CMB for each maneuver, and how likely is it to work?",
    (
        *(MANEUVER, BAB, STR, DEX, SIZE, CMD, FINESSE, FINESSE_FEAT),
        *(TRAINED, BONUS, MODIFIERS, AGILE, INCORPOREAL),
        *(folded(TARGET_SIZE, "Conditions and situation"), CONDITIONS, *CHARACTER_INPUTS, *FOE_INPUTS),
    ),
    answer,
    {"maneuver": "trip", "bab": "4", "str": "1", "dex": "4", "finesse": "yes", "cmd": "18"},
    "pathfinal",
    rulings=("maneuver-tie",),
)
