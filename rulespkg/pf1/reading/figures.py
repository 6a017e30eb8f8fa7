"""The number under a figure's label, and what the brackets after it say."""

import re
from collections.abc import Iterator

from rulespkg.kernel.doubts import Doubt, Reading, Unclear
from rulespkg.kernel.words import quoted
from rulespkg.pf1.combatant import ABILITIES
from rulespkg.pf1.modifiers import ability_modifier
from rulespkg.pf1.reading.cleaning import entries, masked, one_line
from rulespkg.pf1.reading.fields import Field, cut
from rulespkg.pf1.reading.gathered import Gathered, doubt
from rulespkg.pf1.reading.labels import ARMOR_CLASSES, SAVES
from rulespkg.pf1.reading.loose import read_loose
from rulespkg.pf1.reading.telling import DEFENCE, DICE, OCCASION

_FIGURE = re.compile(
    r"(?P<dash>[+-] ?(?=[+-] ?[0-9]))?(?P<sign>[+-]?)(?P<gap> ?)"
    r"(?P<digits>[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])|[0-9]+)|-+|n/a",
    re.I,
)
_NEVER_NEGATIVE = ("ac", "hp", "hd", "bab", *ABILITIES)
_LOWEST = -12
# What follows a figure and changes nothing: a footnote's letter, the later attacks of a BAB, a mythic second turn.
_SEQUELS = {
    "bab": r"(?: ?/ ?(?:[+-]? ?[0-9]+|-))*",
    "init": r"(?:M? ?/ ?[+-] ?[0-9]+)?",
    "hp": r"(?: each\b)?",
}
_PART = re.compile(r"([+-] ?[0-9]{1,3}) ?([a-z][a-z' -]*)|([a-z][a-z' ]*?):? ([+-][0-9]{1,3})", re.I)
_DICE_OF_A_CREATURE = re.compile(r"(?:[0-9]+/)?[0-9]{1,3} ?d ?[0-9]+(?: ?(?:[+-]|plus) ?[0-9]+(?:d[0-9]+)?)*", re.I)
_MORE_NUMBERS = re.compile(r"(?:or|[0-9/+-])[0-9 /+.-]*(?<=[0-9])")
_SECOND_OF_A_PAIR = re.compile(r"(?: ?/ ?| of )([0-9]{1,6})(?![0-9a-z]| ?/ ?[0-9])")
_A_MODIFIER = re.compile(r"[ ;/]*(?:\( ?([+-]?[0-9]{1,2}) ?\)|([+-][0-9]{1,2}|0)\b)")
_BRACKETS_NEXT = re.compile(r"[\s,;.]*\((~*)\)")
_MOST_BRACKETS = 4


def read_figure(field: Field, found: Gathered, after_a_list: bool = False) -> None:
    """`after_a_list`, it may be only a part of that list's last entry."""
    label = field.label
    figure, rest = _figure_in(field, found.dashed)
    words = one_line(field.written[: len(field.written) - len(one_line(rest))])
    remark = rest[: len(re.split("[;,\n]", masked(rest), maxsplit=1)[0])]
    if _MORE_NUMBERS.fullmatch(more := remark.partition("(")[0].strip(" .")):
        raise _several_figures(field.name, words, more)
    if label in found.givers and found.figures[label] != figure:
        if not (OCCASION.search(remark) or (after_a_list and found.whole)):
            raise _two_figures(found.givers[label], words)
        found.leave_unread(f"{words}{remark.rstrip()} (the figure used is {found.givers[label]})")
        rest = rest[len(remark) :]
    else:
        found.figures[label], found.givers[label] = figure, words
        if label == "hp" and (now := re.search("([0-9]+)(?: ?/| of )", words)) and int(now[1]) != figure:
            found.leave_unread(f"hp (currently {now[1]})")
        rest = _after_brackets(label, rest, found)
    read_loose(rest, label, found, "Saves" if label in SAVES else field.name)


