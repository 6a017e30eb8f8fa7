"""Casting a spell with a foe next to you."""

from fractions import Fraction
from functools import partial

from rulespkg.exercises import laying_out
from rulespkg.exercises.laying_out import YOU
from rulespkg.exercises.puzzle import Reveal
from rulespkg.exercises.walking import AOO, STEP
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import roll_of
from rulespkg.kernel.words import pick, signed
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.board.board import Board
from rulespkg.pf1.board.moving import step_to, threatened_squares
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.d20 import check_chance
from rulespkg.pf1.effects.abilities import modifier_now
from rulespkg.pf1.grammar.damage import WrittenDamage
from rulespkg.pf1.magic.threatened import chance_despite
from rulespkg.pf1.odds.attack_odds import AttackOdds
from rulespkg.pf1.turn.concentration import ANCHOR, concentration_bonus, concentration_dc, distractions
from widgets.calculators.learn._board_lesson import GUESSED_RIGHT, step_price
from widgets.calculators.learn._lesson_wizard import WIZARD, as_wizard, burning_hands
from widgets.calculators.learn._puzzles import revealed
from widgets.calculators.shared.board import board_figure
from widgets.framework.answer import Answer, Button, Working, chance, percent, total_working, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import state

ANYWAY, DEFENSIVELY, STEPPING = "anyway", "defensively", "step"
_WAYS = {ANYWAY: "Just cast it", DEFENSIVELY: "Cast defensively", STEPPING: "Step back, then cast"}
GUESS = state(
    "guess", "Your guess", lambda typed, _: pick(typed, "way", {each: each for each in _WAYS}) if typed else ""
)

CASTER, BEHIND = YOU.at((1, 1)), (0, 1)
BOARD = Board.empty(4, 3).placing(CASTER, laying_out.ORC.at((2, 1)))
_ORC = Creature().with_attacks(Attack("club", (5,), (WrittenDamage(roll_of(1, 6, 3), "bludgeoning"),)))


def answer(given: Given) -> Answer:
    rules, guess = given.rules, given[GUESS]
    route = step_to(CASTER, BEHIND) if guess == STEPPING else None
    scene = as_wizard(revealed(Reveal(BOARD, (), route, threatened_squares(BOARD, YOU))))
    buttons = [Button(way, label, partial(dict, {GUESS.name: way})) for way, label in _WAYS.items()]
    provokes = Step("Casting a spell in a threatened square provokes", AOO)
    if not guess:
        question = "The orc is next to you. Which way is your spell most likely to work?"
        return Answer(
            [question], [Working("The rule", [provokes])], glance=lambda: [board_figure(scene)], buttons=buttons
        )
    level, causes = burning_hands(rules).level or 0, distractions(rules)
    bonus = concentration_bonus(rules, WIZARD, causes["defensive"], modifier_now(rules, WIZARD, "int")).value
    dc, swing = concentration_dc(causes["defensive"], level), AttackOdds(rules, _ORC, WIZARD, first_only=True)
    chances = {
        ANYWAY: chance_despite(swing.damage, causes["hurt"], bonus, level),
        DEFENSIVELY: check_chance(bonus, dc.value),
        STEPPING: Fraction(1),
    }
    hits = percent(swing.rolls[0].chances().lands)
    told = {
        ANYWAY: f"The orc swings at you and hits {hits} of the time, and a hit calls for a concentration check.",
        DEFENSIVELY: f"The orc gets no swing, but your check, a d20 {signed(bonus)}, must reach DC {dc.value}.",
        STEPPING: "Out of the orc’s reach, you provoke nothing and need no check.",
    }
    steps = [
        provokes,
        Step("If the attack hurts you, the check is harder the more damage you took", ANCHOR),
        Step("Casting defensively provokes nothing, but always takes a check", ANCHOR),
        Step("A 5-foot step never provokes", STEP),
    ]
    right = chances[guess] == max(chances.values())
    return Answer(
        (verdict("right", right, GUESSED_RIGHT, "There is a surer way."), f" {told[guess]}"),
        [Working("See why", steps), total_working("The DC to cast defensively", dc)],
        facts=[chance(way, each, f"{_WAYS[way]}:") for way, each in chances.items()],
        notes=[step_price(rules)]
        if guess == STEPPING
        else [f"Your way, the spell works {percent(chances[guess])} of the time."],
        glance=lambda: [board_figure(scene)],
        buttons=buttons,
        tone="good" if right else "bad",
    )


CALCULATOR = Calculator(
    "lesson-casting",
    "Try it: cast under threat",
    "How do I cast with an orc next to me?",
    (GUESS,),
    answer,
    {},
    rulings=("average-damage",),
    folds_rules=True,
    scene=True,
)
