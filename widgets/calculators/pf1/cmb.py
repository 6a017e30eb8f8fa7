"""Combat Maneuver Bonus: for every maneuver, which ability counts, and the chance against a CMD."""

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import key, listed, printed
from rulespkg.pf1.attack import as_affected
from rulespkg.pf1.combatant import AGILE_MANEUVERS, AbilityUsed, Combatant
from rulespkg.pf1.conditions import miss_chance
from rulespkg.pf1.maneuvers import check as checks
from rulespkg.pf1.maneuvers.bonus import cmb, maneuver_ability, training_bonus
from rulespkg.pf1.maneuvers.catalogue import maneuvers
from rulespkg.pf1.maneuvers.check import Check
from rulespkg.pf1.maneuvers.maneuver import Maneuver
from rulespkg.pf1.modifiers import Modifier
from widgets.calculators.shared import d20_inputs as common
from widgets.calculators.shared.conditions import conditions_input, hindrances
from widgets.calculators.shared.d20 import die_value, not_counted
from widgets.calculators.shared.d20_inputs import BAB, DEX, FINESSE, FINESSE_FEAT, MODIFIERS, SIZE, STR, TARGET_SIZE
from widgets.calculators.shared.maneuvers import TRAINED, outcome_grid, outcome_strip, read_maneuver
from widgets.framework.answer import Answer, Value, Working, bonus_working, chance, modifier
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
CMD = optional_number("cmd", "Target's CMD", -20, 200, saved="monster", hint="Optional")
AGILE = switch("agile", "Agile Maneuvers (Agile Combatant) feat", fold=_FEATS)
INCORPOREAL = switch("incorporeal", "You are incorporeal", fold=_FEATS)
BONUS = number("bonus", "Bonus to this maneuver alone", -100, 100, hint="A trip weapon's enhancement, say", fold=_FEATS)
CONDITIONS = conditions_input("attack", "melee", "cmb", "str", "dex")


def answer(given: Given) -> Answer:
    rules, maneuver, defence = given.rules, given[MANEUVER], given[CMD]
    bonus, used = _bonus(given, maneuver), _ability(given, maneuver)
    headline: list[str | Value] = [f"{maneuver.title}: CMB " if maneuver else "CMB ", modifier("cmb", bonus.value)]
    facts = [Value("ability", used.ability, used.name, "Ability used")]
    working = [bonus_working(f"CMB for {maneuver.name}" if maneuver else "CMB", bonus)]
    notes = [*common.score_warnings(_attacker(given)), *not_counted(bonus), *hindrances(given[CONDITIONS])]
    check = None
    if refusal := _refusal(given, maneuver):
        notes.insert(0, f"Not possible: {refusal}.")
    elif defence is not None:
        check = Check(maneuver and _as_used(given, maneuver), bonus.value, defence)
        unseen = miss_chance(rules, given[CONDITIONS])
        headline += [
            ", ",
            chance("chance", checks.success_chance(rules, check, unseen)),
            f" against CMD {printed(defence)}",
        ]
        facts.append(die_value(checks.die_needed(rules, check), "Die needed"))
        spoiled = [Step(f"You cannot see, which spoils {unseen}% of successes", "core-concealment")] if unseen else []
        working.append(Working("The roll", checks.explained(rules, check) + spoiled))
    if given[TRAINED] != "none" and not (maneuver and training_bonus(maneuver, given[TRAINED])):
        notes.append("Improved and Greater feats count only once you choose a maneuver that has them.")

    def figures() -> list[Figure]:
        outcomes = (
            [outcome_grid(rules, check, miss_chance=miss_chance(rules, given[CONDITIONS]))]
            if check and maneuver
            else []
        )
        return [_every_maneuver(given), _reasons(given), *outcomes]

    hidden = [FINESSE_FEAT.name] * rules.has("dexterity-maneuvers") + ["maneuver-tie"] * (defence is None)
    return Answer(
        headline, working, facts, notes, lambda: [outcome_strip(rules, check)] if check else [], figures, hidden=hidden
    )


def _attacker(given: Given) -> Combatant:
    feats = frozenset([AGILE_MANEUVERS] if given[AGILE] else [])
    creature = common.combatant(given)._replace(feats=feats, finesse=given[FINESSE], incorporeal=given[INCORPOREAL])
    return common.with_weapon_finesse(given, creature)


def _ability(given: Given, maneuver: Maneuver | None) -> AbilityUsed:
    return maneuver_ability(given.rules, as_affected(given.rules, _attacker(given), given[CONDITIONS]), maneuver)


def _bonus(given: Given, maneuver: Maneuver | None) -> Derivation:
    modifiers = list(given[MODIFIERS])
    if maneuver is given[MANEUVER]:
        modifiers += training_bonus(maneuver, given[TRAINED]) if maneuver else []
        modifiers.append(Modifier("Bonus to this maneuver", given[BONUS], rule="core-maneuver-weapons"))
    return cmb(given.rules, _attacker(given), maneuver, conditions=given[CONDITIONS], modifiers=modifiers)


def _as_used(given: Given, maneuver: Maneuver) -> Maneuver:
    return maneuver.with_training(given[TRAINED]).between(given[SIZE], given[TARGET_SIZE])


def _refusal(given: Given, maneuver: Maneuver | None) -> str:
    return checks.refusal(maneuver, given[SIZE], given[TARGET_SIZE], bodiless=given[INCORPOREAL]) if maneuver else ""


def _every_maneuver(given: Given) -> DataGrid:
    rules, defence, every = given.rules, given[CMD], list(maneuvers(given.rules).values())
    rows = []
    for maneuver in every:
        bonus = _bonus(given, maneuver).value
        row = [
            Cell(maneuver.title, rule=maneuver.rule),
            modifier_cell(bonus),
            Cell(_ability(given, maneuver).ability.title()),
        ]
        if defence is not None and _refusal(given, maneuver):
            row.append(Cell("barred", 0, tone="faint"))
        elif defence is not None:
            odds = checks.success_chance(rules, Check(maneuver, bonus, defence), miss_chance(rules, given[CONDITIONS]))
            row.append(chance_cell(odds))
        rows.append(row)
    columns = ("Maneuver", "CMB", "Uses", "Chance")[: len(rows[0])]
    return DataGrid(
        "Every maneuver", columns, rows, next((at for at, m in enumerate(every) if m is given[MANEUVER]), None)
    )


def _reasons(given: Given) -> Passage:
    sharing: dict[AbilityUsed, list[str]] = {}
    for maneuver in maneuvers(given.rules).values():
        sharing.setdefault(_ability(given, maneuver), []).append(maneuver.name)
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
        *(TRAINED, BONUS, folded(MODIFIERS, _FEATS), AGILE, INCORPOREAL),
        *(folded(TARGET_SIZE, "Conditions and situation"), CONDITIONS),
    ),
    answer,
    {"maneuver": "trip", "bab": "4", "str": "1", "dex": "4", "finesse": "yes", "cmd": "18"},
    "pathfinal",
    rulings=("maneuver-tie",),
)
