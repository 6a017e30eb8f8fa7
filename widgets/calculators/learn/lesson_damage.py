"""A first damage roll."""

from collections.abc import Iterator

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.damage.plan import Plan
from widgets.calculators.learn._lesson import LEVEL, SWORD, sword_hit, sword_plan, throw_button
from widgets.framework.answer import Answer, Value, Working, amount
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import optional_number

ROLL = optional_number("roll", "Your d8 shows", 1, SWORD.highest)


def answer(given: Given) -> Answer:
    plan, face = sword_plan(given.rules), given[ROLL]
    buttons, notes = [throw_button("Roll the d8", ROLL.name, SWORD.sides)], list(_at_this_table(given.rules, plan))
    if face is None:
        rule = Working("The rule", [Step("Roll the weapon's die and add your bonus", "core-damage")])
        dice = str(plan.rolls[0].dice)
        return Answer(
            ("Your sword hits, for ", Value("dice", dice, dice), " damage."), [rule], notes=notes, buttons=buttons
        )
    hit = sword_hit(plan, (face,))
    return Answer(
        ("The goblin loses ", amount("damage", hit.taken), " hit points."),
        [Working("See why", hit.derivation.steps, str(hit.taken))],
        notes=notes,
        buttons=buttons,
        tone="good",
    )


def _at_this_table(rules: Ruleset, plan: Plan) -> Iterator[str]:
    if rules.has("level-bonus"):
        yield f"At your table, damage also grows with your level, a measure of experience. Your hero is level {LEVEL}."
    if not any(roll.dice.pools for roll in plan.rolls):
        yield "Your table saves time by taking the die's average, so here the roll makes no difference."


CALCULATOR = Calculator(
    "lesson-damage",
    "Try it: damage",
    "How much does my hit hurt?",
    (ROLL,),
    answer,
    {},
    rulings=("average-damage",),
    folds_rules=True,
)
