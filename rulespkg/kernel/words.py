"""Text as people type and paste it, and numbers as the book prints them."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uff0d", "-")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000\t", " ")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | {"×": "x", "\uff0b": "+", "\ufb00": "ff", "\ufb01": "fi", "\ufb02": "fl", "\ufb03": "ffi", "\ufb04": "ffl"}
)


def tidy(text: str) -> str:
    """Plain dashes, spaces, quotes and line ends; letter case and line breaks are kept."""
    return "\n".join(text.translate(_PLAIN).splitlines()).strip()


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


def unknown(typed: str, what: str, known: Iterable[str]) -> ValueError:
    """The error for a name that is not among `known`, with the nearest one."""
    from difflib import get_close_matches

    names = {key(name): name for name in known}
    few = len(names) <= 8
    nearest = get_close_matches(key(typed[:80]), names, n=1, cutoff=0.6 if few else 0)
    if nearest:
        advice = f" Did you mean “{names[nearest[0]]}”?"
    else:
        advice = f" Choose {listed(names.values(), 'or')}." if names else ""
    return ValueError(f"{quoted(typed)} is not a known {what}.{advice}")


def pick(typed: str, what: str, known: Mapping[str, T]) -> T:
    """The entry of `known` that the reader means, whatever the case, spaces or hyphens."""
    if typed in known:
        return known[typed]
    wanted = key(typed)
    for name, entry in known.items():
        if key(name) == wanted:
            return entry
    raise unknown(typed, what, known)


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
