"""A threat, its confirmation roll, and the damage that follows."""

from rulespkg.kernel.derivation import Step
from rulespkg.pf1.d20 import attack_result
from widgets.calculators.learn._lesson import (
    GOBLIN_AC,
    MULTIPLIER,
    SWORD,
    THREAT,
    d20_working,
    hero_attack,
    sword_hit,
    sword_plan,
    throw_button,
    thrown_dice,
)
from widgets.framework.answer import Answer, Working, amount, modifier, verdict
from widgets.framework.calculator import Calculator, Given

_SIDES = (20, *SWORD.sides * MULTIPLIER)
DICE = thrown_dice(*_SIDES)


def answer(given: Given) -> Answer:
    bonus, buttons = hero_attack(given.rules), [throw_button("Roll to confirm", DICE.name, _SIDES)]
    if not given[DICE]:
        rule = Working("The rule", [Step("A threat is a critical hit if a second roll also hits", "core-criticals")])
        opening = ("You rolled a 20! Roll again, at ", modifier("bonus", bonus), f" against AC {GOBLIN_AC}.")
        return Answer(opening, [rule], buttons=buttons)
    face, *damage_faces = given[DICE]
    critical = attack_result(20, face, bonus, GOBLIN_AC, THREAT) == "critical"
    check, why = d20_working(face, [Step("Your attack bonus", "core-attack-roll", bonus)], "AC", GOBLIN_AC, critical)
    hit = sword_hit(sword_plan(given.rules, critical), tuple(damage_faces))
    then = "So the die and the bonus both count twice." if critical else "The first roll still hit, so nothing is lost."
    return Answer(
        (verdict("critical", critical, "A critical hit", "An ordinary hit"), ", for ", amount("damage", hit.taken)),
        [check._replace(title="The roll to confirm"), Working("The damage", hit.derivation.steps, str(hit.taken))],
        notes=[f"{why} {then}"],
        buttons=buttons,
        tone="special" if critical else "plain",
    )


CALCULATOR = Calculator(
    "lesson-critical",
    "Try it: a critical hit",
    "Is my lucky roll a critical hit?",
    (DICE,),
    answer,
    {},
    rulings=("average-damage",),
    folds_rules=True,
)
