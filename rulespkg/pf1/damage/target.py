"""A creature's defences against damage, under the table's rules."""

import re
from dataclasses import replace
from functools import lru_cache

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import quoted
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.damage.defence_text import Unread, read_what_is_known
from rulespkg.pf1.damage.defences import DR, KINDS, Defences
from rulespkg.pf1.damage.reading import QUALITIES, quality_named
from rulespkg.pf1.effects.abilities import ability_change
from rulespkg.pf1.effects.catalogue import effect_in
from rulespkg.pf1.effects.in_force import effects_on

# These change no single hit, but they do change how long a creature lasts.
_OVER_TIME = r"(?i)fast healing|regeneration"
# A few creatures' DR yields to something that the rules for weapons never mention.
_RARE_BYPASSES = ("bone", "bronze", "crystal", "glass", "jade", "mythic", "obsidian", "stone", "vorpal", "wood")
# Stoneskin wears out: "DR 10/adamantine (up to 90 points)".
_A_POOL = r"(?i)^(DR .*?) ?\((?:stoneskin[,; ]*)?(?:up to |first |max\.? )?(?:([0-9]+) (?:points|hp)[a-z ]*)?\)$"
_NOT_KNOWN_TO_LIVE = ("", "undead", "construct")


def defences_of(rules: Ruleset, creature: Creature) -> Defences:
    """Those of its type included."""
    return _read(rules, creature)[0]


def unread_defences(rules: Ruleset, creature: Creature) -> tuple[Unread, ...]:
    """The clauses that no hit takes into account."""
    return _read(rules, creature)[1]


def left_out_as_target(rules: Ruleset, creature: Creature) -> list[str]:
    """Whatever its text gives that might change the odds against it, and does not."""
    bearing = r"(?i)(?:ac|hp|touch|flat-?foot|the text|special ab|aura)"
    unknown_gain = creature.hp and not creature.level and ability_change(rules, creature, "con").value
    return [
        *(["the hit points that follow its Constitution, which need its Hit Dice"] if unknown_gain else []),
        *(each.text if creature.stated_size else _explained(each) for each in unread_defences(rules, creature)),
        *(each for each in creature.unread if re.match(bearing, each)),
        *(feat for feat in ("Deflect Arrows", "Snatch Arrows", "Crane Wing") if creature.has_feat(feat)),
    ]


@lru_cache(maxsize=256)
def _read(rules: Ruleset, creature: Creature) -> tuple[Defences, tuple[Unread, ...]]:
    kinds = [kind for kind in (creature.kind, *creature.subtypes) if kind in KINDS]
    kinds += [] if creature.kind in _NOT_KNOWN_TO_LIVE else ["living"]
    if "swarm" in kinds and creature.size.category <= -2:
        kinds.append(f"{creature.size.name} swarm")
    over_time = [clause for clause in creature.defences if re.match(_OVER_TIME, clause)]
    listed = (each for each in creature.defences if each not in over_time and not effect_in(rules, each))
    lasting = [re.sub(_A_POOL, lambda dr: f"{dr[1]} ({dr[2]} points)" if dr[2] else dr[1], each) for each in listed]
    granted = [effect.defences for effect in effects_on(rules, creature) if effect.defences]
    rare = {clause: dr for clause in lasting if (dr := _rare_dr(clause))}
    # A list inside brackets qualifies its clause, and must not be read as further defences.
    qualified = [clause for clause in lasting if re.search(r"\([^()]*(?:[,;]| and )", clause)]
    clauses = [clause for clause in lasting if clause not in (*rare, *qualified)] + granted + kinds
    defences, unread = read_what_is_known(rules, "; ".join(clauses)) if clauses else (Defences(), ())
    notes = [f"{dr} is counted. If your weapon is of that rare kind, take the DR out." for dr in rare.values()]
    defences = defences + Defences(tuple(rare.values()), notes=tuple(notes)) if notes else defences
    level = creature.level if creature.tier == "pc" else creature.whole_cr
    defences = replace(defences, level=level, tier=creature.tier, class_dr=creature.class_dr)
    return defences, (*unread, *(Unread(clause, "") for clause in qualified + over_time))


def _rare_dr(clause: str) -> DR | None:
    """ "DR 5/wood and piercing" still stops a sword."""
    found = re.fullmatch(r"dr ([0-9]{1,3}) ?/ ?([a-z ]+)", clause.lower())
    if not found:
        return None
    either = tuple(tuple(map(quality_named, each.split(" and "))) for each in found[2].split(" or "))
    unusual = {word for needs in either for word in needs}.difference(QUALITIES)
    return DR(int(found[1]), either) if unusual and unusual.issubset(_RARE_BYPASSES) else None


def _explained(unread: Unread) -> str:
    """For a target that the reader typed: what is wrong with a clause, where that can be told."""
    helpful = unread.cause.startswith(f"{quoted(unread.text)}:") and not unread.text.startswith("weak")
    return unread.cause if helpful else unread.text
