"""Modifiers, their types, and which of them add up."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import capitalised, pick, quoted, signed, tidy, whole_number

UNTYPED = "untyped"
TYPES = (
    *("alchemical", "armor", "circumstance", "competence", "deflection", "dodge", "enhancement", "inherent"),
    *("insight", "luck", "morale", "natural armor", "natural armor enhancement", "profane", "racial", "resistance"),
    *("sacred", "shield", "size", "trait", UNTYPED),
)
TYPES_THAT_ADD_UP = ("circumstance", "dodge", "racial", UNTYPED)

MOST_MODIFIERS = 50
LARGEST_MODIFIER = 200


@dataclass(frozen=True)
class Modifier:
    source: str  # "Bless"; may be empty
    amount: int
    type: str = UNTYPED
    rule: str = "core-stacking"
    because: tuple[Step, ...] = ()  # what else set its amount; with any, it is listed even at +0

    @property
    def words(self) -> str:
        if self.source:
            return self.source if self.type == UNTYPED else f"{self.source} ({self.type})"
        return f"{self.type.capitalize()} {'penalty' if self.amount < 0 else 'bonus'}"

    def left_out(self, reason: str, rule: str) -> Step:
        return Step(f"{self.words}: {reason}", rule, self.amount, counts=False)


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


def score_for(modifier: int) -> int:
    """The lowest ability score that has this modifier."""
    return 10 + 2 * modifier


def stacked(modifiers: Iterable[Modifier], held: Sequence[Modifier] = ()) -> tuple[Step, ...]:
    """A step for each modifier, in order. One that does not stack stays listed, with the reason.

    Those `held` are in a printed figure already, so a better one of the same type adds only the difference.
    """
    given = [each for each in modifiers if each.amount or each.because]
    if not given:
        return ()
    kept: list[Modifier] = []
    steps = {}
    for at, modifier in sorted(enumerate(given), key=lambda pair: -abs(pair[1].amount)):
        overlapping = (each for each in held if _clash(modifier, each))
        printed = max(overlapping, key=lambda each: abs(each.amount), default=None)
        rivals = [*kept, printed] if printed and abs(printed.amount) >= abs(modifier.amount) else kept
        if reason := next(filter(None, (_clash(modifier, rival) for rival in rivals)), ""):
            steps[at] = [modifier.left_out(reason, "core-stacking")]
            continue
        kept.append(modifier)
        steps[at] = [Step(modifier.words, modifier.rule, modifier.amount), *modifier.because]
        if printed:
            steps[at].append(Step(f"It takes the place of the {printed.type} bonus", "core-stacking", -printed.amount))
    return tuple(step for at in sorted(steps) for step in steps[at])


def _clash(modifier: Modifier, rival: Modifier) -> str:
    """Why `modifier` cannot count beside a `rival` that is at least as large, if it cannot."""
    if modifier.type != rival.type or (modifier.amount > 0) != (rival.amount > 0):
        return ""
    if modifier.source and modifier.source.casefold() == rival.source.casefold():
        return "one source never counts twice"
    # Of typed penalties only the worst counts, but circumstances add up either way.
    adds_up = TYPES_THAT_ADD_UP if modifier.amount > 0 else ("circumstance", UNTYPED)
    if modifier.type in adds_up:
        return ""
    return f"it does not stack with {rival.source or 'the other ' + rival.words.lower()} ({signed(rival.amount)})"


_NUMBER = r"[+-]? ?[0-9]+"
_OTHER_NAMES = {"natural": "natural armor", "armour": "armor", "natural armour": "natural armor"}


def read_modifiers(typed: str) -> tuple[Modifier, ...]:
    """Read "+1 morale (bless), dodge +1, −2". A source goes in brackets, so a mistyped type is never taken for one."""
    text = tidy(typed)
    if text.startswith("(") and text.endswith(")"):
        text = text[1:-1]
    entries = [entry.strip() for entry in re.split(r"[,;\n](?![^()]*\))", text) if entry.strip()]
    if len(entries) > MOST_MODIFIERS:
        raise ValueError(f"That is too many modifiers: the limit is {MOST_MODIFIERS}.")
    return tuple(_modifier(" ".join(entry.split())) for entry in entries)


def _modifier(entry: str) -> Modifier:
    found = re.fullmatch(rf"([^0-9()+-]*)({_NUMBER})([^0-9()+]*)(?:\(([^()]{{1,60}})\))?", entry)
    if not found or (found[1].strip() and found[3].strip()):
        raise ValueError(f"{quoted(entry)} is not a modifier. Write them like +1 morale (bless), +2 dodge, −1.")
    named = re.sub(r"\b(bonus|penalty)$", "", (found[1] + found[3]).casefold().strip(" :")).strip()
    source = (found[4] or "").strip()
    types = {name: name for name in TYPES} | _OTHER_NAMES
    if not named and source.casefold() in types:
        named, source = source, ""
    try:
        kind = pick(named or UNTYPED, "bonus type", types)
    except ValueError as error:
        raise ValueError(f"{error} A source goes in brackets: +1 morale (bless).") from None
    amount = whole_number(found[2], -LARGEST_MODIFIER, LARGEST_MODIFIER)
    return Modifier(capitalised(source), amount, kind)
