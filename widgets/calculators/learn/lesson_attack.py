"""A first attack roll."""

from rulespkg.kernel.derivation import Step
from rulespkg.pf1.attack import attack_bonus
from rulespkg.pf1.d20 import die_needed, succeeds
from widgets.calculators.learn._lesson import GOBLIN_AC, HERO, d20_strip, d20_working, throw_button
from widgets.framework.answer import Answer, Working, modifier, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number, optional_number

ROLL = optional_number("roll", "Your d20 shows", 1, 20)
AC = number("ac", "The goblin's AC", 1, 40, GOBLIN_AC)


def answer(given: Given) -> Answer:
    bonus, face, ac = attack_bonus(given.rules, HERO), given[ROLL], given[AC]
    buttons = [throw_button("Roll the d20", ROLL.name, [20])]
    if face is None:
        rule = Step("The die plus your attack bonus must reach the AC", "core-attack-roll")
        return Answer(
            ("You swing at ", modifier("bonus", bonus.value), f" against AC {ac}."),
            [Working("The rule", [rule])],
            buttons=buttons,
        )
    hits = succeeds(face, bonus.value, ac)
    working, why = d20_working(face, [Step("Your attack bonus", "core-attack-roll", bonus.value)], "AC", ac, hits)
    return Answer(
        (verdict("hit", hits, "A hit!", "A miss."), f" {why}"),
        [working],
        glance=lambda: [d20_strip(face, die_needed(bonus.value, ac), "Hit", "Miss")],
        buttons=buttons,
        tone="good" if hits else "bad",
    )


CALCULATOR = Calculator(
    "lesson-attack", "Try it: attack", "Does my attack hit?", (ROLL, AC), answer, {}, folds_rules=True
)
