"""Who acts when."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.layers import Slot
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import key, printed, quoted, signed, unknown
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.abilities import ability_change
from rulespkg.pf1.effects.in_force import counting, modifiers_to
from rulespkg.pf1.modifiers import stacked

Kind = Literal["creature", "pet", "summon", "lair"]


class Entrant(NamedTuple):
    name: str
    roll: int | None = None  # the die, or the whole count if the modifier is not known
    modifier: int | None = None
    aware: bool = True
    roll_off: int | None = None
    kind: Kind = "creature"
    master: str = ""
    delays_until: str = ""  # the creature after whose turn it stopped delaying
    readied_against: str = ""  # the creature that set off its readied action


class Place(NamedTuple):
    who: Entrant
    total: int  # the initiative count on which it acts
    why: Step
    tied: bool = False  # a roll-off has still to settle it


class Placing(NamedTuple):
    """Puts combatants of one kind into the order without a roll. `at` gives the index and the place."""

    kind: Kind
    at: Callable[[Ruleset, Sequence[Place], Entrant], tuple[int, Place]]


PLACINGS: Slot[Placing] = Slot("initiative-placings")


def initiative_bonus(rules: Ruleset, creature: Creature) -> Derivation:
    if creature.initiative is None:
        base = derive(Step("Dexterity", "core-initiative", creature.modifier("dex")))
    else:
        base = derive(Step("Initiative modifier", "core-initiative", creature.initiative))
    modifiers = modifiers_to(rules, counting(rules, creature).effects, "initiative")
    return (base + ability_change(rules, creature, "dex")).then(*stacked(modifiers))


def turn_order(rules: Ruleset, combatants: Sequence[Entrant]) -> list[Place]:
    placings = {placing.kind: placing.at for placing in rules.all(PLACINGS)}
    rolling = [each for each in combatants if each.kind not in placings]
    order = sorted((_rolled(each, rolling) for each in rolling), key=lambda place: _rank(place.who), reverse=True)
    for each in rolling:
        if each.delays_until or each.readied_against:
            order = _waited(order, each)
    # A master must be in the order before those who follow it.
    for each in sorted(
        (each for each in combatants if each.kind in placings), key=lambda each: _depth(each, combatants)
    ):
        order.insert(*placings[each.kind](rules, order, each))
    return order


def position(order: Sequence[Place], name: str) -> int:
    for at, place in enumerate(order):
        if key(place.who.name) == key(name):
            return at
    raise unknown(name, "creature in the order", (place.who.name for place in order))


def surprise_round(order: Sequence[Place]) -> list[Place]:
    """Who acts in the surprise round. There is none unless some creatures are aware and some are not."""
    creatures = [place for place in order if place.who.kind != "lair"]
    aware = [place for place in creatures if place.who.aware]
    return aware if len(aware) < len(creatures) else []


def still_lasts(began: tuple[int, int], rounds: int, now: tuple[int, int]) -> bool:
    """Times are (round, initiative count). An effect ends just ahead of the count on which it began."""
    return (now[0], -now[1]) < (began[0] + rounds, -began[1])


def _count(who: Entrant) -> int:
    if who.roll is None:
        raise ValueError(f"Under these rules {quoted(who.name)} needs an initiative roll, such as 12+2.")
    return who.roll + (who.modifier or 0)


def _rank(who: Entrant) -> tuple[int, int, int]:
    return _count(who), who.modifier or 0, who.roll_off or 0


def _rolled(who: Entrant, everyone: Sequence[Entrant]) -> Place:
    count = _count(who)
    text = who.name if who.modifier is None else f"{who.name} rolls {who.roll}, with {signed(who.modifier)}"
    text += f": count {printed(count)}"
    rivals = [each for each in everyone if each is not who and _count(each) == count]
    level = [each for each in rivals if each.modifier == who.modifier or None in (each.modifier, who.modifier)]
    tied = any(None in (each.roll_off, who.roll_off) or each.roll_off == who.roll_off for each in level)
    if tied:
        text += ". A tie that is still to be settled"
    elif rivals:
        text += f". A tie, settled by {'the roll-off' if level else 'the larger modifier'}"
    return Place(who, count, Step(text, "core-initiative"), tied)


def _waited(order: Sequence[Place], who: Entrant) -> list[Place]:
    rest = [place for place in order if place.who is not who]
    at = position(rest, who.delays_until or who.readied_against)
    other = rest[at]
    what = "delayed, and now acts just after" if who.delays_until else "readied, and now acts just ahead of"
    moved = Place(who, other.total, Step(f"{who.name} {what} {other.who.name}", "core-delay-and-ready"))
    rest.insert(at + bool(who.delays_until), moved)
    return rest


def _depth(who: Entrant, everyone: Sequence[Entrant]) -> int:
    """How many masters stand above it."""
    by_name = {key(each.name): each for each in everyone}
    depth = 0
    while who.master and key(who.master) in by_name:
        who, depth = by_name[key(who.master)], depth + 1
        if depth > len(everyone):
            raise ValueError(f"{quoted(who.name)} cannot be its own master.")
    return depth
