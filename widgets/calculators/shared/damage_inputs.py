"""The inputs that the damage calculators share."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from rulespkg.games import ruleset
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import quoted
from rulespkg.pf1.damage.defence_text import read_what_is_known
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.reading import read_damage, read_qualities
from widgets.framework.inputs import Input, T, choice, line, paste

if TYPE_CHECKING:
    from rulespkg.pathfinal.damage.interactions import Kind

_BEARS = "(?i)the text|special abilities"  # the rest of what a stat block leaves unread is about other things


def _is_off(rules: Ruleset) -> str:
    if rules.has("pathfinal"):
        return "needs a rule of pathFinal Fantasy that our table leaves out."
    return "needs a rule of pathFinal Fantasy that is off here. Turn it on, or leave this out."


def saying_what_is_off(read: Callable[[Ruleset, str], T]) -> Callable[[str, Ruleset], T]:
    """A reader whose refusal says so when the text is good, but only under a layer that is off."""

    def reader(typed: str, rules: Ruleset) -> T:
        try:
            return read(rules, typed)
        except ValueError as refusal:
            read(ruleset("pathfinal"), typed)
            named = re.match("“[^”]*”", str(refusal))
            raise ValueError(f"{named[0] if named else quoted(typed)} {_is_off(rules)}") from None

    return reader


def read_target(typed: str, rules: Ruleset) -> Defences:
    """A line of defences must be understood in full. Of a stat block, what was not understood is noted."""
    if re.search(r"(?i)\b(?:ac|hp|cr|xp)\b", typed):
        return _from_stat_block(typed, rules)
    defences, unread = read_what_is_known(rules, typed)
    if not unread:
        return defences
    _, under_the_layer = read_what_is_known(ruleset("pathfinal"), typed)
    raise ValueError(under_the_layer[0].cause if under_the_layer else f"{quoted(unread[0].text)} {_is_off(rules)}")


def _from_stat_block(typed: str, rules: Ruleset) -> Defences:
    from rulespkg.pf1.odds.targets import defences_of
    from rulespkg.pf1.statblock.reading import read_stat_block

    block = read_stat_block(typed)
    defences, unread = defences_of(rules, block)
    left_out = [each.text for each in unread] + [each for each in block.unread if re.match(_BEARS, each)]
    notes = (f"In the stat block, but not counted here: {'; '.join(left_out)}.",) if left_out else ()
    # Nothing in a block says that a monster is a boss, so it is an ordinary one until the reader says otherwise.
    rated = Defences(level=block.whole_cr, tier="minion") if block.cr else Defences()
    return defences.plus(rated._replace(notes=notes))


def interaction(name: str, label: str, *, absorb: bool = True) -> "Input[Kind]":
    kinds: dict[str, Kind] = {"none": "none", "weak": "weak", "strong": "strong", "immune": "immune"}
    aliases = {"normal": "none", "neutral": "none", "weakness": "weak", "vulnerable": "weak", "immunity": "immune"}
    return choice(
        name,
        label,
        {**kinds, "absorb": "absorb"} if absorb else kinds,
        "none",
        aliases | {"absorbs": "absorb"},
        labels={"none": "None of these"},
    )


DAMAGE = line(
    "damage", "Damage", saying_what_is_off(read_damage), hint="Such as 7 slashing + 4 fire, or 2d6+9 plus 1d6 fire"
)
QUALITIES = line(
    "qualities",
    "Weapon qualities",
    saying_what_is_off(read_qualities),
    hint="Such as +3, silver. They get past DR, and add no damage",
    suggestions=("+1", "silver", "cold iron", "adamantine", "good", "evil", "holy", "ghost touch"),
)
TARGET = paste(
    "target",
    "Target's defences",
    read_target,
    saved="monster",
    hint="Such as DR 10/silver; Resist fire 5; Immune cold. Or paste a stat block",
)
