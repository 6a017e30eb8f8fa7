"""Read a stat block, or a fragment of one such as "AC 24; hp 90; DR 5/—"."""

import re
from collections.abc import Iterator, Sequence

from rulespkg.kernel.words import quoted
from rulespkg.pf1.size import SIZES
from rulespkg.pf1.statblock.attack_line import Routine, read_attack_line
from rulespkg.pf1.statblock.cleaning import cleaned, entries, masked
from rulespkg.pf1.statblock.fields import Field, blocks, cut
from rulespkg.pf1.statblock.header import read_header
from rulespkg.pf1.statblock.record import FIGURES, StatBlock

LONGEST_TEXT = 200_000
MOST_FIELDS = 200
MOST_ENTRIES = 100
CORRECTIONS = "Corrections:"  # a line that starts with this overrides the figures above it

# A figure's real place is after this one; a special attack may mention a CMB of its own before that.
_FOLLOWS = {"hp": "ac", "cmb": "bab", "cmd": "bab", "ref": "fort", "will": "fort"}
_DEFENCE_LABELS = {"dr": "DR", "resist": "Resist", "immune": "Immune", "weaknesses": "Weaknesses", "defensive": ""}
_FIGURE = r"(?i)(?:([+-]?) ?([1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)|-+|n/a)"


def split_blocks(text: str) -> list[str]:
    """The stat blocks in a paste. Corrections at the end of one stay with it."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"That is too long: the limit is {LONGEST_TEXT:,} characters.")
    return blocks(cleaned(text))


def read_stat_block(text: str) -> StatBlock:
    """The first stat block in the text."""
    first, *others = split_blocks(text)
    printed, *corrections = re.split(f"(?im)^{CORRECTIONS}", first, maxsplit=MOST_ENTRIES)
    block = _read(printed)
    for correction in corrections:
        block = _corrected(block, _read(correction))
    if not (block.figures or block.routines or block.defences or block.cr or block.size):
        cause = f"{quoted(text)} is not a stat block" if text.strip() else "There is nothing to read"
        raise ValueError(f"{cause}. Paste one, or type its figures like AC 24; hp 90; DR 5/—.")
    more = [f"The text holds {len(others) + 1} stat blocks, and only the first is read"] if others else []
    return block._replace(unread=(*more, *block.unread))


def _read(text: str) -> StatBlock:
    header, fields, afterword = cut(text.strip())
    if len(fields) > MOST_FIELDS:
        raise ValueError(f"That has too many entries for one stat block: the limit is {MOST_FIELDS}.")
    if not header and len(fields) > 1 and fields[1].label == "cr":
        header, fields = f"{fields[0].value} CR 0", fields[1:]
    unread: list[str] = []
    defences: list[str] = []
    routines: list[Routine] = []
    figures: dict[str, int | None] = {}
    block = read_header(header)
    chosen = _chosen(fields)
    for field in fields:
        label, value, written = field
        if label in FIGURES and field is chosen[label]:
            figures[label], rest = _figure(field)
            if label == "hp":
                figures |= _hit_dice(rest) if "hd" not in chosen else {}
            if label in ("ac", "touch", "flat_footed") and not block.ac_parts:
                block = block._replace(ac_parts=tuple(_ac_parts(rest)))
            remarks = _remarks(field, rest)
            defences += (each for each in remarks if not each.startswith(written[: len(label)] + " "))
            unread += (each for each in remarks if each.startswith(written[: len(label)] + " "))
        elif label in FIGURES:
            unread += [f"{_short(written)} (the figure used is {chosen[label].written[:20]})"]
        elif label in _DEFENCE_LABELS:
            defences += _clauses(_DEFENCE_LABELS[label], value)
        elif label == "reaction":
            defences += _clauses(written.split()[0].rstrip(":"), value)
        elif label in ("guard", "sr"):
            defences += map(_short, entries(written))
        elif label in ("melee", "ranged"):
            line = read_attack_line(value, ranged=label == "ranged")
            routines += line.routines
            unread += (f"{label.title()}: {_short(each)}" for each in line.unread)
        elif label in ("cr", "size"):
            first, *more = entries(value)
            block = block._replace(cr=read_header(f"CR {first}").cr) if label == "cr" else block
            block = block._replace(size=SIZES[re.split(r"\W", first.lower())[0]]) if label == "size" else block
            defences += more
        elif label == "feats":
            block = block._replace(feats=tuple(entries(value)))
        elif label in ("special_attacks", "aura", "sq"):
            unread.append(_short(written))
        elif label == "spells":
            unread.append(written[: len(written) - len(value)].strip())
        elif label == "" and value:
            defences += _opening(value, alone=len(fields) == 1)
    unread += _special_abilities(afterword)
    if max(len(defences), len(unread), sum(len(routine.attacks) for routine in routines)) > MOST_ENTRIES:
        raise ValueError(f"That lists too many attacks or abilities for one stat block: the limit is {MOST_ENTRIES}.")
    return block._replace(
        figures=figures, defences=tuple(defences), routines=tuple(routines), unread=tuple(dict.fromkeys(unread))
    )


def _chosen(fields: Sequence[Field]) -> dict[str, Field]:
    """For each figure, the field that gives it: one in its usual company if there is one, and otherwise the first."""
    labels = ["", *(field.label for field in fields), ""]
    company = {"ac": "touch", "str": "dex", "dex": "con", "con": "int", "int": "wis", "wis": "cha", "fort": "ref"}

    def unlikeliness(at: int) -> tuple[bool, bool, int]:
        label = labels[at]
        usual = labels[at + 1] == company.get(label) or (label == "cha" and labels[at - 1] == "wis")
        return not usual, _FOLLOWS.get(label) not in labels[:at], at

    order = sorted(range(1, len(fields) + 1), key=unlikeliness, reverse=True)
    return {labels[at]: fields[at - 1] for at in order}


def _figure(field: Field) -> tuple[int | None, str]:
    """The number that a field opens with, and what follows it."""
    found = re.match(_FIGURE, field.value)
    if not found or not found[2]:
        return None, field.value[found.end() if found else 0 :]
    digits, rest = found[2].replace(",", ""), field.value[found.end() :]
    if len(digits) > 6 or re.match(r"(?i)[.d][0-9]", rest):
        raise ValueError(f"{quoted(field.written)} does not give a whole number of up to six digits.")
    return int(found[1] + digits), rest


def _hit_dice(text: str) -> dict[str, int]:
    """ "(7 HD; 3d8+4d10+18)" gives the number, and "(3d8+4d10+18)" leaves it to be counted."""
    brackets = " ".join(re.findall(r"\(([^()]{0,200})", text))
    if stated := re.search(r"(?i)\b([0-9]{1,3}) ?HD|HD ([0-9]{1,3})\b(?! ?d)", brackets):
        return {"hd": int(stated[1] or stated[2])}
    dice = re.findall(r"(?i)\b([0-9]{1,3}) ?d ?[0-9]+(?![0-9]*(?:\+[0-9]+)? (?:temp|false))", brackets)
    return {"hd": sum(map(int, dice))} if dice else {}


def _ac_parts(text: str) -> Iterator[tuple[str, int]]:
    for entry in re.split(r"[,;()]|(?<=[a-z]) (?=[+-][0-9]+ [a-z])", text[:600], flags=re.I):
        part = re.fullmatch(r"(?i)([+-] ?[0-9]{1,3}) ?([a-z][a-z' -]*)|([a-z][a-z' ]*) ([+-][0-9]{1,3})", entry.strip())
        if part and not re.search(r"(?i)\b(?:vs|versus|against|with|when|if|while)\b", entry):
            yield (part[2] or part[3]).lower().removesuffix(" bonus"), int((part[1] or part[4]).replace(" ", ""))


def _remarks(field: Field, rest: str) -> list[str]:
    """What follows a figure: its exceptions, under the figure's name, and any entries with no label that we know."""
    name = field.written[: len(field.written) - len(field.value)].strip(" :=")
    found = []
    for at, entry in enumerate(entries(re.sub(r"^(?:[A-Z]\b| each\b)", "", rest))):
        if field.label in ("ac", "touch", "flat_footed") and entry.startswith("("):
            special = [each for each in entries(entry.strip("()")) if not any(_ac_parts(each))]
            found += [f"{name} {_short(', '.join(special))}"] if special else []
        elif field.label == "hp" and at == 0 and _hit_dice(entry):
            found += filter(None, [entry[masked(entry).find(")") + 1 :].strip(" .")])
        elif re.match("[(+/0-9-]", entry):
            found.append(f"{name} {_short(entry)}")
        else:
            found.append(_short(entry))
    return found


