"""Whom one calculator answers for: the creatures chosen for the book, those picked for it alone, or its example.

A reader's inputs are one mapping. A key with an "@" in it holds only in some case, so no choice overwrites anything:
"flanking@Korga" is what was ticked while the calculator answered for Korga, and "as_character@17" is the character
that was picked here while the book's choice was the one stamped 17.
"""

from collections.abc import Mapping
from typing import NamedTuple

from widgets.framework.bindings import CHOSEN
from widgets.framework.calculator import Calculator
from widgets.framework.inputs import Whose

VIEW = "answer_for"
PICKED, BOOK, EXAMPLE = "picked", "book", "example"


class Choice(NamedTuple):
    """A creature that the reader has chosen for the whole book."""

    text: str
    stamp: str  # new with each choice, and unchanged when the creature is edited


def sides_of(calculator: Calculator) -> list[Whose]:
    """Those for which it takes a chosen creature."""
    hidden = {field.name for field in calculator.inputs if field.control == "state"}
    return [whose for whose, name in CHOSEN.items() if name in hidden]


class Cast:
    def __init__(self, calculator: Calculator, own: Mapping[str, str], chosen: Mapping[Whose, Choice]) -> None:
        stamps = {whose: chosen[whose].stamp if whose in chosen else "" for whose in sides_of(calculator)}
        self.pick_keys = {whose: f"{CHOSEN[whose]}@{stamp}" for whose, stamp in stamps.items()}
        self.view_key = f"{VIEW}@{' '.join(stamps.values())}"
        self._book = {whose: chosen[whose].text for whose in stamps if whose in chosen}
        self._picks = {whose: own[key] for whose, key in self.pick_keys.items() if key in own}
        self._asked = own.get(self.view_key, PICKED)
        picked, book = _filled(self._book | self._picks), _filled(self._picks | self._book)
        self.creatures = {PICKED: picked, BOOK: book}.get(self._asked, {})  # each one's text

        self.views: dict[str, dict[Whose, str]] = {}  # what the reader can choose between
        if picked and picked != book:
            self.views[PICKED] = picked
        if book:
            self.views[BOOK if self._book else PICKED] = book
        if self.views:
            self.views[EXAMPLE] = {}

    def is_the_books(self, whose: Whose) -> bool:
        """Whether the creature that answers is the one that every calculator shares."""
        shared = whose in self.creatures and whose in self._book
        return shared and (self._asked == BOOK or whose not in self._picks)


def _filled(texts: Mapping[Whose, str]) -> dict[Whose, str]:
    return {whose: text for whose, text in texts.items() if text.strip()}
