"""Dropping below 0 hit points, and getting back up."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice, roll_of
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import pick, printed, whole_number
from rulespkg.pf1.d20 import D20
from rulespkg.pf1.injury.dying import roll_to_stabilise, stabilise_needs
from rulespkg.pf1.injury.hit_points import Change, Health, explain_state, heal, take_damage
from widgets.calculators.shared.history import history, latest
from widgets.calculators.shared.rolling import thrown
from widgets.framework.answer import Answer, Button, Value, Working, amount
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Meter, Meters

START = Health(current=6, maximum=18, constitution=14)
_DICE = {"hit": roll_of(1, 6, 3), "stabilise": D20, "heal": roll_of(1, 8, 1)}
_MEANINGS = {
    "active": "While you have even 1 hit point, you fight at full strength.",
    "disabled": "At exactly 0 you can still act a little, but any real effort costs a hit point.",
    "stable": "You are still unconscious, but you have stopped losing hit points.",
    "dead": f"You have sunk as far below 0 as your Constitution, {START.constitution}.",
}


def _read(entry: str) -> tuple[str, int]:
    verb, _, rolled = entry.partition(" ")
    dice: Dice = pick(verb, "event", _DICE)
    return verb, whole_number(rolled, dice.lowest, dice.highest)


LOG = history("log", "What has happened", _read)


def _after(rules: Ruleset, health: Health, verb: str, rolled: int) -> Change:
    if verb == "stabilise":
        return roll_to_stabilise(rules, health, rolled)
    return take_damage(health, rolled) if verb == "hit" else heal(health, rolled)


def answer(given: Given) -> Answer:
    rules, log, health = given.rules, given[LOG], START
    steps: list[Step] = []
    newest: list[str] = []
    for verb, rolled in log.events:
        health, happened = _after(rules, health, verb, rolled)
        steps += [step._replace(amount=None) for step in happened]
        newest = [f"Your hero {step.text[0].lower()}{step.text[1:]}." for step in happened[:1]]
    state = health.state
    needs, death = stabilise_needs(rules, health), f"With Constitution {START.constitution}, you die that far below 0."
    dying = f"You are unconscious. To stabilise, you need {needs} or more on the d20. {death}"

    def button(verb: str, label: str, enabled: bool) -> Button:
        return Button(verb, label, lambda: log.adding(f"{verb} {thrown(_DICE[verb])}"), enabled=enabled)

    meter = Meter("Hit points", health.current, health.maximum, f"{printed(health.current)} of {health.maximum}")
    return Answer(
        (
            Value("state", state, "Fighting" if state == "active" else state.capitalize()),
            ", at ",
            amount("hp", health.current),
            " hit point" if abs(health.current) == 1 else " hit points",
        ),
        [Working("See why", [explain_state(health), *latest(steps)])],
        notes=[" ".join([*newest, _MEANINGS.get(state, dying)])],
        glance=lambda: [Meters("", [meter])],
        buttons=[
            button("hit", "Take a hit", state != "dead"),
            button("stabilise", "Roll to stabilise", state == "dying"),
            button("heal", "A friend heals you", state != "dead"),
            log.buttons()[-1],
        ],
        tone="good" if state == "active" else "bad",
    )


CALCULATOR = Calculator(
    "lesson-dying",
    "Try it: out of hit points",
    "What happens when I run out of hit points?",
    (LOG,),
    answer,
    {},
    folds_rules=True,
)
