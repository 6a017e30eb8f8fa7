"""An attack line: "+1 longsword +9/+4 (1d8+5/19–20 plus 1d6 fire), bite +4 (1d6+2) or 2 claws +8 (1d4+4)"."""

import re
from dataclasses import replace
from typing import NamedTuple

from rulespkg.kernel.dice import Dice, read_dice
from rulespkg.kernel.words import quoted
from rulespkg.pf1.attack.record import Attack, Routine, WrittenDamage
from rulespkg.pf1.reading.cleaning import entries, masked

_BONUSES = (
    r"(?P<bonuses>(?:[+-] ?|(?<![\w/]))[0-9]{1,3}[a-z]??(?: ?/ ?[+-]? ?[0-9]{1,3}){0,30})"
    r"(?P<manner>(?: ?(?:melee|ranged|incorporeal|touch|attacks?|to hit))*)[ ,:]*$"
)
# A web page may glue "or" to the next word, as in "orclub", but an orc or an orb is no such thing.
_JOINT = r"(?i)(or(?![cb]s?\b|cish|bit(?!e)|n[ai]|al\b|ph|ich|gan|din|ange)|and\b|plus\b)? ?"
_COUNTS = {word: at for at, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight"), 1)}
_CRITICAL = (
    r"(?:[/,;] ?| )(?:crit(?:ical)?s? )?(?:(?P<threat>[0-9]{1,2}) ?- ?20|(?<=/)20)(?![0-9d])"
    r"(?:[ /,]{0,3}x ?(?P<then>[0-9]{1,2})|/(?P<bare>[2-9])\b)?|(?:[/,;] ?| |(?<=[0-9]))x ?(?P<alone>[0-9]{1,2})\b"
)
_AMOUNT = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+(?![0-9]*d[0-9]))*|[0-9]+(?: ?[+-] ?[0-9]+(?![0-9]*d[0-9]))*"
_NOT_HIT_POINTS = (
    r"\b(?:str|dex|con|int|wis|cha|strength|dexterity|constitution|intelligence|wisdom|charisma|bleed|drain|levels?"
    r"|rounds?|vs|versus|against|if|when|on|per|burn)\b"
)


class AttackLine(NamedTuple):
    routines: tuple[Routine, ...]  # the alternatives that "or" separates
    unread: tuple[str, ...]


def read_attack_line(line: str, ranged: bool = False) -> AttackLine:
    """Read one cleaned line. What is not an attack comes back in `unread`."""
    line = _bracketed(line)
    routines: list[list[Attack]] = [[]]
    unread, at = [], 0
    for brackets in re.finditer(r"\(~*\)", masked(line)):
        lead, inside = line[at : brackets.start()], line[brackets.start() + 1 : brackets.end() - 1]
        bonuses = re.compile(_BONUSES, re.I).search(lead, max(len(lead) - 200, 0))
        if not bonuses and not re.match(r" ?[0-9]*d[0-9]", inside, re.I):
            if not lead.strip() or re.match(
                r" ?(?:[,;]|or\b|and\b|$)", line[brackets.end() : brackets.end() + 5], re.I
            ):
                unread.append(line[at : brackets.end()].strip(" ,;"))
                at = brackets.end()
            continue  # otherwise it is part of a name: "composite longbow (+4 Str) +9"
        *skipped, name = entries(lead[: bonuses.start()] if bonuses else lead, "[,;] ") or [""]
        joint = re.match(_JOINT, name) if at else None
        if (joint and (joint[1] or "").lower() == "or") or any(each.lower().startswith("or ") for each in skipped):
            routines.append([])
        unread += skipped
        try:
            routines[-1].append(_listed(name[joint.end() if joint else 0 :], bonuses, inside, ranged))
        except ValueError as error:
            unread.append(f"{line[at : brackets.end()].strip(' ,;')}: {error}")
        at = brackets.end()
    unread += filter(None, [line[at:].strip(" ,;.")])
    return AttackLine(tuple(tuple(attacks) for attacks in routines if attacks), tuple(unread))


