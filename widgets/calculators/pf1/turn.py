"""Plan a turn: what it costs, whether it is allowed, and the attacks that it holds."""

from collections.abc import Iterator, Sequence

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted, signed
from rulespkg.pf1.turn.actions import ACTIONS, Action, as_played
from rulespkg.pf1.turn.attacks import full_attack
from rulespkg.pf1.turn.check import usual_actions
from rulespkg.pf1.turn.hampered import check_hampered_turn
from rulespkg.pf1.turn.plan import MOST_ACTIONS, read_actions, written
from rulespkg.pf1.turn.record import Actor, Turn, title
from widgets.calculators.shared.action_strip import action_strip
from widgets.calculators.shared.conditions import conditions_input
from widgets.framework.answer import Answer, Button, Value, Working, amount, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, line, number, optional_number, switch

_CLASSES = """alchemist antipaladin arcanist barbarian bard bloodrager brawler cavalier cleric druid fighter gunslinger
    hunter inquisitor investigator kineticist magus medium mesmerist monk ninja occultist oracle paladin psychic ranger
    rogue samurai shaman shifter skald slayer sorcerer spiritualist summoner swashbuckler vigilante warpriest witch
    wizard other"""
_PROVOKES = {"yes": "", "usually": " (usually)", "varies": " (perhaps)"}
_ATTACKS, _CREATURE = "Your attacks", "Class, speed and limits"

PLAN = line(
    "actions",
    "Your actions, in order",
    lambda typed, rules: read_actions(rules, typed),
    hint="Tap the buttons, or type: move 20 ft, strike x2",
    suggestions=tuple(action.name for action in ACTIONS.base),
)
BAB = optional_number("bab", "Base attack bonus", 0, 100, fold=_ATTACKS)
EXTRAS = number("extras", "Extra attacks", 0, 10, hint="From a flurry, haste or more limbs", fold=_ATTACKS)
TWO_WEAPONS = choice(
    "two_weapons",
    "Two weapons",
    {"no": "", "untrained": "none", "feat": "two-weapon fighting", "improved": "improved", "greater": "greater"},
    "no",
    {"yes": "feat", "two-weapon fighting": "feat"},
    labels={"untrained": "Without the feat", "feat": "Two-Weapon Fighting"},
    fold=_ATTACKS,
)
LIGHT = switch("light_off_hand", "The off-hand weapon is light", fold=_ATTACKS)
CLASS = choice(
    "class", "Class", {"any": ""} | {name: name for name in _CLASSES.split()}, "any", {"": "any"}, fold=_CREATURE
)
SPEED = number("speed", "Speed, in feet", 0, 1000, Actor().speed, fold=_CREATURE)
RESTRICTED = switch("restricted", "Staggered, or in a surprise round", fold=_CREATURE)
SWIFT_SPENT = switch("swift_spent", "Took an immediate action since my last turn", fold=_CREATURE)
AVAILABLE = optional_number(
    "available",
    "Actions this turn",
    0,
    10,
    hint="Only if your GM changes it, as for haste",
    fold=_CREATURE,
    only_with="three-actions",
)
CONDITIONS = conditions_input("actions", fold="Conditions")


