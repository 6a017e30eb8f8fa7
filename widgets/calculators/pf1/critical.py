"""A critical hit: what to roll, and how often it comes."""

from dataclasses import replace

from rulespkg.kernel.derivation import Step
from rulespkg.pf1.attack.planning import AttackRoll
from rulespkg.pf1.d20 import die_needed, success_chance, widened
from rulespkg.pf1.damage.chances import summary
from rulespkg.pf1.damage.multiplying import explain_dice, multiplied
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.turn.first_attack import first_attack, ordinary
from widgets.calculators.shared.creatures import CHARACTER_INPUTS, FOE_INPUTS, on_attack
from widgets.calculators.shared.d20 import attack_strip
from widgets.calculators.shared.d20_inputs import AC, THREAT, bonus_input, multiplier_input
from widgets.calculators.shared.damage_inputs import DAMAGE, hit_notes, require_damage, target_notes
from widgets.calculators.shared.damage_results import loss_chart, workings
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.calculators.shared.one_attack import adjustments, concealment, dice_to_roll, provisos
from widgets.framework.answer import Answer, Value, Working, average, chance, percent
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number, switch

_TIMES = {f"x{times}": times for times in range(1, 7)}
_ALIASES = {str(times): name for name, times in _TIMES.items()}
_LABELS = {name: f"×{times}" for name, times in _TIMES.items()}

MULTIPLIER = multiplier_input(
    choice("multiplier", "Critical multiplier", dict([*_TIMES.items()][1:]), "x2", _ALIASES, labels=_LABELS)
)
BONUS = bonus_input(number("bonus", "Attack bonus", -50, 200))
IMPROVED = on_attack(
    switch("improved", "Improved Critical, or a keen weapon", fold="Feats and multipliers"),
    lambda attack, keen: replace(attack, threat=widened(attack.threat)) if keen else attack,
)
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
    rules, attacker, foe = given.rules, given.character, given.foe
    roll = ordinary(first_attack(rules, attacker, foe))
    require_damage(roll.hit)
    plain, critical = (
        plan_hit(rules, multiplied(roll.landed(each), given[OTHER]), defences_of(rules, foe)) for each in (False, True)
    )
    mean, usual = summary(critical).taken, summary(plain).taken
    dice = dice_to_roll(critical)
    facts = [average("ordinary_mean", usual, "An ordinary hit averages")]
    working = [Working("What multiplies", [*critical.opening, *explain_dice(critical)], dice)]
    if critical.changes:
        working += workings(resolve(critical)._replace(opening=()), ", on a middling roll")
    aimed = foe.ac is not None and roll.needs() is not None
    if aimed:
        facts.append(chance("chance", roll.chances().critical, "Chance of a critical"))
        facts.append(average("attack_mean", roll.chances().mean(usual, mean), "Average per attack"))
        working += [*adjustments(roll), _how_often(roll)]
    gets_through = " gets through" if foe.defences else ""
    return Answer(
        ["Roll ", Value("dice", dice, dice), ": ", average("mean", mean), f"{gets_through} on average"],
        working,
        facts,
        [*hit_notes(given, roll.hit), *provisos(rules, attacker, foe), *target_notes(rules, foe)],
        glance=lambda: [attack_strip(roll.bonus.value, roll.ac.value, roll.threat)] if aimed and roll.can_crit else [],
        figures=lambda: [loss_chart("The damage of a critical", critical)],
    )


def _how_often(roll: AttackRoll) -> Working:
    if not roll.can_crit:
        return Working("How often", [Step("This attack scores no critical on this target", "core-criticals")], "0%")
    confirming = roll.bonus.value + roll.confirming.value, roll.ac.value
    confirms = f"A second roll of {die_needed(*confirming)} or more confirms it: {percent(success_chance(*confirming))}"
    steps = [
        Step(f"A roll of {max(roll.threat, roll.needs() or 0)} or more both hits and threatens", "core-criticals"),
        *roll.confirming.steps,
        Step(confirms, "core-criticals"),
        *concealment(roll),
    ]
    return Working("How often", steps, percent(roll.chances().critical))


CALCULATOR = Calculator(
    "critical",
    "Critical hit",
    "What do I roll for a critical hit, and how often will I get one?",
    (DAMAGE, MULTIPLIER, THREAT, BONUS, AC, IMPROVED, OTHER, ATTACKER_LEVEL, *CHARACTER_INPUTS, *FOE_INPUTS),
    answer,
    {"damage": "1d8+5 plus 1d6 fire", "multiplier": "x3", "bonus": "9", "ac": "18"},
    rulings=("average-damage",),
)
