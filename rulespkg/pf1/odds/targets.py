"""A stat block as a target, under the table's rules."""

import re

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import quoted
from rulespkg.pf1.damage.defence_text import Unread, read_what_is_known
from rulespkg.pf1.damage.defences import KINDS, Defences
from rulespkg.pf1.odds.sides import Target
from rulespkg.pf1.statblock.derived import modifier_of
from rulespkg.pf1.statblock.record import StatBlock

# These change no single hit, but they do change how long a creature lasts.
_OVER_TIME = r"(?i)fast healing|regeneration|(?:orc )?ferocity"


def defences_of(rules: Ruleset, block: StatBlock) -> tuple[Defences, tuple[Unread, ...]]:
    """Its defences, those of its type included, and the clauses that no number takes into account."""
    kinds = [kind for kind in (block.kind, *block.subtypes) if kind in KINDS]
    if "swarm" in kinds and block.size and block.size.category <= -2:
        kinds.append(f"{block.size.name} swarm")
    over_time = [clause for clause in block.defences if re.match(_OVER_TIME, clause)]
    clauses = [clause for clause in block.defences if clause not in over_time] + kinds
    defences, unread = read_what_is_known(rules, "; ".join(clauses)) if clauses else (Defences(), ())
    return defences, (*unread, *(Unread(clause, "") for clause in over_time))


def target_of(rules: Ruleset, block: StatBlock) -> Target:
    ac, hp = block.figures.get("ac"), block.figures.get("hp")
    if ac is None:
        raise ValueError("It gives no AC. Write a target like AC 24; hp 90; DR 5/—.")
    if hp is not None and hp < 1:
        raise ValueError("A target starts with at least 1 hit point.")
    defences, unread = defences_of(rules, block)
    lifeless = bool(defences.kinds & {"undead", "construct", "golem", "object"})
    left_out = [
        *(each.text if block.size else _explained(each) for each in unread),
        *(each for each in block.unread if re.match(r"(?i)(?:ac|hp|touch|flat-?footed|the text|special abil)", each)),
    ]
    return Target(
        ac,
        hp,
        defences,
        block.figures.get("touch"),
        block.figures.get("flat_footed"),
        modifier_of(block, "dex"),
        block.figures.get("con", None if lifeless else 10),
        tuple(left_out),
    )


def _explained(unread: Unread) -> str:
    """For a target that the reader typed: what is wrong with a clause, where that can be told."""
    helpful = unread.cause.startswith(f"{quoted(unread.text)}:") and not unread.text.startswith("weak")
    return unread.cause if helpful else unread.text
