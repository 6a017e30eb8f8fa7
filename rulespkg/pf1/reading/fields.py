"""Cut pasted text into stat blocks, and a stat block into labelled fields.

Line breaks and capitals do not survive every paste, so a label is known by what follows it ("hp" and a number).
A label that is also an everyday word ("melee", "immune") has to stand where a label can.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from rulespkg.pf1.reading.cleaning import masked

SIZE = "fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal"
ENERGY = "acid|cold|electricity|fire|sonic"
CREATURE_TYPE = (
    r"aberration|animal|construct|dragon|fey|monstrous\shumanoid|humanoid|magical\sbeast|ooze|outsider|plant|undead"
    "|vermin"
)

_GAP = r"[\s:=]{0,3}"
_NUMBER = rf"(?={_GAP}[+-]?\s?[0-9])"
_NUMBER_OR_DASH = rf"(?={_GAP}(?:[+-]|[0-9]|n/a))"
_SCORE = rf"(?={_GAP}(?:[0-9]|-(?!\s?[0-9a-z])|-\s[a-z]))"
# "bite +4 melee (1d3)" and "ray +3 ranged touch (1d6)" start nothing new.
_AN_ATTACK = (
    r"(?:(?<![0-9]\smelee)(?<![0-9]\sranged)|(?!\s?(?:touch\s?)?(?:attacks?\s?)?\())"
    r"(?=[^();]{0,100}(?:\(~|[+-][0-9]{1,3}\s?[(,:]?\s?[0-9]{1,4}d))"
)

# Labels that their value gives away.
_SURE = {
    "init": rf"init(?:iative)?{_NUMBER}",
    "touch": rf"touch(?:\sac)?(?={_GAP}-?\s?[0-9])",
    "flat_footed": rf"(?:flat[\s-]{{0,2}}foot(?:ed)?|ff)(?:\sac)?{_NUMBER}",
    "ac": rf"(?:ac|armou?r\sclass){_NUMBER}",
    "hp": rf"(?:hps?|hit\spoints){_NUMBER}",
    "fort": rf"fort(?:itude)?{_NUMBER}",
    "ref": rf"ref(?:lex)?{_NUMBER}",
    "will": rf"(?<!at\s)will{_NUMBER}",
    "speed": rf"(?:sp\s?eed|spd)(?={_GAP}(?:[0-9]|fly|swim|burrow|climb))",
    "space": rf"(?:space|reach){_NUMBER}",
    **{name: rf"{name}{_SCORE}" for name in ("str", "dex", "con", "int", "wis", "cha")},
    "bab": rf"(?:base\s?at(?:k|tack|t)\.?(?:\sbonus)?|bab){_NUMBER_OR_DASH}",
    "cmb": rf"cmb{_NUMBER_OR_DASH}",
    "cmd": rf"cmd{_NUMBER_OR_DASH}",
    "heading": r"(?:defenses?(?=\s(?:ac|speed)\b)|off\s?ense(?=\s(?:sp|melee|ranged)|$)"
    r"|st\s?atistics(?=\s(?:str|abil)|$))",
    "special_attacks": r"special\sattacks?|offensive\sabilities|(?<=\n)(?:class\s)?(?:features|abilities)(?=:)",
    "spells": r"(?:(?:(?<=\n)|(?<=\)\s))(?:[a-z]{1,15} ){1,2})?"
    r"(?:spell[\s-]{0,2}lil?ke\sabilit(?:y|ies)|(?:spells|extracts)\s(?:known|prepared)|psychic\smagic)",
    "defensive": r"defensive\sabilit(?:y|ies)",
}
# Labels that also turn up in running text, though seldom in this shape.
_LIKELY = {
    "hd": rf"(?:hd|hit\sdice|(?<!caster\s)level)(?={_GAP}[0-9])",
    "cr": rf"cr{_NUMBER}",
    "cl": rf"(?:cl|caster\slevel)(?={_GAP}[0-9])",
    "size": rf"size(?={_GAP}(?:{SIZE})\b)",
    "dr": rf"(?:dr|damage\sreduction){_NUMBER}",
    "sr": rf"(?:sr|spell\sresistance){_NUMBER}",
    "resist": rf"(?<!channel\s)resist(?:ances?|s|(?!ance))"
    rf"(?={_GAP}(?:to\s)?(?:(?:{ENERGY})(?:,\sand|,|\sand)\s){{0,4}}(?:[a-z-]{{1,20}}\s?){{1,2}}[0-9])",
    "melee": rf"melee{_AN_ATTACK}",
    "ranged": rf"ranged{_AN_ATTACK}",
}
_WORDS = {
    "immune": r"immun(?:e|ity|ities)(?=[\s:]{0,2}[a-z])",
    "weaknesses": r"weakness(?:es)?+(?=[\s:]{0,2}[a-z])",
    "reaction": r"(?:weak|strong|absorbs?|vulnerable|vulnerabilit(?:y|ies))(?=[\s:]{1,2}[a-z])",
    "guard": r"(?:(?:^|(?<=[\n;,])\s?)[a-z]{1,12}\s)?guard(?=[\s:]{0,2}[0-9]|\s?(?:[;,\n]|$))",
    "senses": "senses",
    "aura": r"aura(?!n\b)",
    "feats": "feats",
    "skills": r"(?:skills|languages?|racial\smodifiers?)\b",
    "sq": r"(?:sq|special\squalities)\b",
    "gear": r"(?:combat\s|other\s)?gear",
    "other": r"(?<=\n)(?=[a-z][a-z ]{1,24}:)",  # a player's own heading, such as "Traits:"
}
_LABEL = r"(?<![a-z])(?=\s?[a-z])(?:{})".format(
    "|".join(f"(?P<{name}>{it})" for name, it in (_SURE | _LIKELY | _WORDS).items())
)
_RUNNING_TEXT = frozenset({"special_attacks", "spells", "feats", "skills", "sq", "gear", "other"})
_AFTER_STATISTICS = frozenset({"feats", "skills", "sq", "gear"})

_TACTICS = r"(?:\btactics\s)?(?:\b(?:before|during)\scombat|\bbase\sstatistics)|\btactics\smorale|\nmorale\s(?!bonus)"
_SIX_SCORES = r"\bstr[\s:]{0,2}[0-9-](?:[^;]{0,24}?(?:dex|con|int|wis|cha)[\s:]{0,2}[0-9-]){5}"
# An attack line with no label, as in "DR 5/magic; bite +9 (1d8+4)".
_BARE_ATTACK = r"(?im)(?:^|; )((?!special)[^;()\n]{0,80}[+-][0-9]{1,3} ?(?:touch )?\([0-9]{1,4}d[0-9])"
_AFTERWORD = r"\becology\s(?:environment|organi)|\benvironment\s[^;]{0,120}?organi[sz]ation|\bspecial\sabilities\b"


class Field(NamedTuple):
    label: str  # "" for text ahead of the first label
    value: str  # on one line
    written: str  # the label and the value
    lines: tuple[str, ...]  # the value, as its lines were broken

    @property
    def name(self) -> str:
        """The label as it was written."""
        return self.written[: len(self.written) - len(self.value)].strip(" :=")


class Block(NamedTuple):
    header: str  # the title, with any prose above it, down to the creature's type
    fields: tuple[Field, ...]
    afterword: str  # ecology and special abilities
    tactics: str


def blocks(text: str) -> list[str]:
    """The stat blocks in cleaned text: each has one Init, or failing that one "AC, touch, flat-footed"."""
    plain = _plain(text)
    kinds = [found.start() for found in re.finditer(_kind_line(), plain)]
    starts = kinds or [
        found.start()
        for found in re.finditer(r"\bac\s?[0-9]{1,3}[,;]\stouch[^()]{0,40}(?:\(~+\)\s?)?hp\s?[0-9]{1,5}\s?\(", plain)
    ]
    cuts = [0]
    for previous, start in pairwise(starts):
        lead = max(previous + 1, start - 400)
        title = [found.start() for found in re.finditer(r"\bcr\s?[0-9-]", plain[lead:start])] if kinds else []
        at = lead + title[-1] if title else start
        line = max(plain.rfind(mark, max(previous, at - 60), at - 1) for mark in ("\n", ". ")) if title else -1
        cuts.append(line + 1 if line > 0 else at)
    return [text[start:end].strip() for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)]


def cut(text: str) -> Block:
    """One stat block's fields, without its tactics, whose "Base Statistics" are not the figures that it fights with."""
    plain = _plain(text)
    kind = re.search(_kind_line(), plain)
    start = kind.end() if kind else _after_title(plain)
    afterword = re.compile(_AFTERWORD).search(plain, _statistics(plain, start) or start)
    end = afterword.start() if afterword else len(text)
    tactics = re.compile(_TACTICS).search(plain, start, end)
    spans = [(start, end)]
    if tactics and re.compile(r"(?:ac|hp|speed)\s?[0-9]|melee|ranged").search(plain, start, tactics.start()):
        spans = [(start, tactics.start()), (_statistics(plain[:end], tactics.end()) or end, end)]
    kept, kept_plain = ("\n".join(whole[first:last] for first, last in spans) for whole in (text, plain))
    fields = _fields(kept, kept_plain)
    if not any(field.label in ("melee", "ranged") for field in fields) and (bare := re.search(_BARE_ATTACK, kept)):
        at = bare.start(1)
        fields = _fields(*(f"{whole[:at]}\nmelee {whole[at:]}" for whole in (kept, kept_plain)))
    return Block(text[:start], tuple(fields), text[end:], text[spans[0][1] : spans[-1][0]])


