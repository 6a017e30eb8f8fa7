"""The modifiers, conditions and actions that an edition file adds to Pathfinder."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from rulespkg.games import LAYERS, ruleset
from rulespkg.kernel.layers import Amendment
from rulespkg.kernel.words import key
from rulespkg.pf1.effects.catalogue import EFFECTS
from rulespkg.pf1.effects.effect import Bonus, Effect
from rulespkg.pf1.turn.actions import ACTIONS, Action


def effects(house_rule: Mapping[str, Any]) -> Iterator[Amendment]:
    name, text, anchor = house_rule["name"], house_rule["text"], house_rule["id"]
    bonuses: dict[str, tuple[Bonus, ...]] = defaultdict(tuple)
    for each in house_rule["modifier"]:
        bonuses[each["when"]] += (Bonus(each["to"], each["amount"], each["type"]),)
    for when, given in bonuses.items():
        yield EFFECTS.add(Effect(when or name, text, anchor, given, kind="situation", always=not when))
    for each in house_rule["condition"]:
        modifiers = tuple(Bonus(to, amount) for to, amount in each["modifiers"].items())
        others = {field: value for field, value in each.items() if field != "modifiers"}
        yield EFFECTS.add(Effect(text=text, rule=anchor, bonuses=modifiers, **others))
    for each in house_rule["action"]:
        before = shipped_action(each["name"]) or Action(each["name"], "standard", anchor=anchor)
        yield ACTIONS.add(before._replace(**each))


def shipped_action(name: str) -> Action | None:
    """The book's action that a reader who types `name` gets."""
    return _shipped_actions().get(key(name))


@cache
def _shipped_actions() -> dict[str, Action]:
    every = ruleset(",".join(LAYERS)).all(ACTIONS)
    by_alias = {key(alias): action for action in every for alias in action.aliases}
    return by_alias | {key(action.name): action for action in every}
