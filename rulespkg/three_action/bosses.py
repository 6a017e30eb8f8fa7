"""What each tier of enemy gets, and the running count of a boss's legendary features."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rulespkg.kernel.derivation import Derivation, Step, derive

TIERS = {
    "pc": "Player character",
    "minion": "Minion, pet or summon",
    "regular": "Regular boss",
    "important": "Important enemy",
    "major": "Major boss",
}
HAS_HOUSE_DR = ("pc", "important", "major")
HAS_LAIR = ("regular", "important", "major")
IS_LEGENDARY = ("important", "major")

Event = Literal["action", "resist", "turn", "day"]
_ACTIONS, _RESISTANCES = "three-action-legendary-actions", "three-action-legendary-resistances"


class Legendary(NamedTuple):
    actions: Derivation  # left this round
    resistances: Derivation  # left today


def legendary_left(actions: int, resistances: int, events: Iterable[Event]) -> Legendary:
    """The pools after the events. Their sizes are the GM's choice: the source gives none."""
    full = Legendary(
        derive(Step("Legendary actions in a round", _ACTIONS, actions)),
        derive(Step("Legendary resistances in a day", _RESISTANCES, resistances)),
    )
    left = full
    for event in events:
        if event == "day":
            left = full
        elif event == "turn":
            left = left._replace(actions=full.actions)
        elif event == "action":
            left = left._replace(actions=_spend(left.actions, "Acted out of turn", _ACTIONS))
        else:
            left = left._replace(resistances=_spend(left.resistances, "Made a failed save a success", _RESISTANCES))
    return left


def _spend(pool: Derivation, text: str, anchor: str) -> Derivation:
    return pool.then(Step(text, anchor, -1) if pool.value else Step(f"{text}, with none left", anchor, -1, False))
