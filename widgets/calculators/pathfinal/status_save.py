"""A save against a status, for a creature that may be Weak or Strong to it."""

from dataclasses import replace
from typing import Any

from rulespkg.kernel.words import counted
from rulespkg.pathfinal.damage.interactions import ALL_STATUSES, interaction_with
from rulespkg.pathfinal.damage.statuses import Status, afflict
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.d20 import FACES
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.saves import SAVES, save_bonus
from widgets.calculators.shared.creatures import FOE_INPUTS
from widgets.calculators.shared.damage_inputs import interaction
from widgets.calculators.shared.one_attack import unless_plain
from widgets.framework.answer import Answer, Value, Working, bonus_working, chance, verdict
from widgets.framework.bindings import describing, stated
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number, optional_number, switch
from widgets.framework.plots import faces_strip


def _saving_at(creature: Creature, bonus: int) -> Creature:
    unprinted: dict[str, Any] = {save: bonus for save in SAVES if getattr(creature, save) is None}
    return replace(creature, **unprinted)


SPECIFIC = interaction("status", "To this status, the target is")
BLANKET = stated(
    interaction("all_statuses", "To all statuses, it is", absorb=False),
    "foe",
    lambda rules, foe: interaction_with(defences_of(rules, foe), ALL_STATUSES),
)
SAVE = choice("save", "The save", {save: save for save in SAVES}, "fortitude")
BONUS = describing(
    number("bonus", "Its save bonus", -50, 200),
    "foe",
    _saving_at,
    unless=lambda foe: None not in (foe.fortitude, foe.reflex, foe.will),
)
DC = optional_number("dc", "Save DC", 0, 200, hint="Blank if there is no save")
ROUNDS = optional_number("rounds", "Duration in rounds", 1, 100_000, hint="Blank if instant or permanent")
ROLL = optional_number("roll", "Its d20 shows", 1, 20, fold="The roll and the status")
POISON = switch("poison", "The status is Poison", fold="The roll and the status")
HELPFUL = switch("helpful", "The status is helpful, as Haste is", fold="The roll and the status")


def answer(given: Given) -> Answer:
    status = Status(given[DC], given[ROUNDS], not given[HELPFUL], given[POISON])
    bonus = save_bonus(given.rules, given.foe, given[SAVE])
    result = afflict(given.rules, status, bonus.value, given[SPECIFIC], given[BLANKET])
    odds, face = chance("chance", result.chance, "Chance that it takes hold"), given[ROLL]
    facts = [Value("rounds", result.rounds, counted(result.rounds, "round") if result.rounds else "", "It lasts")]
    headline: list[str | Value] = [odds, " that it takes hold"]
    if face is not None:
        headline = [verdict("afflicted", face not in result.escapes, "It takes hold", "The target escapes it")]
        facts.append(odds)
    strip = faces_strip("Its d20", FACES, result.escapes, "Escapes", "Afflicted")
    return Answer(
        headline,
        [*unless_plain(bonus_working("Its save bonus", bonus)), Working("The save", result.steps)],
        facts,
        glance=lambda: [] if status.dc is None else [strip],
    )


CALCULATOR = Calculator(
    "status-save",
    "Save against a status",
    "How likely is a status to take hold, and for how long?",
    (SPECIFIC, BLANKET, SAVE, BONUS, DC, ROUNDS, ROLL, POISON, HELPFUL, *FOE_INPUTS),
    answer,
    {"status": "strong", "bonus": "4", "dc": "17", "rounds": "5"},
    rules="pathfinal",
    needs=("pathfinal",),
    house_rule="status-interactions",
)