def _several_figures(label: str, words: str, more: str) -> Unclear:
    both = f"{words} {more}".replace(" /", "/")
    if label.lower() == "ac" and (others := re.fullmatch("/ ?([0-9]+) ?/ ?([0-9]+)", more)):
        meant = f"{words}, touch {others[1]}, flat-footed {others[2]}"
        return doubt(f"{quoted(both)} does not say which AC is which.", both, meant)
    total = sum(map(int, re.findall("[+-]?[0-9]+", both.replace(" ", ""))))
    sums = [f"{label} {total}"] if re.fullmatch(r"(?:[+-] ?[0-9]{1,3} ?){2,}", more) else []
    return doubt(f"{quoted(both)} gives more than one figure.", both, *sums, words)


def _two_figures(first: str, second: str) -> Unclear:
    readings = Reading(f"Keep “{first}”", second, ""), Reading(f"Keep “{second}”", first, "")
    return Unclear(Doubt(f"It has both {quoted(first)} and {quoted(second)}.", second, readings))


def _figure_in(field: Field, dashed: bool) -> tuple[int | None, str]:
    """The figure, which is None for a dash, and the text after it."""
    label, value = field.label, field.value
    if label == "hd" and (dice := _DICE_OF_A_CREATURE.match(value)):
        return _hit_dice_in(dice[0]), value[dice.end() :]
    found = _FIGURE.match(value.replace("\n", " "))
    if not (found and found["digits"]):
        return None, value[found.end() if found else 0 :]
    digits, rest = found["digits"].replace(",", ""), value[found.end() :]
    if len(digits) > 6 or re.match(r"(?i)[.d][0-9]", rest):
        raise ValueError(f"{quoted(field.written)} does not give a whole number of up to six digits.")
    figure = int(found["sign"] + digits)
    score = _A_MODIFIER.match(rest) if label in ABILITIES and found["sign"] else None
    if score and score[1] and ability_modifier(int(score[1])) == figure:  # "Str +4 (18)"
        return int(score[1]), rest[score.end() :]
    if figure < 0 and not found["dash"]:
        figure = _after_a_dash(field, -figure, dashed and bool(found["gap"]))
    if found["sign"] == "+" and label in ("ac", "hp", *ABILITIES):
        words, total = _opening(field), f"{field.name} {10 + 2 * figure if label in ABILITIES else figure}"
        raise doubt(f"{quoted(words)} looks like a modifier, and the whole figure is needed.", words, total)
    sequel = re.match(rf"{_SEQUELS.get(label, '')}(?:[A-Z]\b)?", rest)
    return _of_a_pair(label, figure, rest[sequel.end() if sequel else 0 :])


def _after_a_dash(field: Field, size: int, parts_them: bool) -> int:
    """A dash may be a minus, or only part a label from its figure."""
    never = field.label in _NEVER_NEGATIVE or -size < _LOWEST
    spaced_as_a_minus = field.written.startswith(f"{field.name} -{size}")
    if parts_them or (never and not spaced_as_a_minus):
        return size
    if never:
        raise doubt(f"{quoted(_opening(field))} is below zero.", _opening(field), f"{field.name} {size}")
    return -size


def _of_a_pair(label: str, figure: int, rest: str) -> tuple[int, str]:
    """Hero Lab prints a score without and with its bonuses, and players give their hit points now and at most."""
    second = _SECOND_OF_A_PAIR.match(rest)
    if second and (label in ABILITIES or (label == "hp" and int(second[1]) >= figure)):
        figure, rest = int(second[1]), rest[second.end() :]
    modifier = _A_MODIFIER.match(rest) if label in ABILITIES else None
    if modifier and int(modifier[1] or modifier[2]) == ability_modifier(figure):
        rest = rest[modifier.end() :]
    return figure, rest


def _opening(field: Field) -> str:
    """The label and its number, as they were written."""
    found = re.match(r"[^0-9]*[0-9]+", field.written)
    return found[0] if found else field.written


