"""The modifiers, conditions and actions that an edition file adds to Pathfinder."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from rulespkg.games import LAYERS, ruleset
from rulespkg.kernel.layers import Effect
from rulespkg.kernel.words import key
from rulespkg.pf1.condition_list import CONDITIONS
from rulespkg.pf1.conditions import STANDING_MODIFIERS, Condition, StandingModifier
from rulespkg.pf1.modifiers import Modifier
from rulespkg.pf1.situations import SITUATIONS
from rulespkg.pf1.turn.actions import ACTIONS, Action


def effects(house_rule: Mapping[str, Any]) -> Iterator[Effect]:
    name, text, anchor = house_rule["name"], house_rule["text"], house_rule["id"]
    for each in house_rule["modifier"]:
        if each["when"]:
            yield SITUATIONS.add(Condition(each["when"], text, anchor, {each["to"]: each["amount"]}, each["type"]))
        else:
            modifier = Modifier(name, each["amount"], each["type"], anchor)
            yield STANDING_MODIFIERS.add(StandingModifier(each["to"], modifier))
    for each in house_rule["condition"]:
        yield CONDITIONS.add(Condition(text=text, rule=anchor, **each))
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
