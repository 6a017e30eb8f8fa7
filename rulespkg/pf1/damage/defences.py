"""What a target has against damage."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from rulespkg.kernel.dice import Dice
from rulespkg.kernel.doubts import Doubt
from rulespkg.kernel.records import hashed_once, replace

T = TypeVar("T")

CRITICAL_HITS, PRECISION, NONLETHAL, WEAPONS = "critical hits", "precision damage", "nonlethal damage", "weapon damage"

NO_IMAGES, MOST_IMAGES = Dice(), 8
_UNFEELING = (CRITICAL_HITS, PRECISION, "flanking")
# The immunities that come with being a kind of creature, as far as combat cares.
KINDS = {
    "undead": (NONLETHAL, "poison"),
    "construct": (NONLETHAL, "poison"),
    "golem": (NONLETHAL, "poison", "magic"),
    "elemental": (*_UNFEELING, "poison"),
    "ooze": (*_UNFEELING, "poison"),
    "plant": ("poison",),
    "amorphous": (CRITICAL_HITS, PRECISION),
    "swarm": (CRITICAL_HITS, "flanking", "trip", "grapple", "bull rush"),
    "tiny swarm": (CRITICAL_HITS, "flanking", "trip", "grapple", "bull rush"),
    "incorporeal": ("trip", "grapple"),
    "living": (),
    "negative energy affinity": (),
    "object": (CRITICAL_HITS, PRECISION, NONLETHAL, "poison"),
}


@dataclass(frozen=True)
class DR:
    amount: int
    bypassed_by: tuple[tuple[str, ...], ...] = ()  # any one of these, each needed whole; none for DR/—
    points: int | None = None  # what it can still stop, if it wears out

    def __str__(self) -> str:
        return f"DR {self.amount}/{' or '.join(' and '.join(needs) for needs in self.bypassed_by) or '—'}"


@dataclass(frozen=True)
class Resistance:
    energy: str
    amount: int
    native: bool = True  # not granted by a spell or an item


class Mark(NamedTuple):
    """A hit that counts towards a combo."""

    combo: str
    limb: str
    number: int  # the first such hit is 1
    each_round: bool


@hashed_once
@dataclass(frozen=True)
class Defences:
    """Hashable, so that it can be the state of a fight."""

    dr: tuple[DR, ...] = ()
    resist: tuple[Resistance, ...] = ()
    immune: frozenset[str] = frozenset()  # energies, forms, CRITICAL_HITS and its neighbours, effects
    vulnerable: frozenset[str] = frozenset()
    kinds: frozenset[str] = frozenset()  # keys of KINDS
    hardness: int = 0
    spell_resistance: int = 0
    level: int = 0  # its level or challenge rating, where it is known
    tier: str = "pc"  # its part in the story: pc, minion, regular, important or major
    class_dr: int = 0  # DR/— from a class feature, an archetype or a feat
    fortification: int = 0  # percent
    images: Dice = NO_IMAGES  # still dice, until an attack has need of their number
    marks: frozenset[Mark] = frozenset()  # of this attacker's earlier hits
    dr_met: int = 0  # by this round's clustered shots
    traits: tuple[object, ...] = ()  # the defences that layers add
    unsure: tuple[tuple[str, Doubt], ...] = ()  # each energy about which it says something that is not understood
    notes: tuple[str, ...] = ()  # how its text was understood

    def immune_to(self, name: str) -> bool:
        return name in self.immune or any(name in KINDS[kind] for kind in self.kinds)

    def each(self, kind: type[T]) -> list[T]:
        return [trait for trait in self.traits if isinstance(trait, kind)]

    def next_round(self) -> "Defences":
        if not (self.marks or self.dr_met):
            return self
        return replace(self, marks=frozenset(mark for mark in self.marks if not mark.each_round), dr_met=0)

    def with_images(self, number: int) -> "Defences":
        return replace(self, images=Dice((), min(number, MOST_IMAGES)))

    def __add__(self, other: "Defences") -> "Defences":
        return Defences(
            _without_repeats(self.dr + other.dr),
            tuple(dict.fromkeys(self.resist + other.resist)),
            self.immune | other.immune,
            self.vulnerable | other.vulnerable,
            self.kinds | other.kinds,
            max(self.hardness, other.hardness),
            max(self.spell_resistance, other.spell_resistance),
            self.level or other.level,
            self.tier if other.tier == "pc" else other.tier,
            max(self.class_dr, other.class_dr),
            max(self.fortification, other.fortification),
            max(self.images, other.images, key=lambda images: images.highest),
            traits=self.traits + other.traits,
            unsure=self.unsure + other.unsure,
            notes=tuple(dict.fromkeys(self.notes + other.notes)),
        )


def _without_repeats(drs: tuple[DR, ...]) -> tuple[DR, ...]:
    """Two stoneskins do not add up: the one with more points counts."""
    kept: dict[object, DR] = {}
    for dr in drs:
        kind = dr.amount, dr.bypassed_by, dr.points is None
        if kind not in kept or (dr.points or 0) > (kept[kind].points or 0):
            kept[kind] = dr
    return tuple(kept.values())
