"""The rules in force at one table: a game, its layers and the chosen rulings."""

from collections.abc import Iterable, Mapping
from typing import Any

from rulespkg.kernel.layers import HouseRule, Layer, N, Parameter, Ruling, Slot, Stage, T
from rulespkg.kernel.words import listed, pick


class Ruleset:
    """An immutable value. Conflicts between layers surface here, never in the middle of a calculation."""

    def __init__(
        self,
        game: Layer,
        layers: Iterable[Layer] = (),
        rulings: Mapping[str, str] | None = None,
        left_out: Iterable[str] = (),
    ) -> None:
        self.game = game
        # Sorted, so that the order in which a table names its layers never matters.
        self.layers = tuple(sorted(layers, key=lambda layer: layer.id))
        self.left_out = frozenset(left_out)
        self.rulings = {ruling.id: ruling for layer in (game, *self.layers) for ruling in layer.rulings}
        self.chosen = {}
        for name, answer in (rulings or {}).items():
            ruling = pick(name, "ruling", self.rulings)
            self.chosen[ruling.id] = ruling.read(answer)
        self.house_rules = _in_force([each for layer in self.layers for each in layer.house_rules], self.left_out)
        self.changed = _changes(self.house_rules)
        self._added: dict[str, tuple[Any, ...]] = {}
        for house_rule in self.house_rules:
            for each in house_rule.effects:
                if each.verb == "adds to":
                    self._added[each.target] = (*self._added.get(each.target, ()), each.value)
        self._stages: dict[str, tuple[Any, ...]] = {}

    @property
    def title(self) -> str:
        return " + ".join(layer.title for layer in self.layers if not layer.joins) or self.game.title

    def has(self, id: str) -> bool:
        """Whether a layer or a house rule is in force. For views; a base game never asks."""
        return any(each.id == id for each in self.layers) or any(each.id == id for each in self.house_rules)

    def value(self, parameter: Parameter[N]) -> N:
        value: N = self.changed.get(parameter.id, parameter.default)
        return value

    def ruling(self, ruling: Ruling) -> str:
        return self.chosen.get(ruling.id, ruling.default)

    def all(self, slot: Slot[T]) -> tuple[T, ...]:
        return slot.base + self._added.get(slot.id, ())

    def stages(self, slot: Slot[Stage[T]]) -> tuple[Stage[T], ...]:
        """The slot's stages in order: the base game's as listed, the others where they ask to be."""
        if slot.id not in self._stages:
            self._stages[slot.id] = _ordered(slot.base, self._added.get(slot.id, ()))
        return self._stages[slot.id]

    def with_ruling(self, ruling: Ruling, answer: str) -> "Ruleset":
        return Ruleset(self.game, self.layers, {**self.chosen, ruling.id: answer}, self.left_out)

    def __repr__(self) -> str:
        return f"<Ruleset: {self.title}>"


def _in_force(house_rules: list[HouseRule], left_out: frozenset[str]) -> tuple[HouseRule, ...]:
    kept = [each for each in house_rules if each.id not in left_out]
    while True:
        ids = {each.id for each in kept}
        supported = [each for each in kept if ids.issuperset(each.needs)]
        if len(supported) == len(kept):
            return tuple(kept)
        kept = supported


def _changes(house_rules: Iterable[HouseRule]) -> dict[str, Any]:
    claims: dict[str, list[tuple[HouseRule, Any]]] = {}
    for house_rule in house_rules:
        for each in house_rule.effects:
            if each.verb != "adds to":
                claims.setdefault(each.target, []).append((house_rule, each.value))
    changed = {}
    for target, rivals in claims.items():
        overridden = {id for house_rule, _ in rivals for id in house_rule.overrides}
        standing = [rival for rival in rivals if rival[0].id not in overridden]
        if len(standing) != 1:
            names = listed(f"“{house_rule.name}”" for house_rule, _ in standing or rivals)
            raise ValueError(f"{names} each change {target}. Leave one out, or say which overrides the other.")
        changed[target] = standing[0][1]
    return changed


def _ordered(base: tuple[Stage[T], ...], added: tuple[Stage[T], ...]) -> tuple[Stage[T], ...]:
    from graphlib import CycleError, TopologicalSorter

    stages = {stage.name: stage for stage in base + added}
    order: TopologicalSorter[str] = TopologicalSorter()
    for at, stage in enumerate(base + added):
        previous = [base[at - 1].name] if 0 < at < len(base) else []
        order.add(stage.name, *previous, *stage.after)
        for later in stage.before:
            order.add(later, stage.name)
    try:
        # A neighbour may belong to a layer that is off.
        return tuple(stages[name] for name in order.static_order() if name in stages)
    except CycleError as cycle:
        raise ValueError(f"The stages {listed(cycle.args[1][:-1])} each ask to come before the next.") from None
