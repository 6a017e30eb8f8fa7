"""A first combat maneuver."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import listed
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.maneuvers.bonus import cmb, cmd
from rulespkg.pf1.maneuvers.catalogue import BULL_RUSH, DISARM, MANEUVERS, TRIP, maneuvers
from rulespkg.pf1.maneuvers.check import Check, attempt, die_needed
from rulespkg.pf1.size import LARGE, SMALL
from widgets.calculators.learn._lesson import HERO, d20_strip, d20_working, throw_button, thrown_dice
from widgets.framework.answer import Answer, amount, bonus_working, modifier, total_working, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Figure, Passage
from widgets.framework.inputs import choice

MANEUVER = choice("maneuver", "You try to", {each.name: each for each in (TRIP, DISARM, BULL_RUSH)}, TRIP.name)
FOE = choice("foe", "Your foe", {"goblin": Combatant(1, 0, 2, SMALL), "ogre": Combatant(3, 5, -1, LARGE)}, "goblin")
DICE = thrown_dice(20)


def answer(given: Given) -> Answer:
    rules = given.rules
    maneuver = maneuvers(rules)[given[MANEUVER].name]
    bonus, defense = cmb(rules, HERO, maneuver), cmd(rules, given[FOE])
    parts = [
        bonus_working("Your CMB", bonus),
        total_working("Its CMD", defense),
    ]
    buttons = [throw_button("Roll the d20", DICE.name, [20])]
    added = [each for each in rules.all(MANEUVERS) if each.name not in {known.name for known in MANEUVERS.base}]

    def more() -> list[Figure]:
        title = f"Your table also has {listed(each.name for each in added)}"
        return [Passage(title, [(f"How to {each.name} a foe", each.rule) for each in added])] if added else []

    if not given[DICE]:
        opening = ("Your CMB is ", modifier("cmb", bonus.value), ". Its CMD is ", amount("cmd", defense.value), ".")
        return Answer(opening, parts, figures=more, buttons=buttons)
    face, check = given[DICE][0], Check(maneuver, bonus.value, defense.value)
    result = attempt(rules, check, face)
    roll, why = d20_working(face, [Step("Your CMB", "core-cmb", bonus.value)], "CMD", defense.value, result.succeeded)
    return Answer(
        (verdict("success", result.succeeded, "It works!", "It fails."), f" {why}"),
        [roll, *parts],
        notes=[f"{'Your foe: ' * result.succeeded}{'It backfires: ' * result.backfired}{result.text}."],
        glance=lambda: [d20_strip(face, die_needed(rules, check), "Works", "Fails")],
        figures=more,
        buttons=buttons,
        tone="good" if result.succeeded else "bad",
    )


CALCULATOR = Calculator(
    "lesson-maneuver",
    "Try it: a maneuver",
    "Can I knock it over?",
    (MANEUVER, FOE, DICE),
    answer,
    {},
    rulings=("maneuver-tie",),
    folds_rules=True,
)
