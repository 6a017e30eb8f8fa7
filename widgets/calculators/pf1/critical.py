"""A critical hit: what to roll, and how often it comes."""

from rulespkg.kernel.derivation import Step
from rulespkg.pf1.d20 import attack_chances, die_needed, widened
from rulespkg.pf1.damage.chances import summary
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.types import PHYSICAL
from widgets.calculators.shared.d20 import attack_strip
from widgets.calculators.shared.d20_inputs import AC, THREAT
from widgets.calculators.shared.damage_inputs import DAMAGE
from widgets.calculators.shared.damage_results import loss_chart
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.framework.answer import Answer, Value, Working, average, chance, percent
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number, switch

_TIMES = {f"x{times}": times for times in range(1, 7)}
_ALIASES = {str(times): name for name, times in _TIMES.items()}
_LABELS = {name: f"×{times}" for name, times in _TIMES.items()}

MULTIPLIER = choice("multiplier", "Critical multiplier", dict([*_TIMES.items()][1:]), "x2", _ALIASES, labels=_LABELS)
BONUS = number("bonus", "Attack bonus", -50, 200)
IMPROVED = switch("improved", "Improved Critical, or a keen weapon", fold="Feats and multipliers")
OTHER = choice(
    "other_multiplier",
    "Another multiplier",
    _TIMES,
    "x1",
    _ALIASES,
    labels=_LABELS | {"x1": "None"},
    fold="Feats and multipliers",
)


def answer(given: Given) -> Answer:
    hit = Hit(given[DAMAGE].parts, times=given[OTHER], level=given[ATTACKER_LEVEL])
    ordinary = plan_hit(given.rules, hit, Defences())
    critical = plan_hit(given.rules, hit._replace(critical=given[MULTIPLIER]), Defences())
    mean, usual = summary(critical).taken, summary(ordinary).taken
    steps = [_part(part, critical.multiplier) for part in critical.parts]
    if given[OTHER] > 1:
        text = f"×{given[MULTIPLIER]} and ×{given[OTHER]} add up to ×{critical.multiplier}"
        steps.insert(0, Step(text, "core-multiplying-damage"))
    facts = [average("ordinary_mean", usual, "An ordinary hit averages")]
    working = [Working("What multiplies", steps)]
    bonus, ac, threat = given[BONUS], given[AC], widened(given[THREAT]) if given[IMPROVED] else given[THREAT]
    if ac is not None:
        chances, needed = attack_chances(bonus, ac, threat), die_needed(bonus, ac)
        facts.append(chance("chance", chances.critical, "Chance of a critical"))
        facts.append(average("attack_mean", chances.mean(usual, mean), "Average per attack"))
        steps = [
            Step(f"A roll of {max(threat, needed)} or more both hits and threatens", "core-criticals"),
            Step(f"A second roll of {needed} or more confirms it: {percent(chances.lands)}", "core-criticals"),
        ]
        working.append(Working("How often", steps, percent(chances.critical)))
    return Answer(
        ["Roll ", Value("dice", _dice(critical), _dice(critical)), ": ", average("mean", mean), " on average"],
        working,
        facts,
        given[DAMAGE].notes,
        glance=lambda: [] if ac is None else [attack_strip(bonus, ac, threat)],
        figures=lambda: [loss_chart("The damage of a critical", critical)],
    )


def _dice(plan: Plan) -> str:
    return " plus ".join(f"{dose.dice} {dose.name}".removesuffix(f" {PHYSICAL}") for dose in plan.doses)


def _part(part: Part, multiplier: int) -> Step:
    name = f"{part.label}: {part.dice}" if part.label else f"{part.dice} {part.type}"
    if part.multiplies:
        text = f"{name}, {multiplier} times over, is {part.dice.repeated(multiplier)}"
        return Step(text, part.rule if part.label else "core-multiplying-damage")
    return Step(f"{name} is {'precision' if part.precision else 'extra'} damage: once only", "core-multiplying-damage")


CALCULATOR = Calculator(
    "critical",
    "Critical hit",
    "What do I roll for a critical hit, and how often will I get one?",
    (DAMAGE, MULTIPLIER, THREAT, BONUS, AC, IMPROVED, OTHER, ATTACKER_LEVEL),
    answer,
    {"damage": "1d8+5 plus 1d6 fire", "multiplier": "x3", "bonus": "9", "ac": "18"},
    rulings=("average-damage",),
)