def _bracketed(line: str) -> str:
    """People leave out the brackets ("longsword +5 1d8+3") or lose the last one."""
    if "(" not in line:
        return re.sub(r"(?i)(?<=[0-9ht])[,:]?(?: for)? (?=[0-9]*d[0-9])(.+)", r" (\1)", line, count=1)
    return line + ")" * (line.count("(") == line.count(")") + 1 and line.rfind("(") > line.rfind(")"))


def _listed(name: str, rolled: re.Match[str] | None, inside: str, ranged: bool) -> Attack:
    if len(name) > 120:
        raise ValueError("Its name is too long for a weapon.")
    if not rolled and not re.search(r"(?i)swarm|troop", name):
        raise ValueError("It has no attack bonus.")
    bonuses = tuple(int(each.replace(" ", "")) for each in re.findall(r"[+-]? ?[0-9]+", rolled[1])) if rolled else ()
    manner = rolled["manner"].lower() if rolled else ""
    name = re.sub(r"(?i)^x?([0-9]{1,3}) ?x? ", r"\1 ", name)
    first, _, rest = re.sub(r"(?i)^(.+) (?:x ?([0-9]{1,3})|\(x?([0-9]{1,3})\))$", r"\2\3 \1", name).partition(" ")
    number = int(first) if rest and re.fullmatch("[1-9][0-9]{0,3}", first) else _COUNTS.get(first.lower(), 0)
    name = rest if number and rest else name
    if len(bonuses) > 1 and bonuses[0] == bonuses[1]:
        number = 1  # "2 short swords +6/+6" already lists an attack for each
    threat, multiplier = 20, 2
    for critical in re.finditer(_CRITICAL, inside, re.I):
        threat = int(critical["threat"] or threat)
        multiplier = int(critical["then"] or critical["bare"] or critical["alone"] or multiplier)
    if not (2 <= threat <= 20 and 1 <= multiplier <= 10):
        raise ValueError("A threat range starts at 2 to 20, and a multiplier is at most ×10.")
    damage, riders = _damage(re.sub(_CRITICAL, " ", inside, flags=re.I))
    touch = "touch" in manner or bool(re.search(r"(?i)\btouch(?:es)?$|\brays?$", name))
    ranged = ranged or "ranged" in manner
    return Attack(
        name or "attack", bonuses, damage, max(number, 1), threat, multiplier, touch, ranged, riders, bool(rolled)
    )


def _damage(text: str) -> tuple[tuple[WrittenDamage, ...], tuple[str, ...]]:
    portions: list[WrittenDamage] = []
    riders = []
    text = re.sub(r"(?i)(?<=[0-9]) ?d ?(?=[0-9])", "d", text)
    joints = r"(?i)[,;]|(?<![a-z])(?:plus|and)(?![a-z])|\+(?= ?[0-9]*d[0-9])|(?<=[a-z] )\+|\+(?= ?[a-z])"
    for entry in entries(text, joints):
        amount = re.match(_AMOUNT, entry, re.I)
        words = entry[amount.end() :].strip() if amount else ""
        if not amount or re.search(_NOT_HIT_POINTS, words, re.I):
            riders.append(entry)
        elif re.match(r"[0-9/+.-]|d\b", words) or (portions and not words and "d" not in amount[0].lower()):
            if not amount[0].isdigit() or words:
                raise ValueError(f"{quoted(entry)} is not damage. Write it like 2d6+9/19-20/x3 plus 1d6 fire.")
            portions[0] = replace(portions[0], dice=portions[0].dice + read_dice(amount[0]))
        else:
            words = re.sub(r"(?i)\b(?:points? of|damage)\b", "", words)
            portions.append(WrittenDamage(read_dice(amount[0]), " ".join(words.split())))
    if len(portions) == 2 and not (portions[0].dice.flat or portions[1].words or re.search(r"(?i)[a-ce-z,]", text)):
        # In "1d8+1d6+4" the modifier is the weapon's, although it is written last.
        portions = [
            WrittenDamage(portions[0].dice + portions[1].dice.flat),
            WrittenDamage(Dice(portions[1].dice.pools)),
        ]
    return tuple(portions), tuple(riders)
