"""Undo what a web page or a PDF does to a stat block on its way to the clipboard."""

import re

from rulespkg.kernel.words import tidy

# A hyphen after one of these belongs to the word, even at the end of a line.
_HYPHENATED = frozenset({"flat", "half", "mind", "two", "low", "spell"})
_GLUED_LABEL = (
    r"(?<=[a-z])(?=(?:AC|DR|SR|CR|XP|CMB|CMD|Init|Str|Fort|Speed|Base Atk) ?[0-9+-]|Immune|Resist |Weakness|Defens"
    r"|DEFENS|Offense|OFFENSE|Melee|Ranged|Statistics|STATISTICS|Feats|Skills|Special A)"
)
_NUMBER_FIRST = r"(?im)(?:^|(?<=[,;] ))([0-9]{1,5}) (hp|ac|touch|flat-?footed)(?= ?(?:[,;.(]|$))(?!\s?[+-]?[0-9])"
_FRACTIONS = {"½": "1/2", "⅓": "1/3", "¼": "1/4", "⅙": "1/6", "⅛": "1/8", "⁄": "/"}
_PLAIN = str.maketrans({"*": None, "†": None, "‡": None, "|": ";", "[": "(", "]": ")", "#": None, **_FRACTIONS})


def cleaned(text: str) -> str:
    """Plain characters and whole words, with a single space or line break between them."""
    # Before `tidy`, which would make a dash ("CMB —") look like a hyphen.
    text = re.sub(r"(?<![^\W\d])([^\W\d]{1,30})([-\u2010\u00ad]) {0,3}[\r\n]{1,4} {0,40}(?=[^\W\d])", _rejoined, text)
    lines = (" ".join(line.split()) for line in tidy(text).translate(_PLAIN).split("\n"))
    text = "\n".join(line for line in lines if line and not re.fullmatch("-{4,}", line))
    text = re.sub(r"(?<![\w'])(f(?= [li][a-z])|f[li](?= [a-z])) ", r"\1", text)  # a split ligature: "f lat-footed"
    text = re.sub(r"(?i)(defense|offense|statistics)(?=ac\b|speed|melee|str\b)", r"\1 ", text)
    return re.sub(_NUMBER_FIRST, r"\2 \1", re.sub(_GLUED_LABEL, " ", text))


def _rejoined(broken: re.Match[str]) -> str:
    return broken[1] + "-" * (broken[2] != "\u00ad" and broken[1].lower() in _HYPHENATED)


def masked(text: str) -> str:
    """The text with whatever is inside brackets blanked, so that "swallow whole (AC 15, 10 hp)" holds no AC."""
    return re.sub(r"\((?:[^()]|\([^()]{0,120}+\)){0,400}+\)", lambda inside: f"({'~' * (len(inside[0]) - 2)})", text)


def entries(text: str, separators: str = "[,;]") -> list[str]:
    """The entries of a list. A separator inside brackets does not count."""
    cuts = [0, *(at for found in re.finditer(separators, masked(text)) for at in found.span()), len(text)]
    found = (text[start:end].strip(" .,;") for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [entry for entry in found if entry]
