"""A first combat maneuver."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import listed
from rulespkg.pf1.maneuvers.catalogue import BULL_RUSH, DISARM, MANEUVERS, TRIP, maneuvers
from rulespkg.pf1.maneuvers.check import attempt, die_needed, plan_check, refusal
from widgets.calculators.learn._lesson import d20_strip, d20_working, throw_button, thrown_dice
from widgets.calculators.learn._lesson_cast import GOBLIN, OGRE, foe, hero
from widgets.calculators.shared.creatures import CHARACTER_INPUTS, FOE_INPUTS
from widgets.calculators.shared.maneuvers import hindrances
from widgets.calculators.shared.one_attack import concealment, sentences
from widgets.framework.answer import Answer, Working, amount, bonus_working, modifier, total_working, verdict
from widgets.framework.bindings import describing
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Figure, Passage
from widgets.framework.inputs import choice

MANEUVER = choice("maneuver", "You try to", {each.name: each for each in (TRIP, DISARM, BULL_RUSH)}, TRIP.name)
FOE = describing(choice("foe", "Your foe", {"goblin": GOBLIN, "ogre": OGRE}, "goblin"), "foe")
DICE = thrown_dice(20)


def answer(given: Given) -> Answer:
    rules, you, target = given.rules, hero(given, "CMB"), foe(given, given[FOE], "CMD")
    maneuver = maneuvers(rules)[given[MANEUVER].name]
    if ban := refusal(rules, you, target, maneuver):
        rule = Working("The rule", [Step(f"Ruled out: {ban}", maneuver.rule)])
        return Answer((verdict("success", False, no="Not possible"), f": {ban}."), [rule], tone="bad")
    planned = plan_check(rules, you, target, maneuver)
    check, bonus, defense = planned.check, planned.bonus, planned.defence
    parts = [bonus_working("Your CMB", bonus), total_working("Its CMD", defense)]
    buttons = [throw_button("Roll the d20", DICE.name, [20])]
    added = [each for each in rules.all(MANEUVERS) if each.name not in {known.name for known in MANEUVERS.base}]

    def more() -> list[Figure]:
        title = f"Your table also has {listed(each.name for each in added)}"
        return [Passage(title, [(f"How to {each.name} a foe", each.rule) for each in added])] if added else []

    if not given[DICE]:
        opening = ("Your CMB is ", modifier("cmb", bonus.value), ". Its CMD is ", amount("cmd", defense.value), ".")
        return Answer(opening, parts, figures=more, buttons=buttons)
    face = given[DICE][0]
    result = attempt(rules, check, face)
    roll, why = d20_working(face, [Step("Your CMB", "core-cmb", bonus.value)], "CMD", defense.value, result.succeeded)
    spoilt = [*sentences(concealment(planned, "successes")), *hindrances(rules, you, target)]
    why = "A helpless foe cannot resist." if check.automatic else why
    return Answer(
        (verdict("success", result.succeeded, "It works!", "It fails."), f" {why}"),
        [roll, *parts],
        notes=[f"{'Your foe: ' * result.succeeded}{'It backfires: ' * result.backfired}{result.text}.", *spoilt],
        glance=lambda: [d20_strip(face, die_needed(rules, check), "Works", "Fails")],
        figures=more,
        buttons=buttons,
        tone="good" if result.succeeded else "bad",
    )


CALCULATOR = Calculator(
    "lesson-maneuver",
    "Try it: a maneuver",
    "Can I knock it over?",
    (MANEUVER, FOE, DICE, *CHARACTER_INPUTS, *FOE_INPUTS),
    answer,
    {},
    rulings=("maneuver-tie",),
    folds_rules=True,
)
