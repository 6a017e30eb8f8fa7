"""Text as people type and paste it, and numbers as the book prints them."""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from rulespkg.kernel.doubts import Unclear

T = TypeVar("T")

_NUMBER_NAMES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER_WORDS = {name: number for number, name in enumerate(_NUMBER_NAMES, 1)}

_MOST_LISTED = 16
_MOST_SLIPS = 2

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uff0d", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | {"×": "x", "\uff0b": "+", "\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl"}
)


def tidy(text: str) -> str:
    """Plain dashes, spaces, quotes and line ends; letter case and line breaks are kept."""
    plain = text.replace("\t", " ")
    if not plain.isascii():  # translating is slow, and most text has nothing to translate
        plain = plain.translate(_PLAIN)
    return "\n".join(plain.splitlines()).strip()


def key(name: str) -> str:
    """What is left of a name once case, spaces and hyphens no longer matter."""
    return "".join(tidy(name).casefold().replace("-", " ").replace("_", " ").replace("'", "").split())


def quoted(text: str) -> str:
    """The reader's words for a one-line message, cut short if they are long."""
    line = " ".join(text[:200].split())
    return f"“{line}”" if len(line) <= 40 else f"“{line[:39]}…”"


def listed(names: Iterable[str], joiner: str = "and") -> str:
    """ "a, b and c"."""
    *first, last = list(names) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def nearest(typed: str, known: Iterable[str]) -> str | None:
    """The name of which `typed` is a plural or a slip: one letter wrong or two swapped, or twice that if it is long."""
    wanted = key(typed[:200])
    singulars = {wanted, wanted.removesuffix("es"), re.sub("ies$", "y", wanted)}
    spelt = ((key(name), name) for name in known)
    names = [(spelling, name) for spelling, name in spelt if abs(len(spelling) - len(wanted)) <= _MOST_SLIPS]
    for slips in range(_MOST_SLIPS + 1):
        for spelling, name in names:
            if slips <= _slips_allowed(wanted, spelling) and _within(slips, wanted, spelling):
                return name
    return next((name for spelling, name in names if spelling in singulars), None)


def _slips_allowed(one: str, other: str) -> int:
    letters = min(len(one), len(other))
    # A short word that starts differently is another word: "gold" is no slip for "cold".
    starts_alike = one[:1] == other[:1] or one[:2] == other[1::-1]
    if letters < 3 or (letters < 6 and not starts_alike):
        return 0
    return 1 if letters < 8 else _MOST_SLIPS


def _within(slips: int, one: str, other: str) -> bool:
    """A slip is a letter added, dropped or changed, or two neighbours swapped."""
    if not slips or one == other or abs(len(one) - len(other)) > slips:
        return one == other
    while one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    mended = [(one[1:], other), (one, other[1:]), (one[1:], other[1:])]
    if one[:2] == other[1::-1]:
        mended.append((one[2:], other[2:]))
    return any(_within(slips - 1, *pair) for pair in mended)


def unknown(typed: str, what: str, known: Iterable[str], advice: str = "") -> "Unclear":
    """The error for a name that is not among `known`. It offers one that is close, or else says what can be typed."""
    from rulespkg.kernel.doubts import Doubt, Unclear, read_as  # it imports this file

    names = list({key(name): name for name in known}.values())
    cause = f"{quoted(typed)} is not a known {what}."
    meant = nearest(typed, names)
    if meant:
        cause += f" Did you mean “{meant}”?"
    elif len(names) > _MOST_LISTED:
        part = key(typed[:200])
        examples = [name for name in names if part in key(name)] or names
        cause += f" There are {len(names):,}, such as {listed(map(quoted, examples[:5]))}."
    elif names:
        cause += f" Choose {listed(names, 'or')}."
    return Unclear(Doubt(f"{cause} {advice}".rstrip(), typed, (read_as(typed, meant),) if meant else ()))


def pick(typed: str, what: str, known: Mapping[str, T], advice: str = "") -> T:
    """The entry of `known` that the reader means, whatever the case, spaces or hyphens."""
    if typed in known:
        return known[typed]
    wanted = key(typed)
    for name, entry in known.items():
        if key(name) == wanted:
            return entry
    raise unknown(typed, what, known, advice)


def items(text: str) -> list[str]:
    """The entries of a list written with commas, semicolons or line breaks. Those inside brackets do not count."""
    entries = re.findall(r"(?:\([^()\n]{0,200}\)|[^,;\n])+", tidy(text))
    return [entry.strip() for entry in entries if entry.strip()]


def whole_number(typed: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`: "+3", "− 2", "1,000" and "4.0" all read."""
    found = re.fullmatch(r"([+-]?) *([0-9]+|[1-9][0-9]{0,2}(?:[, ][0-9]{3})+)(?:\.0{1,2})?", tidy(typed))
    span = f"from {printed(low)} to {printed(high)}"
    if not found:
        cause = f"{quoted(typed)} is not a whole number. " if tidy(typed) else ""
        raise ValueError(f"{cause}Enter a whole number {span}.")
    digits = re.sub("[, ]", "", found[2])
    if len(digits) > 30 or not low <= int(found[1] + digits) <= high:
        raise ValueError(f"{quoted(typed)} is out of range. Enter a number {span}.")
    return int(found[1] + digits)


def printed(number: int) -> str:
    """A number with a true minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """A modifier: "+2", "−1", "+0"."""
    return f"{number:+}".replace("-", "−")


def counted(number: int, noun: str, plural: str = "") -> str:
    """ "1 round", "2 rounds"."""
    return f"{printed(number)} {noun if number == 1 else plural or noun + 's'}"


def spanning(first: int, last: int, between: str = " to ") -> str:
    """ "3 to 7", or just "3"."""
    return printed(first) if first == last else f"{printed(first)}{between}{printed(last)}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves "DR" and "physFire" further on as they are."""
    return text[:1].upper() + text[1:]


def is_anchor(text: str) -> bool:
    """Whether it can name a section of the book."""
    return bool(re.fullmatch("[a-z][a-z0-9-]{0,49}", text))
