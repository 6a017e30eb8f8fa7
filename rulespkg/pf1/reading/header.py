"""The top of a stat block: name, challenge rating, class levels, size and type."""

import re

from rulespkg.pf1.creature import Creature
from rulespkg.pf1.reading.fields import CREATURE_TYPE, SIZE
from rulespkg.pf1.size import SIZES

_CR = r"(?<![a-z])cr[\s:=]{0,3}(?:([0-9]{1,2}(?![0-9])(?:\s?/\s?[0-9](?![0-9]))?)|-)"
_NOT_CLASSES = ("xp", "mr", "pg", "bestiary")
_ALIGNMENT = r"[lnc][gne]|n|(?:lawful |chaotic |neutral |true )?(?:good|evil|neutral)|lawful|chaotic"
_PEOPLES = "giant|goblinoid|orc|human|elf|dwarf|gnome|halfling|gnoll|reptilian"
_SORT = rf"(?:({_ALIGNMENT}) )?(?:({SIZE}) )?(?:({CREATURE_TYPE}) |({_PEOPLES}) )?(?:\(([a-z, ]+)\) )?"
_ALIGNED = r"(?:\b(?:[lnc][gne]|n|alignment|any)\)?\s?)"


def read_header(header: str) -> Creature:
    """Prose may stand above the title, so each thing is taken from as near the end as it is found."""
    text = header[-1500:]
    kinds = [
        list(re.finditer(pattern, text, re.I))
        for pattern in (rf"{_ALIGNED}({SIZE})\b", rf"({SIZE})\s(?:{CREATURE_TYPE})", rf"\b({SIZE})\b")
    ]
    kind = next((found[-1] for found in kinds if found), None)
    above, line = (text[: kind.start()], " ".join(text[kind.end(1) :].lower().split())) if kind else (text, "")
    ratings = list(re.finditer(_CR, above, re.I)) or list(re.finditer(_CR, text, re.I))
    titled = [found for found in ratings if re.match(r"(?i)\)?(?:\s?/\s?mr\s?[0-9]+)?\s?xp", text[found.end() :])]
    rating = (titled or ratings)[-1] if ratings else None
    creature_type = re.search(CREATURE_TYPE, line)
    subtypes = re.search(r"\(([^()]*)\)", line)
    levels = re.findall(
        r"(?i)([a-z]+)(?:\s\([^()]*\))?\s([0-9]{1,2})(?![0-9,.])", above[rating.end() if rating else 0 :]
    )
    return Creature(
        name=_name(text[: rating.start()]) if rating else _name(above.partition("\n")[0]),
        cr=re.sub(r"\s", "", rating[1]) if rating and rating[1] else None,
        stated_size=SIZES[kind[1].lower()] if kind else None,
        alignment=_alignment(text[: kind.start(1)]) if kind else "",
        kind=creature_type[0] if creature_type else "",
        subtypes=tuple(each.strip() for each in subtypes[1].split(",")) if subtypes else (),
        classes=tuple((name.lower(), int(level)) for name, level in levels if name.lower() not in _NOT_CLASSES),
    )


def _name(before_cr: str) -> str:
    last_line = before_cr.rstrip(" \n(,;:-").rpartition("\n")[2]
    return re.split(r"(?<=\w{3})[.!?] ", last_line)[-1][-80:].strip()


def read_sort(entry: str) -> Creature | None:
    """What a fragment says of a creature's sort, if the entry says nothing else: "CE undead", "giant", "evil"."""
    found = re.fullmatch(_SORT, entry.lower().strip() + " ")
    if not (found and entry):
        return None
    alignment, size, kind, subtype, bracketed = found.groups("")
    return Creature(
        alignment=_alignment(alignment),
        stated_size=SIZES.get(size),
        kind=kind or ("humanoid" if subtype else ""),
        subtypes=tuple(each.strip() for each in (subtype, *bracketed.split(",")) if each.strip()),
    )


def _alignment(before_size: str) -> str:
    """ "CE", from that or from "chaotic evil"."""
    found = re.search(rf"(?i)(?<![a-z])({_ALIGNMENT})\)?\s?$", before_size[-40:])
    words = found[1].upper().split() if found else []
    return "".join(word if len(word) <= 2 else word[0] for word in words if word != "TRUE")
