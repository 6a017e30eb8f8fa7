"""A tracker for a boss's legendary actions and resistances."""

from collections.abc import Sequence
from typing import get_args

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import items, pick
from rulespkg.three_action.bosses import HAS_LAIR, IS_LEGENDARY, TIERS, Event, legendary_left
from widgets.declaration.answer import Answer, Button, Working, amount, verdict
from widgets.declaration.calculator import Calculator, Given
from widgets.declaration.figures import Strip, Tile
from widgets.declaration.inputs import choice, number, state

MOST_EVENTS = 1000


def _read_log(typed: str) -> list[Event]:
    entries = items(typed)
    if len(entries) > MOST_EVENTS:
        raise ValueError(f"The record is full at {MOST_EVENTS:,} entries. Start a new fight.")
    return [pick(entry, "event", {event: event for event in get_args(Event)}) for entry in entries]


TIER = choice("tier", "The enemy is a", {tier: tier for tier in TIERS if tier != "pc"}, "major", labels=TIERS)
ACTIONS = number("actions", "Legendary actions a round", 0, 10, hint="The GM's choice")
RESISTANCES = number("resistances", "Legendary resistances a day", 0, 10, hint="The GM's choice")
LOG = state("log", "What has happened", lambda typed, _: _read_log(typed))


def answer(given: Given) -> Answer:
    tier, log = given[TIER], given[LOG]
    legendary = tier in IS_LEGENDARY and given.rules.has("boss-features")
    pools = (given[ACTIONS], given[RESISTANCES]) if legendary else (0, 0)
    left = legendary_left(*pools, log if legendary else ())
    actions, resistances = left.actions.value, left.resistances.value
    why = Step(f"{TIERS[tier]}: {'has' if legendary else 'no'} legendary features", "three-action-bosses")

    def button(id: str, label: str, after: Sequence[Event], enabled: bool, main: bool = False) -> Button:
        return Button(id, label, lambda: {LOG.name: ", ".join(after)}, main, enabled and legendary)

    return Answer(
        ("Left: ", amount("actions", actions), " to act, ", amount("resistances", resistances), " to resist"),
        [
            Working("Legendary actions", (why, *left.actions.steps), str(actions)),
            Working("Legendary resistances", left.resistances.steps, str(resistances)),
        ],
        facts=(verdict("lair", tier in HAS_LAIR and given.rules.has("boss-features"), label="Lair actions"),),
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
            button("action", "Act out of turn", [*log, "action"], actions > 0, main=True),
            button("resist", "Pass a failed save", [*log, "resist"], resistances > 0),
            button("turn", "Its turn starts", [*log, "turn"], actions < pools[0]),
            button("day", "A new day", [*log, "day"], (actions, resistances) != pools),
            button("undo", "Undo", log[:-1], bool(log)),
            button("reset", "New fight", (), bool(log)),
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
    remember=(LOG.name, TIER.name, ACTIONS.name, RESISTANCES.name),
)