def answer(given: Given) -> Answer:
    rules, plan = given.rules, given[PLAN]
    actor = _actor(given)
    turn = check_hampered_turn(rules, plan, actor, given[CONDITIONS])
    blows = turn.blows
    hidden = [] if given[TWO_WEAPONS] else [LIGHT.name]
    if not any(action.name == "sing" for action in plan):
        hidden.append("song-cap")
    if not any(action.feet for action in plan) and sum("moves" in action.traits for action in plan) < 2:
        hidden.append("split-movement")
    if len(blows) < 3:
        hidden.append("third-attack-penalty")
    if len(actor.full_attack) < 2:
        hidden.append("extra-attacks")
    penalties = [Derivation(blow.modifiers).value for blow in blows]
    provoking = [
        title(action) + _PROVOKES[action.provokes] for action in dict.fromkeys(plan) if action.provokes != "no"
    ]
    return Answer(
        (
            verdict("legal", turn.legal, "Legal", "Not legal"),
            ": ",
            amount("cost", turn.cost),
            f" of {counted(turn.allowance.amount, 'action')}",
        ),
        _working(turn),
        facts=(
            amount("attacks", len(blows), "Attacks")._replace(text=str(len(blows) or "")),
            Value("penalties", penalties, " / ".join(map(signed, penalties)) * any(penalties), "Their penalties"),
            Value("provokes", provoking, ", ".join(provoking), "Provokes"),
            Value("faults", [fault.text for fault in turn.faults], ""),
        ),
        notes=[*(step.text for step in (*turn.faults, *turn.remarks)), *_other_reading(given, actor, turn)],
        glance=lambda: [action_strip("This turn", turn)],
        buttons=_buttons(rules, plan),
        hidden=hidden,
        tone="good" if turn.legal else "bad",
    )


def _actor(given: Given) -> Actor:
    try:
        attacks = full_attack(given.rules, given[BAB] or 0, given[EXTRAS], given[TWO_WEAPONS], given[LIGHT])
    except ValueError as error:
        raise BAB.error(str(error)) from None
    return Actor(
        given[CLASS], given[SPEED], given[BAB], attacks, given[RESTRICTED], given[SWIFT_SPENT], given[AVAILABLE]
    )


def _other_reading(given: Given, actor: Actor, turn: Turn) -> Iterator[str]:
    """Tables disagree on what a spell costs, so say when the verdict hangs on it."""
    if ruling := given.rules.rulings.get("casting-cost"):
        for reading in ruling.options:
            other = check_hampered_turn(given.rules.with_ruling(ruling, reading), given[PLAN], actor, given[CONDITIONS])
            if other.legal != turn.legal:
                cost = counted(other.cost, "action")
                yield f"The source prices spells in two ways. By its {reading}, this takes {cost}: see Rulings."


def _working(turn: Turn) -> list[Working]:
    holds = Step(f"The turn holds {turn.allowance.words}", turn.allowance.anchor)
    parts = [Working("What it costs", (*turn.working.steps, holds, *turn.faults, *turn.remarks), str(turn.cost))]
    parts += [
        Working(f"Roll {at}: {blow.name.lower()}", blow.modifiers, signed(Derivation(blow.modifiers).value))
        for at, blow in enumerate(turn.blows, 1)
        if blow.modifiers
    ]
    return parts


def _buttons(rules: Ruleset, plan: Sequence[Action]) -> list[Button]:
    def button(id: str, label: str, after: Sequence[Action], enabled: bool = True) -> Button:
        return Button(id, label, lambda: {PLAN.name: ", ".join(written(rules, each) for each in after)}, False, enabled)

    last = {action.name: at for at, action in enumerate(plan)}
    room = len(plan) < MOST_ACTIONS
    return [
        *(
            button(f"add-{action.name.replace(' ', '-')}", f"+ {title(action)}", (*plan, action), room)
            for action in as_played(rules, usual_actions(rules))
        ),
        *(button(f"remove-{at}", f"− {title(plan[at])}", (*plan[:at], *plan[at + 1 :])) for at in last.values()),
        button("clear", "Clear", (), bool(plan)),
    ]


CALCULATOR = Calculator(
    "turn",
    "Turn planner",
    "Does all this fit in one turn?",
    (PLAN, BAB, EXTRAS, TWO_WEAPONS, LIGHT, CLASS, SPEED, RESTRICTED, SWIFT_SPENT, AVAILABLE, CONDITIONS),
    answer,
    {"actions": "move, strike"},
    rules="three-action",
    rulings=("casting-cost", "split-movement", "third-attack-penalty", "extra-attacks", "song-cap"),
)
