"""The fixed damage of an ordinary hit, beside what the dice would give."""

from rulespkg.pf1.damage.chances import hit_odds
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.turn.first_attack import first_attack, ordinary
from rulespkg.three_action.rulings import AVERAGE_DAMAGE
from widgets.calculators.shared import damage_inputs
from widgets.calculators.shared.creatures import AGAINST, CHARACTER_INPUTS
from widgets.calculators.shared.d20_inputs import multiplier_input
from widgets.calculators.shared.damage_inputs import hit_notes, require_damage
from widgets.calculators.shared.one_attack import dice_to_roll, provisos
from widgets.calculators.three_action._damage import LEVEL
from widgets.framework.answer import Answer, Value, amount, average, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import number

DAMAGE = damage_inputs.DAMAGE._replace(look={"hint": "Without the level bonus: 1d8+4 plus 1d6 fire"})
CRITICAL = multiplier_input(number("critical", "Critical multiplier", 2, 10, 2))


def answer(given: Given) -> Answer:
    averaging, rolling = (given.rules.with_ruling(AVERAGE_DAMAGE, choice) for choice in ("on", "off"))
    roll = ordinary(first_attack(given.rules, given.character, given.foe))
    require_damage(roll.hit)
    outcome = resolve(plan_hit(averaging, roll.hit, Defences()))
    critical = dice_to_roll(plan_hit(averaging, roll.landed(critical=True), Defences()))
    return Answer(
        (amount("damage", outcome.taken), " damage on an ordinary hit"),
        [total_working("An ordinary hit", outcome.derivation)],
        facts=(
            Value("critical", critical, critical, "On a critical hit, roll"),
            average("mean", hit_odds(plan_hit(rolling, roll.hit, Defences())).mean, "Rolling would average"),
        ),
        notes=[*hit_notes(given, roll.hit), *provisos(given.rules, given.character, given.foe)],
    )


CALCULATOR = Calculator(
    "average-damage",
    "Average damage",
    "What does a hit deal if I do not roll?",
    (DAMAGE, LEVEL, CRITICAL, *CHARACTER_INPUTS, AGAINST),
    answer,
    {"damage": "1d8+4", "level": "6"},
    rules="three-action",
    needs=("three-action",),
    house_rule="average-damage",
)