def _plain(text: str) -> str:
    """For searching: as long as the text, in lower case, with brackets blanked."""
    return masked(text.encode("ascii", "replace").decode().lower())


def _kind_line() -> str:
    """ "LE Huge aberration (aquatic)", as far as the Init that follows it."""
    return rf"(?:{SIZE})\s(?:(?!{SIZE}|\bcr\b)[^.;]){{0,160}}?(?=(?<![a-z])init(?:iative)?{_NUMBER})"


def _after_title(plain: str) -> int:
    """Where the figures of a fragment start."""
    first = re.search(rf"(?<![a-z])(?:{_SURE['init']}|{_SURE['ac']}|{_SURE['hp']})", plain)
    titles = list(re.finditer(rf"\bxp\s?[0-9,]+|(?:{SIZE})\s(?:{CREATURE_TYPE})(?:\s?\(~+\))?", plain))
    return max((each.end() for each in titles if first and each.end() <= first.start()), default=0)


def _statistics(plain: str, start: int) -> int | None:
    """Where the Statistics section starts, if it does after `start`."""
    for pattern in (
        r"(?<!base\s)\bst\s?atistics\s(?=str|abil)",
        rf"{_SIX_SCORES}[^a-z]{{0,30}}base\s?at",
        r"\n(?=base\s?at)",
    ):
        if found := re.compile(pattern).search(plain, start):
            return found.start()
    return None


