"""What a calculator may know of the edition that it runs in."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Protocol

from rulespkg.kernel.layers import HouseRule
from rulespkg.kernel.ruleset import Ruleset


class EditionLike(Hashable, Protocol):
    """`widgets.editions.edition.Edition` is one, and says what each member holds."""

    @property
    def game(self) -> str: ...
    @property
    def layers(self) -> tuple[str, ...] | None: ...
    @property
    def rulings(self) -> Mapping[str, str]: ...
    @property
    def house_rules(self) -> Sequence[HouseRule]: ...
    @property
    def characters(self) -> Mapping[str, str]: ...
    @property
    def recipe(self) -> str: ...
    def ruleset(self, game: str, layers: tuple[str, ...] = ()) -> Ruleset: ...
