"""Being attacked, with and without fighting defensively."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import signed
from rulespkg.pf1.armor_class import armor_class
from rulespkg.pf1.d20 import die_needed, succeeds
from rulespkg.pf1.modifiers import Modifier
from rulespkg.pf1.options import fighting_defensively
from widgets.calculators.learn._lesson import HERO, d20_strip, d20_working, throw_button, thrown_dice
from widgets.framework.answer import Answer, amount, total_working, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import switch

ORC_ATTACK = 5
_WORN = (Modifier("Chain shirt", 4, "armor", "core-ac"), Modifier("Wooden shield", 2, "shield", "core-ac"))

DEFENSIVE = switch("defensive", "Fight defensively")
DICE = thrown_dice(20)


def answer(given: Given) -> Answer:
    trade, careful = fighting_defensively(given.rules), given[DEFENSIVE]
    ac = armor_class(given.rules, HERO, (*_WORN, *[trade.to_ac] * careful))
    yours = total_working("Your AC", ac)
    price = f"You gain {signed(trade.gain.value)} AC, but your own attacks take {signed(trade.penalty.value)}."
    notes, buttons = [price] * careful, [throw_button("Roll for the orc", DICE.name, [20])]
    if not given[DICE]:
        opening = (f"An orc swings at {signed(ORC_ATTACK)}. Your AC is ", amount("ac", ac.value), ".")
        return Answer(opening, [yours], notes=notes, buttons=buttons)
    face = given[DICE][0]
    hits = succeeds(face, ORC_ATTACK, ac.value)
    roll, why = d20_working(face, [Step("Its attack bonus", "core-attack-roll", ORC_ATTACK)], "your AC", ac.value, hits)
    return Answer(
        (verdict("hit", hits, "It hits you.", "It misses!"), f" {why}"),
        [yours, roll._replace(title="The orc's roll")],
        facts=[amount("ac", ac.value)._replace(text="")],
        notes=notes,
        glance=lambda: [d20_strip(face, die_needed(ORC_ATTACK, ac.value), "It hits", "It misses", mine=False)],
        buttons=buttons,
        tone="bad" if hits else "good",
    )


CALCULATOR = Calculator(
    "lesson-defend", "Try it: defend", "Does the orc hit me?", (DEFENSIVE, DICE), answer, {}, folds_rules=True
)
