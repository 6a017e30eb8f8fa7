"""A list of deeds, typed ("Trip, 2 attacks, free action: Rally") or built up by tapping."""

import re
from collections.abc import Iterable
from functools import partial

from rulespkg.kernel.words import items, pick, whole_number
from rulespkg.pathways.actions import KINDS, NAMED, Deed
from widgets.framework.answer import Button
from widgets.framework.calculator import Given
from widgets.framework.inputs import Input, line

MOST_DEEDS = 30

_ALSO = {
    "Attack Maneuver": "attack",
    "Tactical Maneuver": "tactical, tactic",
    "Skill Maneuver": "skill",
    "Spell": "cast, cast spell",
    "Chant": "recite, recite chant, heal, harm",
    "Evocation": "evoke, evoke evocation, reconstitute, obliterate",
    "Tool": "use tool, item, potion",
    "Defend": "dodge, block",
    "Free Action": "free",
    "Reaction": "react",
    "Move": "run",
}


def deeds_line(name: str, label: str, hint: str) -> Input[list[Deed]]:
    return line(name, label, lambda typed, _: read_deeds(typed), hint=hint, suggestions=(*KINDS, *NAMED))


def read_deeds(typed: str) -> list[Deed]:
    known = {name: Deed(kind, name) for name, kind in NAMED.items()}
    known |= {word: Deed(kind) for kind in KINDS for word in (kind, *items(_ALSO[kind]))}
    known |= {f"{word}s": deed for word, deed in known.items()}
    deeds: list[Deed] = []
    for entry in _entries(typed):
        times = re.match(r"([0-9]+) ?(?:x )? ?", entry, re.IGNORECASE)
        kind, _, name = entry[times.end() if times else 0 :].partition(":")
        deed = pick(kind.strip(), "thing to do", known)
        deeds += [Deed(deed.kind, name.strip() or deed.name)] * (whole_number(times[1], 1, MOST_DEEDS) if times else 1)
        if len(deeds) > MOST_DEEDS:
            raise ValueError(f"That is too long a list: the limit is {MOST_DEEDS}.")
    return deeds


def list_buttons(given: Given, field: Input[list[Deed]], kinds: Iterable[str]) -> list[Button]:
    entries = _entries(given.typed[field.name])

    def written(*listed: str) -> dict[str, str]:
        return {field.name: ", ".join(listed)}

    words = {kind: kind.split()[0] for kind in kinds}
    return [
        *(Button(word.lower(), f"+ {word}", partial(written, *entries, kind)) for kind, word in words.items()),
        Button("undo", "Undo", partial(written, *entries[:-1]), enabled=bool(entries)),
        Button("clear", "Clear", written, enabled=bool(entries)),
    ]


def _entries(typed: str) -> list[str]:
    return items(typed.replace("+", ","))
