"""One maneuver against one target: the common part of `maneuver`, `hamstring` and `throw`."""

from collections.abc import Sequence
from typing import NamedTuple

from rulespkg.kernel.derivation import Step, derive
from rulespkg.kernel.words import signed
from rulespkg.pf1.condition_list import named
from rulespkg.pf1.conditions import concealment_steps
from rulespkg.pf1.maneuvers import check as checks
from rulespkg.pf1.maneuvers.catalogue import TARGET_TRAITS
from rulespkg.pf1.maneuvers.check import Attempt, Check
from rulespkg.pf1.maneuvers.maneuver import Maneuver
from rulespkg.pf1.modifiers import Modifier, stacked
from widgets.calculators.shared.d20 import die_value
from widgets.calculators.shared.d20_inputs import MISS_CHANCE, SIZE, TARGET_SIZE
from widgets.calculators.shared.maneuvers import outcome_grid, outcome_strip, provoking
from widgets.framework.answer import Answer, Value, Working, amount, bonus_working, chance, total_working, verdict
from widgets.framework.calculator import Given
from widgets.framework.inputs import choice, number, optional_number, several, switch

CMB = number("cmb", "Your CMB", -50, 200, saved="character")
CMD = number("cmd", "Target's CMD", -20, 200, 10, saved="monster")
ROLL = optional_number("roll", "Your d20 roll", 1, 20, hint="Optional")
TRAITS = several(
    "target",
    "The target is",
    {trait: trait for trait in TARGET_TRAITS},
    labels={trait: words.capitalize() for trait, words in TARGET_TRAITS.items()},
    fold="The target",
)
STATE = choice(
    "target_state",
    "Its state",
    {"able": (), "stunned": ("stunned",), "helpless": ("helpless",)},
    "able",
    {"immobilised": "helpless", "immobilized": "helpless", "unconscious": "helpless", "paralyzed": "helpless"},
    labels={"able": "Able to resist", "helpless": "Helpless or immobilised"},
    hint="Enter its CMD as it stands in that state",
    fold="The target",
)
WOUND = number("aoo_damage", "Damage you took from its attack of opportunity", 0, 1000, fold="The target")

HOLDING = switch("holding", "You control a grapple with the target", only_with="throw")

ABOUT_THE_TARGET = (TRAITS, STATE, MISS_CHANCE, WOUND)


class ManeuverAnswer(NamedTuple):
    answer: Answer
    attempt: Attempt | None = None  # if the reader gave a roll


def tried(
    given: Given,
    maneuver: Maneuver,
    to_check: Sequence[Modifier] = (),
    to_cmd: Sequence[Modifier] = (),
    training: str = "none",
    traits: Sequence[str] = (),
) -> ManeuverAnswer:
    if refusal := checks.refusal(maneuver, given[SIZE], given[TARGET_SIZE], (*given[TRAITS], *traits)):
        return ManeuverAnswer(
            Answer(
                (verdict("allowed", False, no="Not possible"), f": {refusal}"),
                [Working(maneuver.title, [Step(f"Ruled out: {refusal}", maneuver.rule)])],
                facts=[Value("chance", 0.0, "")],
                tone="bad",
            )
        )
    rules, state, face, miss_chance = given.rules, named(given.rules, *given[STATE]), given[ROLL], given[MISS_CHANCE]
    bonus = derive(
        Step("Your CMB", "core-cmb", given[CMB]),
        *stacked([*to_check, *checks.openings(state), checks.wounded(given[WOUND])]),
    )
    defence = derive(Step("The target's CMD", "core-cmd", given[CMD]), *stacked(to_cmd))
    check = Check(maneuver, bonus.value, defence.value, checks.cannot_resist(state))
    needed, likelihood = checks.die_needed(rules, check), checks.success_chance(rules, check, miss_chance)
    steps = checks.explained(rules, check) + concealment_steps(miss_chance, "successes")
    attempt = None if face is None else checks.attempt(rules, check, face)
    headline: tuple[str | Value, ...]
    if attempt:
        steps.append(
            Step(f"Your {face} gives a margin of {signed(attempt.margin)}: {attempt.text.lower()}", maneuver.rule)
        )
        headline = (
            verdict("succeeded", attempt.succeeded, "Success", "Failure"),
            ". ",
            Value("result", attempt.text, attempt.text),
        )
        facts = [
            amount("margin", attempt.margin, "Margin"),
            chance("chance", likelihood, "Chance of success"),
            die_value(needed, "Die needed"),
        ]
    else:
        headline = (
            f"{maneuver.title} works ",
            chance("chance", likelihood),
            " of the time: you need ",
            die_value(needed),
        )
        facts = []
    answer = Answer(
        headline,
        [
            bonus_working("Your check", bonus),
            total_working("The defence", defence),
            Working("The roll", steps),
        ],
        facts=[*facts, Value("allowed", True, "")],
        notes=[provoking(maneuver, training)],
        glance=lambda: [outcome_strip(rules, check)],
        figures=lambda: [outcome_grid(rules, check, face, miss_chance)],
        hidden=[] if maneuver.asks_to_exceed else ["maneuver-tie"],
        tone="plain" if not attempt else "good" if attempt.succeeded else "bad",
    )
    return ManeuverAnswer(answer, attempt)
