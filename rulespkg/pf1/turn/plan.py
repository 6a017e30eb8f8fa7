"""A turn as a player writes it: "move 20 ft, strike x2, kick the door (1)"."""

import re
from collections.abc import Mapping
from typing import get_args

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import items, key, quoted, unknown, whole_number
from rulespkg.pf1.turn.actions import Action, Takes, actions

MOST_ACTIONS = 30
LONGEST_ENTRY = 200
FARTHEST = 5000
DEAREST = 10

_TIMES = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_JOINER = r"(?i)\+|->|→|&|\b(?:and|then)\b"
_ENTRY = (
    r"(?i)(?:(?P<before>[0-9]+|a|one|two|three|four)(?: ?x ?| ))?(?P<name>.+?)"
    r"(?: ?\(?(?P<feet>(?<![0-9x])(?<!x )[0-9]+)(?: ?(?:ft\.?|feet|'))?\)?)??"
    r"(?: ?\( ?(?P<cost>[+-]?[0-9]+|[a-z -]+?)(?: actions?)? ?\))?(?: ?x ?(?P<after>[0-9]+))?"
)


def read_actions(rules: Ruleset, typed: str) -> tuple[Action, ...]:
    """The actions in order. A cost in brackets overrules the book's, and lets in an action that the book lacks."""
    table = actions(rules)
    known = {key(alias): action for action in table.values() for alias in action.aliases}
    known |= {key(name): action for name, action in table.items()}
    plan: list[Action] = []
    for entry in items(typed):
        for part in [entry] if key(entry) in known else re.split(_JOINER, entry):
            if words := " ".join(part.split()).strip(" ."):
                plan += _entry(words, known)
            if len(plan) > MOST_ACTIONS:
                raise ValueError(f"That is too many actions: the limit is {MOST_ACTIONS}.")
    return tuple(plan)


def written(rules: Ruleset, action: Action) -> str:
    """The words that `read_actions` reads back as `action`."""
    usual = actions(rules).get(action.name, Action("", "unstated"))
    feet = "" if action.feet is None else f" {action.feet} ft"
    cost = action.cost if action.cost != usual.cost else action.takes if action.takes != usual.takes else None
    return f"{action.name}{feet}" if cost is None else f"{action.name}{feet} ({cost})"


def _entry(text: str, known: Mapping[str, Action]) -> list[Action]:
    if key(text) in known:
        return [known[key(text)]]
    if len(text) > LONGEST_ENTRY:
        raise ValueError(f"{quoted(text)} is too long for one action: the limit is {LONGEST_ENTRY} characters.")
    found = re.fullmatch(_ENTRY, text)
    assert found  # the name matches anything
    before, name, feet, cost, after = found.groups("")
    if key(before + name) in known:  # the 5 of "5 foot step" is no count
        before, name = "", before + name
    action = known.get(key(name)) or known.get(key(name).removesuffix("s")) or known.get(key(name + cost))
    if action and cost and key(name + cost) in known:  # "cast (swift)"
        action, cost = known[key(name + cost)], ""
    if not action and not cost:
        advice = "For an action of your own, put its cost in brackets."
        raise ValueError(f"{unknown(name, 'action', (each.name for each in known.values()))} {advice}")
    action = action or Action(name, "unstated", "varies", traits=("moves",) if feet else ())
    if feet:
        if "moves" not in action.traits:
            raise ValueError(f"{quoted(text)}: that action covers no distance. To repeat it, write “{name} x2”.")
        action = action._replace(feet=whole_number(feet, 1, FARTHEST))
    times = _TIMES.get(before.casefold()) or whole_number(before or "1", 1, MOST_ACTIONS)
    return [_costing(action, cost)] * times * whole_number(after or "1", 1, MOST_ACTIONS)


def _costing(action: Action, cost: str) -> Action:
    if not cost:
        return action
    if cost[-1].isdigit():
        return action._replace(cost=whole_number(cost, 0, DEAREST))
    types = {key(takes): takes for takes in get_args(Takes) if takes != "unstated"}
    if key(cost) not in types:
        raise unknown(cost, "type of action", types.values())
    return action._replace(takes=types[key(cost)])
