"""Where pets, summoned creatures and lairs go in the order."""

from collections.abc import Sequence

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import key
from rulespkg.pf1.turn.initiative import Entrant, Place, position

LAIR_COUNT = Parameter("lair-actions.initiative", "The count on which a lair acts", 20, 0, 50, "three-action-lair")


def after_master(rules: Ruleset, order: Sequence[Place], who: Entrant) -> tuple[int, Place]:
    """Pets come straight after their master, and summoned creatures after the pets."""
    at = position(order, who.master)
    master = order[at]
    ahead = {key(master.who.name)}
    for other in (place.who for place in order[at + 1 :]):
        behind_us = key(other.master) == key(who.master) and (who.kind, other.kind) == ("pet", "summon")
        if behind_us or key(other.master) not in ahead:
            break
        ahead.add(key(other.name))
    text = f"{who.name} has a turn of its own after {master.who.name}"
    if who.kind == "summon":
        text += ", from the round after its summoning"
    return at + len(ahead), Place(who, master.total, Step(text, "three-action-pets"))


def on_the_lair_count(rules: Ruleset, order: Sequence[Place], who: Entrant) -> tuple[int, Place]:
    count = rules.value(LAIR_COUNT)
    why = Step(f"{who.name} acts on count {count}, after any creature on that count", LAIR_COUNT.anchor)
    return sum(place.total >= count for place in order), Place(who, count, why)
