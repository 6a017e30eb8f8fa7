"""A stat block as a target, under the table's rules."""

import re

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import quoted
from rulespkg.pf1.damage.defence_text import Unread, read_what_is_known
from rulespkg.pf1.damage.defences import DR, KINDS, Defences
from rulespkg.pf1.damage.reading import QUALITIES, quality_named
from rulespkg.pf1.odds.recovery import recovery_of
from rulespkg.pf1.odds.sides import Target
from rulespkg.pf1.statblock.derived import modifier_of
from rulespkg.pf1.statblock.record import StatBlock

# These change no single hit, but they do change how long a creature lasts.
_OVER_TIME = r"(?i)fast healing|regeneration|(?:orc )?ferocity"
# A few creatures' DR yields to something that the rules for weapons never mention.
_RARE_BYPASSES = ("bone", "bronze", "crystal", "glass", "jade", "mythic", "obsidian", "stone", "vorpal", "wood")
# Stoneskin wears out, but lasts through most fights.
_A_POOL = r"(?i)^(DR .*?) ?\((?:stoneskin[,; ]*)?(?:up to |first |max\.? )?(?:[0-9]+ (?:points|hp)[a-z ]*)?\)$"


def defences_of(rules: Ruleset, block: StatBlock) -> tuple[Defences, tuple[Unread, ...]]:
    """Its defences, those of its type included, and the clauses that no number takes into account."""
    kinds = [kind for kind in (block.kind, *block.subtypes) if kind in KINDS]
    if "swarm" in kinds and block.size and block.size.category <= -2:
        kinds.append(f"{block.size.name} swarm")
    over_time = [clause for clause in block.defences if re.match(_OVER_TIME, clause)]
    pools = [clause for clause in block.defences if re.match(_A_POOL, clause)]
    lasting = [re.sub(_A_POOL, r"\1", clause) for clause in block.defences if clause not in over_time]
    rare = {clause: dr for clause in lasting if (dr := _rare_dr(clause))}
    # A list inside brackets qualifies its clause, and must not be read as further defences.
    qualified = [clause for clause in lasting if re.search(r"\([^()]*(?:[,;]| and )", clause)]
    clauses = [clause for clause in lasting if clause not in (*rare, *qualified)] + kinds
    defences, unread = read_what_is_known(rules, "; ".join(clauses)) if clauses else (Defences(), ())
    notes = [f"{dr} is counted. If your weapon is of that rare kind, take the DR out." for dr in rare.values()]
    notes += [f"{clause} is counted as though it never ran out." for clause in pools]
    defences = defences.plus(Defences(tuple(rare.values()), notes=tuple(notes))) if notes else defences
    return defences, (*unread, *(Unread(clause, "") for clause in qualified + over_time))


def _rare_dr(clause: str) -> DR | None:
    """ "DR 5/wood and piercing" still stops a sword."""
    found = re.fullmatch(r"dr ([0-9]{1,3}) ?/ ?([a-z ]+)", clause.lower())
    if not found:
        return None
    either = tuple(tuple(map(quality_named, each.split(" and "))) for each in found[2].split(" or "))
    unusual = {word for needs in either for word in needs}.difference(QUALITIES)
    return DR(int(found[1]), either) if unusual and unusual.issubset(_RARE_BYPASSES) else None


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
        *(each for each in block.unread if re.match(r"(?i)(?:ac|hp|touch|flat-?foot|the text|special ab|aura)", each)),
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
        recovery_of(rules, block),
    )


def _explained(unread: Unread) -> str:
    """For a target that the reader typed: what is wrong with a clause, where that can be told."""
    helpful = unread.cause.startswith(f"{quoted(unread.text)}:") and not unread.text.startswith("weak")
    return unread.cause if helpful else unread.text
