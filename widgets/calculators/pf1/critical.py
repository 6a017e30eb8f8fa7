"""A critical hit: what to roll, and how often it comes."""

from dataclasses import replace

from rulespkg.kernel.derivation import Step
from rulespkg.pf1.armor_class import concealment_steps
from rulespkg.pf1.attack.planning import AttackRoll, attack_roll, plan_turn
from rulespkg.pf1.d20 import widened
from rulespkg.pf1.damage.chances import summary
from rulespkg.pf1.damage.multiplying import explain_dice, multiplied
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.damage.types import PHYSICAL
from widgets.calculators.shared.creatures import CHARACTER_INPUTS, FOE_INPUTS, on_attack
from widgets.calculators.shared.d20 import attack_strip
from widgets.calculators.shared.d20_inputs import AC, THREAT
from widgets.calculators.shared.damage_inputs import DAMAGE, hit_notes, require_damage, target_notes
from widgets.calculators.shared.damage_results import loss_chart, workings
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.framework.answer import Answer, Value, Working, average, bonus_working, chance, percent, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number, switch

_TIMES = {f"x{times}": times for times in range(1, 7)}
_ALIASES = {str(times): name for name, times in _TIMES.items()}
_LABELS = {name: f"×{times}" for name, times in _TIMES.items()}

MULTIPLIER = on_attack(
    choice("multiplier", "Critical multiplier", dict([*_TIMES.items()][1:]), "x2", _ALIASES, labels=_LABELS),
    lambda attack, multiplier: replace(attack, multiplier=multiplier),
)
BONUS = on_attack(number("bonus", "Attack bonus", -50, 200), lambda attack, bonus: replace(attack, bonuses=(bonus,)))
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
    roll, turn = attack_roll(rules, attacker, foe), plan_turn(rules, attacker, foe)
    require_damage(roll.hit)
    ordinary, critical = (
        plan_hit(rules, multiplied(roll.landed(each), given[OTHER]), defences_of(rules, foe)) for each in (False, True)
    )
    mean, usual = summary(critical).taken, summary(ordinary).taken
    facts = [average("ordinary_mean", usual, "An ordinary hit averages")]
    working = [Working("What multiplies", [*critical.opening, *explain_dice(critical)], _dice(critical))]
    if critical.changes:
        working += workings(resolve(critical)._replace(opening=()), ", on a middling roll")
    aimed = foe.ac is not None and roll.needs() is not None
    if aimed:
        facts.append(chance("chance", roll.chances().critical, "Chance of a critical"))
        facts.append(average("attack_mean", roll.chances().mean(usual, mean), "Average per attack"))
        figures = bonus_working("Your attack bonus", roll.bonus), total_working("Its AC", roll.ac)
        working += [*(each for each in figures if len(each.steps) > 1), _how_often(roll)]
    gets_through = " gets through" if foe.defences else ""
    refused = dict.fromkeys([*roll.refused.values(), *turn.refused] if turn.rolls else turn.why[:1])
    return Answer(
        [
            "Roll ",
            Value("dice", _dice(critical), _dice(critical)),
            ": ",
            average("mean", mean),
            f"{gets_through} on average",
        ],
        working,
        facts,
        [*hit_notes(given, roll.hit), *(f"{step.text}." for step in refused), *target_notes(rules, foe)],
        glance=lambda: [attack_strip(roll.bonus.value, roll.ac.value, roll.threat)] if aimed and roll.can_crit else [],
        figures=lambda: [loss_chart("The damage of a critical", critical)],
    )


def _dice(plan: Plan) -> str:
    return " plus ".join(f"{portion.dice} {portion.name}".removesuffix(f" {PHYSICAL}") for portion in plan.portions)


def _how_often(roll: AttackRoll) -> Working:
    if not roll.can_crit:
        return Working("How often", [Step("This attack scores no critical on this target", "core-criticals")], "0%")
    needed, confirms = roll.needs() or 0, replace(roll, miss_chance=0).chances().lands
    steps = [
        Step(f"A roll of {max(roll.threat, needed)} or more both hits and threatens", "core-criticals"),
        Step(f"A second roll of {needed} or more confirms it: {percent(confirms)}", "core-criticals"),
        *concealment_steps(roll.miss_chance),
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
