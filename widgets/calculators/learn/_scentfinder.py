"""A first Strike and a first Save in Scentfinder, which are one lesson seen from its two sides."""

from collections.abc import Callable

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.dice import Dice, roll_of
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.scentfinder.degrees import Degree, degree_of
from widgets.calculators.learn._lesson import throw_button, thrown_dice
from widgets.calculators.shared.degrees import TONES, degrees_strip
from widgets.framework.answer import Answer, Value, Working, amount
from widgets.framework.calculator import Given
from widgets.framework.inputs import Input

DAMAGE = roll_of(1, 6)
_SIDES = (20, *DAMAGE.sides)
DICE = thrown_dice(*_SIDES)

Test = Callable[[Ruleset, Degree, Dice, int], Derivation]


def tested(given: Given, test: Test, value: Input[int], opening: str, verb: str) -> Answer:
    """`verb` is what you do with the damage: deal it or take it."""
    target, buttons = given[value], [throw_button("Roll the d20", DICE.name, _SIDES)]
    if not given[DICE]:
        rule = Step("Roll the value or less on a d20", "scentfinder-d20")
        return Answer(
            [opening],
            [Working("The rule", [rule])],
            [Value("needed", target, f"{target} or less", "You need")],
            buttons=buttons,
        )
    face, rolled = given[DICE]
    degree = degree_of(face, target)
    damage = test(given.rules, degree, DAMAGE, rolled)
    roll = Step(f"{face} against {target} is a {degree.title()}", "scentfinder-d20")
    return Answer(
        (Value("degree", degree, degree.title()), f": you {verb} ", amount("damage", damage.value), " damage."),
        [Working("See why", (roll, *damage.steps), str(damage.value))],
        glance=lambda: [degrees_strip(f"The die showed {face}", target)],
        buttons=buttons,
        tone=TONES[degree],
    )
