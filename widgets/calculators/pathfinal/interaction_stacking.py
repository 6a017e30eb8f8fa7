"""A physElemental hit on a creature with one interaction for physical damage and another for the element."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import LARGEST_NUMBER
from rulespkg.pathfinal.damage.stacking import grid_entry, stacked_ac, stacked_hit
from widgets.calculators.pathfinal._stacking_grid import entry, grid
from widgets.calculators.shared.damage_inputs import interaction
from widgets.calculators.shared.damage_results import loss_values, tone_of
from widgets.framework.answer import Answer, Value, Working, modifier
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number

AMOUNT = number("amount", "PhysElemental damage", 0, LARGEST_NUMBER)
PHYSICAL = interaction("physical", "To physical, it is")
ELEMENT = interaction("element", "To the element, it is")


def answer(given: Given) -> Answer:
    rules, dealt, physical, element = given.rules, given[AMOUNT], given[PHYSICAL], given[ELEMENT]
    outcome = stacked_hit(rules, dealt, physical, element)
    headline, facts = loss_values(outcome.taken, outcome.healed)
    found = grid_entry(rules, physical, element)
    if not isinstance(found, str):
        facts.append(Value("multiplier", float(found), entry(rules, physical, element).text, "Multiplier"))
    working = [Step("PhysElemental damage dealt", "pathfinal-physelemental", dealt), *outcome.derivation.steps[1:]]
    if physical == element == "none":
        working.append(Step("No interaction on either side: normal damage", "pathfinal-interaction-stacking"))
    for penalty in stacked_ac(rules, physical, element):
        facts.append(modifier("ac", penalty.amount, "Its AC against the attack"))
        working.append(Step("Being Weak on either side also lowers its AC, but only once", penalty.rule))
    return Answer(
        headline,
        [Working("The damage", working, str(outcome.taken))],
        facts,
        glance=lambda: [grid(rules, (physical, element))],
        figures=lambda: [grid(rules, (physical, element), dealt)._replace(folded=True)],
        tone=tone_of(outcome.taken, outcome.healed),
    )


CALCULATOR = Calculator(
    "interaction-stacking",
    "Interaction stacking",
    "How much does a physElemental hit deal when both of its sides meet an interaction?",
    (PHYSICAL, ELEMENT, AMOUNT),
    answer,
    {"amount": "20", "physical": "weak", "element": "weak"},
    rules="pathfinal",
    needs=("pathfinal",),
    house_rule="interaction-stacking",
)
