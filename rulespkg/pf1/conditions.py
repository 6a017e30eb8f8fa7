"""What a condition or a situation is, and what several of them come to together."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.layers import Parameter, Slot
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import capitalised
from rulespkg.pf1.modifiers import UNTYPED, Modifier

# What a modifier can apply to. Whatever changes attacks changes maneuvers too, and AC penalties reach CMD.
STATISTICS = {
    "attack": "attack rolls",
    "melee": "melee attacks",
    "ranged": "ranged attacks",
    "cmb": "maneuver checks",
    "damage": "weapon damage",
    "ac": "AC",
    "melee-ac": "AC against melee attacks",
    "ranged-ac": "AC against ranged attacks",
    "cmd": "CMD",
    "saves": "saves",
    "fortitude": "Fortitude saves",
    "reflex": "Reflex saves",
    "will": "Will saves",
    "checks": "checks",
    "initiative": "initiative",
    "str": "the Strength modifier",
    "dex": "the Dexterity modifier",
}


class Condition(NamedTuple):
    """A condition, or a situation such as flanking or cover."""

    name: str
    text: str = ""  # what it does besides its modifiers
    rule: str = "core-conditions"
    modifiers: Mapping[str, int | Parameter[int]] = MappingProxyType({})  # by statistic
    type: str = UNTYPED  # of its modifiers
    denies_dex: bool = False
    denies_target_dex: bool = False
    zeroes: tuple[str, ...] = ()  # the ability scores that count as 0
    implies: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    worsens: tuple[str, ...] = ()  # the ladder that it is a rung of, mildest first
    repeats: bool = False  # each time that it is listed counts
    spares: tuple[str, ...] = ()  # the maneuvers that its attack modifier does not touch
    miss_chance: int | Parameter[int] = 0  # percent, on attacks against the creature
    own_miss_chance: int | Parameter[int] = 0  # on the creature's attacks
    actions: Literal["all", "one", "move", "none"] = "all"  # "one": a standard or a move action
    speed: Literal["full", "half", "none"] = "full"
    bars: tuple[str, ...] = ()  # of "attack", "charge", "run", "withdraw" and "aoo"
    only: tuple[str, ...] = ()  # if any: the actions that it leaves, besides spells
    spoils_criticals: bool = False  # the weapon counts as 20/×2

    @property
    def title(self) -> str:
        return capitalised(self.name)


class StandingModifier(NamedTuple):
    """A house rule's modifier that is always on."""

    to: str  # one of STATISTICS
    modifier: Modifier


STANDING_MODIFIERS: Slot[StandingModifier] = Slot("standing-modifiers")


def number_in(rules: Ruleset, amount: int | Parameter[int]) -> int:
    return rules.value(amount) if isinstance(amount, Parameter) else amount


def modifiers_to(rules: Ruleset, conditions: Iterable[Condition], *statistics: str) -> list[Modifier]:
    """What the conditions, and the table's standing modifiers, do to any of `statistics`."""
    return [
        Modifier(condition.title, number_in(rules, amount), condition.type, condition.rule, _waived(rules, amount))
        for condition in conditions
        for statistic, amount in condition.modifiers.items()
        if statistic in statistics
    ] + [each.modifier for each in rules.all(STANDING_MODIFIERS) if each.to in statistics]


def _waived(rules: Ruleset, amount: int | Parameter[int]) -> tuple[Step, ...]:
    """A modifier that a house rule sets to 0 would otherwise vanish from the working without a word."""
    if isinstance(amount, Parameter) and not rules.value(amount):
        return (Step(f"{amount.label}: none at this table", amount.anchor),)
    return ()


def ability_changes(rules: Ruleset, conditions: Iterable[Condition], ability: str, modifier: int) -> list[Modifier]:
    """What the conditions do to an ability modifier. It never falls below the −5 of a score of 0."""
    conditions = tuple(conditions)
    name = {"str": "Strength", "dex": "Dexterity"}[ability]
    for condition in conditions:
        if ability in condition.zeroes:
            return [Modifier(f"{condition.title}: {name} counts as 0", -5 - modifier, rule=condition.rule)]
    changes = []
    for change in modifiers_to(rules, conditions, ability):
        amount = max(change.amount, -5 - modifier)
        changes.append(
            Modifier(f"{change.source}: {'lower' if amount < 0 else 'higher'} {name}", amount, rule=change.rule)
        )
        modifier += amount
    return changes


def miss_chance(
    rules: Ruleset, attacker: Iterable[Condition] = (), target: Iterable[Condition] = (), other: int = 0
) -> int:
    """The percentage of hits lost to concealment, `other` sources included. They never add up."""
    chances = [each.own_miss_chance for each in attacker] + [each.miss_chance for each in target]
    return max([other, *(number_in(rules, each) for each in chances)])


def concealment_steps(percent: int, of: str = "hits") -> list[Step]:
    return [Step(f"Concealment spoils {percent}% of {of}", "core-concealment")] if percent else []


def barring(conditions: Iterable[Condition], deed: str) -> Condition | None:
    """The condition that rules out an "attack", a "charge", a "run" or an "aoo", if any does."""
    for each in conditions:
        stuck = deed in ("charge", "run") and each.speed == "none"
        if deed in each.bars or each.actions in ("move", "none") or stuck or (deed == "run" and each.actions == "one"):
            return each
    return None