def _clauses(label: str, value: str) -> Iterator[str]:
    """ "Immune fire and poison; Guard 2" is three clauses, and the last has nothing to do with immunity."""
    listed, *others = entries(value, ";") or [""]
    joints = "," if label == "DR" else r"(?i),(?: and\b)?| and (?![a-z]+ damage)"
    for entry in entries(listed, joints):
        belongs = entry[0].isdigit() if label == "DR" else not re.match(r"(?i)(?:weak|strong|absorbs?|guard)\b", entry)
        yield _short(f"{label} {entry}".strip() if belongs else entry)
    for other in others:
        yield from _clauses(label, other) if label == "DR" or not label else [_short(other)]


def _opening(text: str, alone: bool) -> list[str]:
    """Ahead of a fragment's first label there may be a title, or defences with labels of a layer's own."""
    found = entries(text, ";")
    known = r"(?i)(?:weak|strong|absorbs?|vulnerab\w+|(?:\w+ )?guard [0-9]|incorporeal|undead|construct|ooze|swarm)\b"
    return [_short(each) for at, each in enumerate(found) if re.match(known, each) or (at and not alone)]


def _special_abilities(afterword: str) -> list[str]:
    names = re.findall(r"(?i)(?:\n|\. |abilities )([a-z][a-z' -]{1,40}) \((?:ex|su|sp)\)", afterword)
    return [_short(f"Special Abilities {', '.join(names)}")] if names else []


def _corrected(block: StatBlock, correction: StatBlock) -> StatBlock:
    """A corrected DR, immunity, resistance or weakness replaces all the printed ones of its kind."""
    replaced = {clause.split()[0] for clause in correction.defences} & set(_DEFENCE_LABELS.values())
    kept = [clause for clause in block.defences if clause.split()[0] not in replaced]
    added = [clause for clause in correction.defences if not clause.lower().endswith(" none")]
    given = {name: value for name, value in correction._asdict().items() if value and name != "name"}
    return block._replace(**given)._replace(
        figures={**block.figures, **correction.figures},
        defences=(*kept, *added),
        unread=block.unread + correction.unread,
    )


def _short(text: str) -> str:
    return text if len(text) <= 240 else f"{text[:239]}…"
