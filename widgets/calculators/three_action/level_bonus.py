"""The level bonus, and what it does to a damage roll."""

from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.three_action.level_bonus import level_bonus
from widgets.calculators.three_action._damage import LEVEL, hit_working, is_rolled, read_optional_damage, to_roll
from widgets.framework.answer import Answer, amount, bonus_working, modifier
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import line, number, switch

DAMAGE = line("damage", "Damage without the bonus", read_optional_damage, hint="Dice, or what you rolled. Optional")
SAVED = switch("saved", "The target saved for half")
CRITICAL = number("critical", "Critical multiplier", 1, 10, 1, hint="1 for an ordinary hit", fold="Critical hit")


def answer(given: Given) -> Answer:
    rules, damage = given.rules, given[DAMAGE]
    bonus = level_bonus(rules, given[LEVEL])
    headline = (modifier("bonus", bonus.value), " on every damage roll")
    working = [bonus_working("The bonus", bonus)]
    if not damage.parts:
        return Answer(headline, working, hidden=(SAVED.name, CRITICAL.name, *CALCULATOR.rulings))
    hit = Hit(damage.parts, critical=given[CRITICAL], saved=given[SAVED], level=given[LEVEL])
    plan = plan_hit(rules, hit, Defences())
    outcome = resolve(plan)
    if is_rolled(hit) or hit.saved:
        fact = amount("taken", outcome.taken, "Damage" if is_rolled(hit) else "Damage on a middling roll")
    else:
        fact = to_roll("roll", plan, "Damage")
    return Answer(
        headline,
        [*working, hit_working(hit, outcome)],
        facts=(fact,),
        notes=damage.notes,
        hidden=[] if hit.saved else ["save-for-half"],
    )


CALCULATOR = Calculator(
    "level-bonus",
    "Level bonus",
    "How much does my level add to damage?",
    (LEVEL, DAMAGE, SAVED, CRITICAL),
    answer,
    {"level": "6", "damage": "1d8+4"},
    rules="three-action",
    needs=("three-action",),
    house_rule="level-bonus",
    rulings=("save-for-half", "average-damage"),
)
