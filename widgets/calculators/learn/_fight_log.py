"""The first fight's log: how it was set up, and then each choice."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rulespkg.kernel.words import pick, quoted
from rulespkg.pf1.fight.choices import ACTIONS
from rulespkg.pf1.fight.script import Choice

MOST_SEED = 999_999
_WORDS: dict[str, Choice] = {"end turn": "end turn", "next": "next", "switch target": "switch target", "roll": "roll"}


class FightStart(NamedTuple):
    """The opening entry. It holds all that the rest depends on, so that a later change cannot rewrite the fight."""

    seed: int
    own_dice: bool
    terms: Mapping[str, str]  # the character, the foes, the rules and each ruling that is not the book's
    abilities: bool = True  # whether automatic abilities count. In the first release they did not

    def __str__(self) -> str:
        terms = (f"{name}={text}" for name, text in self.terms.items())
        return " ".join((f"begin {self.seed}", *["own-dice"] * self.own_dice, *["abilities"] * self.abilities, *terms))


def slug(text: str) -> str:
    """A name as one word of the log."""
    return re.sub(r"[^\w+-]+", "-", text.casefold().replace(",", "+"))


def read_entry(entry: str) -> FightStart | Choice:
    if entry.startswith("begin"):
        found = re.fullmatch(r"begin ([0-9]{1,6})( own-dice)?( abilities(?!=))?((?: [\w-]+=[\w+-]+)*)", entry)
        if not found:
            raise ValueError(f"{quoted(entry)} is not the start of a fight. Press Reset to begin a new one.")
        terms = (term.partition("=") for term in found[4].split())
        return FightStart(int(found[1]), bool(found[2]), {name: text for name, _, text in terms}, bool(found[3]))
    if re.fullmatch(r"[0-9]{1,4}", entry):
        return int(entry)
    known: dict[str, Choice] = {action.name: action for action in ACTIONS}
    return pick(entry, "choice in this fight", known | _WORDS)
