"""What an effect is: a condition, a situation, a feat, a spell or a house rule's modifier."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import capitalised
from rulespkg.pf1.modifiers import UNTYPED

if TYPE_CHECKING:
    from rulespkg.pf1.attack.record import Swing
    from rulespkg.pf1.creature import Creature

# What a bonus can apply to. Whatever changes attacks changes maneuvers too, and AC penalties reach CMD.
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
Kind = Literal["condition", "situation", "option", "feat", "class feature", "spell", "weapon property", "monster"]


class Context(NamedTuple):
    """What an effect on `creature` may look at."""

    rules: Ruleset
    creature: "Creature"
    foe: "Creature"
    swing: "Swing"  # the attack that it is making, or else its first


@dataclass(frozen=True)
class Bonus:
    """A penalty, if its amount is negative."""

    to: str  # one of STATISTICS
    amount: int | Parameter[int]
    type: str = UNTYPED
    because: tuple[Step, ...] = ()  # what else set its amount


@dataclass(frozen=True)
class Effect:
    name: str
    text: str = ""  # what it does besides its bonuses
    rule: str = "core-conditions"  # the anchor of its section
    bonuses: tuple[Bonus, ...] = ()
    damage: str = ""  # more on each hit: "2d6", "1d6 fire", "3d6 precision"
    kind: Kind = "condition"
    aliases: tuple[str, ...] = ()

    # When it counts.
    always: bool = False  # it is on every creature, as a table's standing modifier is
    automatic: bool = False  # it is on whenever the stat block has it
    when: tuple[Callable[["Effect", Context], str], ...] = ()  # each gives a reason why it does not count, or ""
    adapt: Callable[["Effect", Context], "Effect"] | None = None  # itself, as it is for this attack and foe

    # Beside other effects.
    implies: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    worsens: tuple[str, ...] = ()  # the ladder that it is a rung of, mildest first
    repeats: bool = False  # each time that it is named counts

    # On attacks and defences.
    denies_dex: bool = False
    denies_target_dex: bool = False
    zeroes: tuple[str, ...] = ()  # the ability scores that count as 0
    spares: tuple[str, ...] = ()  # the maneuvers that its attack bonus does not touch
    miss_chance: int | Parameter[int] = 0  # percent, on attacks against the creature
    own_miss_chance: int | Parameter[int] = 0  # on the creature's attacks
    spoils_criticals: bool = False  # the weapon counts as 20/×2

    # On the turn.
    actions: Literal["all", "one", "move", "none"] = "all"  # "one": a standard or a move action
    speed: Literal["full", "half", "none"] = "full"
    bars: tuple[str, ...] = ()  # of "attack", "charge", "run", "withdraw" and "aoo"
    only: tuple[str, ...] = ()  # if any: the actions that it leaves, besides spells

    @property
    def title(self) -> str:
        return capitalised(self.name)

    def refused(self, reason: str) -> Step:
        return Step(f"{self.title}: {reason}", self.rule, counts=False)


def bonus(amount: int | Parameter[int], *statistics: str, type: str = UNTYPED) -> tuple[Bonus, ...]:
    """`bonus(2, "attack", "saves", type="morale")`. Join several with +."""
    return tuple(Bonus(to, amount, type) for to in statistics)


def number_in(rules: Ruleset, amount: int | Parameter[int]) -> int:
    return rules.value(amount) if isinstance(amount, Parameter) else amount
