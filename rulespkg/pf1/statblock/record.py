"""What a stat block says, in its own terms. What that means in a fight depends on the table's rules."""

from collections.abc import Mapping
from typing import NamedTuple

from rulespkg.pf1.size import Size
from rulespkg.pf1.statblock.attack_line import Routine

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
FIGURES = ("hp", "hd", "ac", "touch", "flat_footed", "fort", "ref", "will", "init", *ABILITIES, "bab", "cmb", "cmd")


class StatBlock(NamedTuple):
    figures: Mapping[str, int | None]  # by the names in FIGURES; a printed dash is None, and one not given is absent
    name: str = ""
    cr: str | None = None
    size: Size | None = None
    kind: str = ""  # "magical beast"
    subtypes: tuple[str, ...] = ()
    classes: tuple[tuple[str, int], ...] = ()
    ac_parts: tuple[tuple[str, int], ...] = ()  # ("natural", 11)
    defences: tuple[str, ...] = ()  # a clause each: "DR 5/magic", "Immune fire", "Resist cold 10", "evasion"
    routines: tuple[Routine, ...] = ()
    feats: tuple[str, ...] = ()
    unread: tuple[str, ...] = ()  # whatever bears on a fight and is in none of the above

    def has_feat(self, name: str) -> bool:
        """A footnote letter may be glued to its end: "Weapon FinesseB"."""
        return any(name.lower() in feat.lower() for feat in self.feats)

    def has_trait(self, name: str) -> bool:
        """A subtype or a defensive ability."""
        return name in self.subtypes or any(clause.lower() == name for clause in self.defences)

    @property
    def whole_cr(self) -> int:
        """The challenge rating, with fractions as 0."""
        return int(self.cr) if self.cr and self.cr.isdigit() else 0
