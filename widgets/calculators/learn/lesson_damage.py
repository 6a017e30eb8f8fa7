"""A first damage roll."""

from collections.abc import Iterator

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.rolled import Thrower
from rulespkg.pf1.damage.outcome import DamageDealt, resolve
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.target import defences_of
from widgets.calculators.learn._lesson import ANY_DICE, ROLL_AGAIN, play_button, replayed, throw_button
from widgets.calculators.learn._lesson_cast import GOBLIN, SWORD_DIE, first_roll, foe, hero
from widgets.calculators.shared.creatures import AS_CHARACTER, CHARACTER_INPUTS, FOE_INPUTS
from widgets.calculators.shared.one_attack import provisos
from widgets.framework.answer import Answer, Value, Working, amount, total_working
from widgets.framework.bindings import describing
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import optional_number

ROLL = describing(optional_number("roll", f"Your d{SWORD_DIE} shows", 1, SWORD_DIE), "character")


def answer(given: Given) -> Answer:
    rules, you, target = given.rules, hero(given, "attack"), foe(given, GOBLIN)
    roll = first_roll(rules, you, target)
    if not roll.hit.parts:
        raise AS_CHARACTER.error(f"Your {roll.name} deals no hit point damage, which this lesson needs.")
    plan = plan_hit(rules, roll.hit, defences_of(rules, target))

    def play(throw: Thrower) -> DamageDealt:
        return resolve(plan, [throw(each.name, each.dice) for each in plan.rolls])

    sides = [sides for each in plan.rolls for sides in each.dice.sides]
    notes, face = [*_at_this_table(rules, plan), *provisos(rules, you, target)], given[ROLL]
    if sides in ([], [SWORD_DIE]) and not given.chosen("character"):
        button, hidden = throw_button(f"Roll the d{SWORD_DIE}", ROLL.name, [SWORD_DIE]), []
        hit = replayed(play, (face,)) if face else None
    else:
        button, hidden = play_button("Roll the damage", play), [ROLL.name]
        hit = replayed(play, given[ANY_DICE])
        notes += [ROLL_AGAIN] if given[ANY_DICE] and not hit else []
    if not hit:
        rule = Working("The rule", [Step("Roll the weapon's die and add your bonus", "core-damage")])
        dice = " plus ".join(str(each.dice) for each in plan.rolls)
        opening = (f"Your {roll.name} hits, for ", Value("dice", dice, dice), " damage.")
        return Answer(opening, [rule], notes=notes, buttons=[button], hidden=hidden)
    return Answer(
        (f"{'Your foe' if given.chosen('foe') else 'The goblin'} loses ", amount("damage", hit.taken), " hit points."),
        [total_working("See why", hit.derivation)],
        notes=[*notes, f"It heals {hit.healed}."] if hit.healed else notes,
        buttons=[button],
        hidden=hidden,
        tone="good",
    )


def _at_this_table(rules: Ruleset, plan: Plan) -> Iterator[str]:
    if rules.has("level-bonus") and (level := plan.hit.level):
        yield f"At your table, damage also grows with your level, a measure of experience. Your hero is level {level}."
    if any(part.dice.pools for part in plan.hit.parts) and not any(roll.dice.pools for roll in plan.rolls):
        yield "Your table saves time by taking the die's average, so here the roll makes no difference."


CALCULATOR = Calculator(
    "lesson-damage",
    "Try it: damage",
    "How much does my hit hurt?",
    (ROLL, ANY_DICE, *CHARACTER_INPUTS, *FOE_INPUTS),
    answer,
    {},
    rulings=("average-damage",),
    folds_rules=True,
)
