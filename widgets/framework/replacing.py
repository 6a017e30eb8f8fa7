"""What was set for one creature does not stay on the next one in its box."""

from typing import Any

from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.creature import ANYONE
from widgets.framework.corrections import corrections_in, without_corrections
from widgets.framework.inputs import Input
from widgets.framework.switches import choices_in
from widgets.framework.toggles import creature_in

_LONGEST_TYPED = 3  # characters; an edit that swaps more for others is a paste


def is_another(box: Input[Any], old: str, new: str, rules: Ruleset) -> bool:
    """Whether an edit puts another creature in the box: the name has gone, with most of the text or with a figure."""
    was, now = (without_corrections(choices_in(text)[0]).strip() for text in (old, new))
    start = _in_common(was, now)
    end = _in_common(was[start:][::-1], now[start:][::-1])
    mostly_kept = 2 * (start + end) >= len(was)
    if mostly_kept and min(len(was), len(now)) - start - end < _LONGEST_TYPED:
        return False
    one, other = (creature_in(box, text, rules) or ANYONE for text in (was, now))
    if mostly_kept:
        return bool(one.name and other.name) and one.name != other.name and replace(one, name=other.name) != other
    return not one.name or one.name != other.name


def without_leftovers(old: str, new: str) -> str:
    """A paste over the stat block alone leaves the old creature's last lines under the new one."""
    if corrections_in(old) == corrections_in(new) != []:
        new = without_corrections(new)
    (_, *before), (printed, *after) = choices_in(old), choices_in(new)
    return printed if after == before != [[], 1] else new


def _in_common(one: str, other: str) -> int:
    """How many characters they start with alike."""
    unlike = (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(unlike, min(len(one), len(other)))
