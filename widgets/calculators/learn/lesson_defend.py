"""Being attacked, with and without fighting defensively."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import signed
from rulespkg.pf1.attack.grips import ONE_HANDED
from rulespkg.pf1.d20 import die_needed, succeeds
from rulespkg.pf1.effects.options import FIGHTING_DEFENSIVELY, trade_of
from widgets.calculators.learn._lesson import caveats, d20_strip, d20_working, throw_button, thrown_dice
from widgets.calculators.learn._lesson_cast import ORC, first_roll, foe, hero
from widgets.calculators.shared.creatures import CHARACTER_INPUTS, FOE_INPUTS
from widgets.calculators.shared.one_attack import unless_plain
from widgets.framework.answer import Answer, amount, bonus_working, total_working, verdict
from widgets.framework.bindings import effect_switch
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import switch

DEFENSIVE = effect_switch(switch("defensive", "Fight defensively"), "character", FIGHTING_DEFENSIVELY.name)
DICE = thrown_dice(20)


def answer(given: Given) -> Answer:
    you, (one, it) = hero(given, "AC"), ("Your foe", "your foe") if given.chosen("foe") else ("An orc", "the orc")
    attacker = foe(given, ORC, "attack")
    swing = first_roll(given.rules, attacker, you, "foe")
    bonus, ac = swing.bonus.value, swing.ac
    sums = [total_working("Your AC", ac), *unless_plain(bonus_working("Its attack bonus", swing.bonus))]
    trade = trade_of(given.rules, you, FIGHTING_DEFENSIVELY, ONE_HANDED)
    price = f"You gain {signed(trade.gain.value)} AC, but your own attacks take {signed(trade.penalty.value)}."
    notes = [*([price] if given[DEFENSIVE] else []), *caveats(given.rules, attacker, you)]
    buttons = [throw_button(f"Roll for {it}", DICE.name, [20])]
    if not given[DICE]:
        opening = (f"{one} swings at {signed(bonus)}. Your AC is ", amount("ac", ac.value), ".")
        return Answer(opening, sums, notes=notes, buttons=buttons)
    face = given[DICE][0]
    hits = succeeds(face, bonus, ac.value)
    roll, why = d20_working(face, [Step("Its attack bonus", "core-attack-roll", bonus)], "your AC", ac.value, hits)
    return Answer(
        (verdict("hit", hits, "It hits you.", "It misses!"), f" {why}"),
        [*sums, roll._replace(title=f"{it.capitalize()}'s roll")],
        facts=[amount("ac", ac.value)._replace(text="")],
        notes=notes,
        glance=lambda: [d20_strip(face, die_needed(bonus, ac.value), "It hits", "It misses", mine=False)],
        buttons=buttons,
        tone="bad" if hits else "good",
    )


CALCULATOR = Calculator(
    "lesson-defend",
    "Try it: defend",
    "Does the orc hit me?",
    (DEFENSIVE, DICE, *CHARACTER_INPUTS, *FOE_INPUTS),
    answer,
    {},
    folds_rules=True,
)
