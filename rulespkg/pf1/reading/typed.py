"""A creature as a reader gives it: a stat block, part of one, or a bare attack line."""

import re
from dataclasses import replace

from rulespkg.kernel.words import quoted, whole_number
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.catalogue import effect_in
from rulespkg.pf1.reading.attack_line import read_attack_line
from rulespkg.pf1.reading.cleaning import cleaned, entries, masked
from rulespkg.pf1.reading.header import read_sort
from rulespkg.pf1.reading.stat_block import LONGEST_TEXT, read_stat_block

AN_ATTACK = "Write it like greatsword +11/+6 (2d6+9/19-20 plus 1d6 fire)"
LONGEST_LINE = 5_000
_A_STAT_BLOCK = (
    r"(?i)(?:^|[\n;.] ?)(?:melee|ranged)(?! ?(?:touch )?(?:attack )?(?:\(|[+-][0-9]+ ?\())"
    r"|\b(?:init|ac|hp|speed) \+?[0-9]"
)
_BAB = r"(?i)[;,]?\s?\b(?:bab|base at(?:k|tack))[\s:+]{0,3}([0-9]{1,2})\b,?"
_A_FIGURE = r"(?i)(?:(?:str|dex|con|int|wis|cha|cl|caster level|hd|level|cr|cmb|cmd)[ :=+]*[0-9]|feats\b|special at)"
_AN_ATTACK = r"(?i)[+-] ?[0-9]{1,3}(?![0-9]| ?d)|\(~"
# The lines in which a creature keeps what is switched on, and which routine it is using.
_CHOICE = r"(?im)(?:^|;)[ \t]*{}[ \t]*:([^\n;]*)"


def read_creature(text: str) -> Creature:
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"That is too long: the limit is {LONGEST_TEXT:,} characters.")
    printed, effects, routine = split_choices(text)
    return replace(_read(printed), routine_number=routine).with_effects(*effects)


def split_choices(text: str) -> tuple[str, list[str], int]:
    """The text without its "Effects:" and "Routine:" lines, and what those say."""
    effects, routines = (re.findall(_CHOICE.format(label), text) for label in ("effects", "routine"))
    routine = whole_number(routines[-1], 1, 100) if routines else 1
    printed = re.sub(_CHOICE.format("(?:effects|routine)"), "", text).rstrip()
    return printed, [name for line in effects for name in entries(line)], routine


def with_choices(printed: str, effects: list[str], routine: int = 1) -> str:
    """The text that `split_choices` takes apart."""
    lines = [printed, f"Effects: {', '.join(effects)}" if effects else "", f"Routine: {routine}" if routine > 1 else ""]
    return "\n".join(filter(None, lines))


def _read(typed: str) -> Creature:
    text = cleaned(typed)
    if re.fullmatch(r"(?s)[0-9]{1,3}\s*(?:[;,].*)?", text):
        return read_stat_block(f"AC {text}")
    if re.search(_A_STAT_BLOCK, text) or not re.search(_AN_ATTACK, masked(text)):
        return read_stat_block(text)
    if len(text) > LONGEST_LINE:
        raise ValueError(f"That is neither a stat block nor an attack line. {AN_ATTACK}.")
    bab = re.search(_BAB, text)
    clauses = entries(re.sub(_BAB, " ", text), r";|\n(?=[A-Z][a-zA-Z]* ?[0-9A-Z])")
    figures = [each for each in clauses if re.match(_A_FIGURE, each) or read_sort(each)]
    abilities = [each for each in clauses if _lists_abilities(each)]
    line = "; ".join(each for each in clauses if each not in (*figures, *abilities))
    routines, unread = read_attack_line(line.replace("\n", " "))
    if not routines and not re.search(r"(?i)[0-9]d[0-9]|[+-][0-9]+ ?\(", line):
        return read_stat_block(text)
    if unread:
        entry, _, cause = unread[0].partition("): ")
        raise ValueError(
            f"{quoted(entry + ')')}: {cause}" if cause else f"{quoted(entry)} is not an attack. {AN_ATTACK}."
        )
    creature = (
        read_stat_block(
            "; ".join(sorted(figures, key=lambda each: each.lower().startswith(("feats", "special")))).replace(
                "; Feats", "\nFeats"
            )
        )
        if figures
        else Creature()
    )
    listed = [entry for each in abilities for entry in entries(each)]
    return replace(
        creature, routines=routines, bab=int(bab[1]) if bab else None, defences=(*creature.defences, *listed)
    )


def _lists_abilities(clause: str) -> bool:
    """ "rake +7 (1d4+3)" is an attack, whatever its name."""
    return not re.search(r"[+-][0-9/+-]+ ?\(", masked(clause)) and all(
        effect_in(None, each) for each in entries(clause)
    )