def _fields(text: str, plain: str) -> list[Field]:
    labels, statistics_seen = [("", 0, 0)], False
    for found in re.finditer(_LABEL, plain):
        label, at, within = found.lastgroup or "", found.start(), labels[-1][0]
        opens_line = at == 0 or plain[at - 1] == "\n"
        capital = text[at].isupper() and (text[at + 1 : at + 2].islower() or label == "sq")
        if label in _AFTER_STATISTICS:
            stands = statistics_seen or (capital and (opens_line or plain[at - 2] == ";"))
        elif label == "other":
            stands = capital and within in _RUNNING_TEXT and within != "spells"
        elif label == "spells" and within in ("fort", "ref", "will", "immune", "defensive"):
            stands = plain[found.end() :].lstrip().startswith("(")  # not "+2 vs. spell-like abilities"
        elif label == "spells" and within == "feats":
            stands = False  # Quicken Spell-Like Ability
        elif label in ("senses", "aura"):
            stands = within in ("", "init", "senses") and label != within
        elif within in _RUNNING_TEXT and label not in _SURE:
            stands = opens_line and (capital or label == "dr")
        elif label == "reaction":
            listing = within in ("weaknesses", "defensive", "senses", "aura", "melee", "ranged")
            stands = capital if listing else at == 0 or within != "" or plain[at - 2] == ";"
        elif label in ("immune", "weaknesses"):
            stands = within not in ("senses", "aura", label) or capital
        else:
            stands = label != "touch" or within not in ("melee", "ranged", *_RUNNING_TEXT)
        if stands:
            labels.append((label, at, found.end()))
            statistics_seen |= label in ("bab", "cmd")
    ends = [*(start for _, start, _ in labels[1:]), len(text)]
    return [
        _field(label, text[value:end], text[start:end]) for (label, start, value), end in zip(labels, ends, strict=True)
    ]


def _field(label: str, value: str, written: str) -> Field:
    lines = tuple(value.strip(":= \n").splitlines())
    return Field(label, _one_line(value).lstrip(":= "), _one_line(written), lines)


def _one_line(text: str) -> str:
    return text.replace("\n", " ").strip(" ,;")
