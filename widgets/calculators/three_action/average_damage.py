"""The fixed damage of an ordinary hit, beside what the dice would give."""

from rulespkg.pf1.damage.chances import hit_odds
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.reading import read_damage
from rulespkg.three_action.rulings import AVERAGE_DAMAGE
from widgets.calculators.three_action._damage import LEVEL, to_roll
from widgets.framework.answer import Answer, Working, amount, average
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import line, number

DAMAGE = line(
    "damage",
    "Damage",
    lambda typed, rules: read_damage(rules, typed),
    hint="Without the level bonus: 1d8+4 plus 1d6 fire",
)
CRITICAL = number("critical", "Critical multiplier", 2, 10, 2)


def answer(given: Given) -> Answer:
    averaging, rolling = (given.rules.with_ruling(AVERAGE_DAMAGE, choice) for choice in ("on", "off"))
    hit = Hit(given[DAMAGE].parts, level=given[LEVEL])
    outcome = resolve(plan_hit(averaging, hit, Defences()))
    critical = plan_hit(averaging, hit._replace(critical=given[CRITICAL]), Defences())
    return Answer(
        (amount("damage", outcome.taken), " damage on an ordinary hit"),
        [Working("An ordinary hit", outcome.derivation.steps, str(outcome.taken))],
        facts=(
            to_roll("critical", critical, "On a critical hit, roll"),
            average("mean", hit_odds(plan_hit(rolling, hit, Defences())).mean, "Rolling would average"),
        ),
        notes=given[DAMAGE].notes,
    )


CALCULATOR = Calculator(
    "average-damage",
    "Average damage",
    "What does a hit deal if I do not roll?",
    (DAMAGE, LEVEL, CRITICAL),
    answer,
    {"damage": "1d8+4", "level": "6"},
    rules="three-action",
    needs=("three-action",),
    house_rule="average-damage",
)
