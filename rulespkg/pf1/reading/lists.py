"""Lists of feats and abilities. A book wraps its lines anywhere, and a player starts a line for each entry."""

import re
from collections.abc import Iterator, Sequence

from rulespkg.pf1.effects.catalogue import effect_in
from rulespkg.pf1.reading.cleaning import entries, masked

MOST_LINES = 100
_BULLET = r"^[-•·] ?(?=[A-Za-z])"


def listed_in(lines: Sequence[str]) -> list[str]:
    """The entries, whether commas or line breaks are between them."""
    if len(lines) > MOST_LINES:
        return entries(" ".join(lines))  # that is prose which follows the block, and no player's list
    text, *others = [_unbulleted(line) for line in lines] or [""]
    has_commas = "," in masked(" ".join(lines))
    for line in others:
        text += f", {line}" if _starts_an_entry(text, line, has_commas) else f" {line}"
    return entries(text)


def features_in(lines: Sequence[str]) -> list[str]:
    """The class features that the book knows, among entries of other kinds."""
    return [entry for line in lines for entry in entries(_unbulleted(line)) if _is_a_feature(entry)]


def opens_with_a_feature(line: str) -> bool:
    """With a small letter, it may be the end of a wrapped entry such as "potion of rage"."""
    first = "".join(entries(_unbulleted(line))[:1])
    return first[:1].isupper() and _is_a_feature(first)


def skills_in(text: str) -> Iterator[tuple[str, int]]:
    """ "Bluff +9, Sense Motive +4 (+6 vs. feints)"."""
    for entry in entries(text):
        if found := re.match(r"([a-z][a-z ]{1,30}?):? ([+-][0-9]{1,3})\b", entry.lower()):
            yield found[1], int(found[2])


def _is_a_feature(entry: str) -> bool:
    effect = effect_in(None, entry)
    return bool(effect and effect.kind == "class feature")


def _unbulleted(line: str) -> str:
    return re.sub(_BULLET, "", line)


def _starts_an_entry(before: str, line: str, has_commas: bool) -> bool:
    if not line[:1].isalpha() or before.count("(") > before.count(")"):
        return False
    last, first = "".join(entries(before[-200:])[-1:]), "".join(entries(line)[:1])
    ended, known, joined = (effect_in(None, each) for each in (last, first, f"{last} {first}"))
    if joined and not (ended and ended.name == joined.name):
        return False  # the break is inside a name
    whole = bool(known and (known.detail or ended))
    return whole or (line[0].isupper() and not has_commas)
