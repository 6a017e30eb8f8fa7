"""What was set for one creature does not stay on the next one in its box."""

from typing import Any

from rulespkg.kernel.ruleset import Ruleset
from widgets.framework.inputs import Input
from widgets.framework.switches import choices_in
from widgets.framework.toggles import creature_in


def is_another(box: Input[Any], old: str, new: str, rules: Ruleset) -> bool:
    """Whether an edit puts another creature in the box: most of the text has gone, and the name with it."""
    was, now = choices_in(old)[0].strip(), choices_in(new)[0].strip()
    start = _in_common(was, now)
    end = _in_common(was[start:][::-1], now[start:][::-1])
    if 2 * (start + end) >= len(was):
        return False
    names = [creature.name if (creature := creature_in(box, text, rules)) else "" for text in (was, now)]
    return not names[0] or names[0] != names[1]


def without_leftovers(old: str, new: str) -> str:
    """A paste over the stat block alone leaves the old creature's last lines under the new one."""
    (_, *before), (printed, *after) = choices_in(old), choices_in(new)
    return printed if after == before != [[], 1] else new


def _in_common(one: str, other: str) -> int:
    """How many characters they start with alike."""
    unlike = (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(unlike, min(len(one), len(other)))
