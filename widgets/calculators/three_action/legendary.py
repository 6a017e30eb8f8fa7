"""A tracker for a boss's legendary actions and resistances."""

from typing import get_args

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import pick
from rulespkg.three_action.bosses import HAS_LAIR, IS_LEGENDARY, TIERS, Event, legendary_left
from widgets.calculators.shared.history import history
from widgets.framework.answer import Answer, Button, Working, amount, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Strip, Tile
from widgets.framework.inputs import choice, number

MOST_EVENTS = 1000


def _read_event(entry: str) -> Event:
    events: dict[str, Event] = {event: event for event in get_args(Event)}
    return pick(entry, "event", events)


TIER = choice("tier", "The enemy is a", {tier: tier for tier in TIERS if tier != "pc"}, "major", labels=TIERS)
ACTIONS = number("actions", "Legendary actions a round", 0, 10, hint="The GM's choice")
RESISTANCES = number("resistances", "Legendary resistances a day", 0, 10, hint="The GM's choice")
LOG = history("log", "What has happened", _read_event, MOST_EVENTS)


def answer(given: Given) -> Answer:
    tier, log = given[TIER], given[LOG]
    legendary = tier in IS_LEGENDARY
    pools = (given[ACTIONS], given[RESISTANCES]) if legendary else (0, 0)
    left = legendary_left(*pools, log.events if legendary else ())
    actions, resistances = left.actions.value, left.resistances.value
    why = Step(f"{TIERS[tier]}: {'has' if legendary else 'no'} legendary features", "three-action-bosses")

    def button(event: Event, label: str, enabled: bool, main: bool = False) -> Button:
        return Button(event, label, lambda: log.adding(event), main, enabled and legendary)

    return Answer(
        ("Left: ", amount("actions", actions), " to act, ", amount("resistances", resistances), " to resist"),
        [
            Working("Legendary actions", (why, *left.actions.steps), str(actions)),
            Working("Legendary resistances", left.resistances.steps, str(resistances)),
        ],
        facts=(verdict("lair", tier in HAS_LAIR, label="Lair actions"),),
        notes=[] if legendary else [f"{why.text}."],
        glance=lambda: [
            _pips(heading, now, most)
            for heading, now, most in (
                ("Actions this round", actions, pools[0]),
                ("Resistances today", resistances, pools[1]),
            )
            if most
        ],
        buttons=(
            button("action", "Act out of turn", actions > 0, main=True),
            button("resist", "Pass a failed save", resistances > 0),
            button("turn", "Its turn starts", actions < pools[0]),
            button("day", "A new day", (actions, resistances) != pools),
            *(each._replace(enabled=each.enabled and legendary) for each in log.buttons("New fight")),
        ),
        hidden=[] if legendary else [ACTIONS.name, RESISTANCES.name],
    )


def _pips(heading: str, left: int, most: int) -> Strip:
    tiles = [Tile(str(at), *(("Left", "good") if at <= left else ("Used", "faint"))) for at in range(1, most + 1)]
    return Strip(heading, tiles)


CALCULATOR = Calculator(
    "legendary",
    "Legendary boss",
    "What does the boss have left?",
    (TIER, ACTIONS, RESISTANCES, LOG),
    answer,
    {"actions": "3", "resistances": "2"},
    rules="three-action",
    needs=("three-action",),
    house_rule="boss-features",
    remember=(LOG.name, TIER.name, ACTIONS.name, RESISTANCES.name),
)
