"""The exact chance that a dying creature stabilises by itself."""

from dataclasses import replace

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import counted, printed
from rulespkg.pf1.injury.dying import STABILISE_DC, dying_turns, stabilise_bonus
from rulespkg.pf1.injury.hit_points import Health, explain_state
from rulespkg.pf1.injury.recovery import fallen, health_of
from widgets.calculators.shared.creatures import CHARACTER_INPUTS
from widgets.framework.answer import Answer, Value, Working, amount, bonus_working, chance
from widgets.framework.bindings import describing
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import DataGrid
from widgets.framework.inputs import number, switch
from widgets.framework.plots import chance_cell

HP = number("hp", "Hit points now", -100, -1, -1)
CONSTITUTION = describing(
    number("constitution", "Constitution score", 1, 100, 10),
    "character",
    lambda creature, score: replace(creature, constitution=score),
    unless=lambda creature: creature.constitution is not None or "constitution" in creature.dashes,
)
BLEEDING = switch("bleeding", "Bleeding, or taking damage every round")


def answer(given: Given) -> Answer:
    health = replace(health_of(given.rules, fallen(given.rules, given.character)), current=given[HP])
    turns = dying_turns(given.rules, health, given[BLEEDING])
    if not turns:
        return _with_no_rolls(health)
    bonus = stabilise_bonus(health)
    rows = [
        (turn, printed(each.hit_points), f"{each.die_needed}+", chance_cell(each.stable_by_now))
        for turn, each in enumerate(turns, 1)
    ]
    odds = (
        f"Against DC {given.rules.value(STABILISE_DC)}, the first roll needs {turns[0].die_needed} or more",
        f"Each failure costs a hit point, so there is time for {counted(len(turns), 'roll')} at most",
    )
    return Answer(
        (chance("stabilises", turns[-1].stable_by_now), " chance to stabilise without help"),
        [bonus_working("The Constitution check", bonus.then(*(Step(text, STABILISE_DC.anchor) for text in odds)))],
        facts=[
            Value("die_needed", turns[0].die_needed, f"{turns[0].die_needed}+", "Next roll needs"),
            amount("rolls", len(turns), "Rolls left"),
        ],
        figures=lambda: [
            DataGrid("Turn by turn", ("Turn", "Hit points", "Needs", "Stable by now"), rows, folded=len(rows) > 12)
        ],
    )


def _with_no_rolls(health: Health) -> Answer:
    if health.state == "disabled":
        odds = int(health.regenerates or not health.ferocious)
        sentence, why = "it stays on its feet", explain_state(health)
    elif health.state != "dying":
        odds, sentence, why = 0, "it is already dead", explain_state(health)
    elif health.regenerates:
        odds, sentence, why = 1, "it regenerates", Step("Any healing stabilises it", "core-stabilising")
    else:
        odds, sentence, why = 0, "it needs help now", Step("Bleeding: every check fails", "core-stabilising")
    headline = (chance("stabilises", odds), f" chance: {sentence}")
    return Answer(headline, [Working("Why", [why])], tone="good" if odds else "bad")


CALCULATOR = Calculator(
    "stabilise",
    "Dying and stabilising",
    "Will a dying character pull through without help?",
    (HP, CONSTITUTION, BLEEDING, *CHARACTER_INPUTS),
    answer,
    {"hp": "-6", "constitution": "12"},
)