def _after_brackets(label: str, rest: str, found: Gathered) -> str:
    """The brackets after a figure may hold other figures, Hit Dice or the parts of an AC."""
    if label in ("cmb", "cmd"):
        found.facts[f"special_{label}"] = tuple(_special_figures(rest))
    if label not in (*ARMOR_CLASSES, "hp", "hd"):
        return rest
    for _ in range(_MOST_BRACKETS):
        brackets = _BRACKETS_NEXT.match(masked(rest[:700]))
        if not brackets:
            break
        inside, rest = one_line(rest[slice(*brackets.span(1))]), rest[brackets.end() :]
        if label == "hp" and not DEFENCE.match(inside) and (dice := _hit_dice_in(inside)):
            found.figures.setdefault("hd", dice)
            others = [each for each in entries(inside) if not _hit_dice_in(each)]
        else:
            others = [each for each in entries(inside) if not _took(each, label, found)]
        if others:
            read_loose(f"({', '.join(others)})", label, found, "AC" if label in ARMOR_CLASSES else "hp")
    return rest


def _took(entry: str, label: str, found: Gathered) -> bool:
    """Whether an entry in the brackets was one that belongs there."""
    if OCCASION.search(entry):
        return False
    ahead = {"t": "ac 0 ", "f": "touch 0 "}.get(entry[:1].lower(), "")  # what "T 15" and "FL 15" have to follow
    fields = cut(ahead + entry).fields[bool(ahead) :] if entry[0] not in "+-" else ()
    wanted = ("hp",) if label == "hd" else ("touch", "flat_footed")
    if fields and all(each.label in wanted for each in fields):
        for each in fields:
            read_figure(each, found)
        return True
    if label not in ARMOR_CLASSES:
        return label == "hd" and bool(DICE.match(entry))
    parts = _ac_parts_in(entry)
    found.ac_parts += parts
    return bool(parts) or bool(re.fullmatch(r"(?i)(?:10|10 base|base 10)(?: ?[+-] ?[0-9]{1,2})*", entry))


def _hit_dice_in(text: str) -> int | None:
    """ "7 HD; 3d8+4d10+18" gives the number, and "3d8+4d10+18" leaves it to be counted."""
    if stated := re.search(r"(?i)\b([0-9]{1,3}) ?HD|HD ([0-9]{1,3})\b(?! ?d)", text):
        return int(stated[1] or stated[2])
    if re.search("[0-9] [0-9]+d[0-9]", text):
        return None
    dice = re.findall(r"(?i)\b([0-9]{1,3})(?:/[0-9])? ?d ?[0-9]+(?![0-9]*(?:\+[0-9]+)? (?:temp|false))", text)
    return sum(map(int, dice)) if dice else None


def _ac_parts_in(entry: str) -> list[tuple[str, int]]:
    """ "+4 armor" or "Dex +2"; none if it holds anything else."""
    entry = re.sub(r"^10 (?:base )?(?=\+)", "", entry)
    found = [_PART.fullmatch(each) for each in re.split(r"(?i)(?<=[a-z]) (?=[+-] ?[0-9]+ [a-z])", entry)]
    parts = [part for part in found if part]
    if len(parts) < len(found):
        return []
    return [
        ((part[2] or part[3]).lower().removesuffix(" bonus"), int((part[1] or part[4]).replace(" ", "")))
        for part in parts
    ]


def _special_figures(text: str) -> Iterator[tuple[str, int]]:
    """ "(+15 grapple, +13 bull rush or trip)", "(24 vs. trip)"."""
    for figure, names in re.findall(r"([+-]?[0-9]{1,3}) (?:vs\.? |to )?([a-z, ]+)", one_line(text[:300]).lower()):
        for name in filter(None, re.split(r" ?(?:,|\band\b|\bor\b) ?", names)):
            yield name.strip(), int(figure)
