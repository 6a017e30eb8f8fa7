"""The attacks of a full attack: iteratives and two weapons."""

from typing import NamedTuple

from rulespkg.kernel.layers import Parameter, rule
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.grips import OFF_HAND, ONE_HANDED, Grip
from rulespkg.pf1.modifiers import Modifier

ITERATIVE_PENALTY = Parameter(
    "full-attack.iterative-penalty", "Further penalty on each later attack", -5, -20, 0, "core-full-attack"
)
RAPID_SHOT = Modifier("Rapid Shot", -2, rule="core-attack-action")

# Each feat of the chain, with its off-hand attacks and the BAB that it takes.
TWO_WEAPON_FEATS = {"none": (1, 0), "two-weapon fighting": (1, 0), "improved": (2, 6), "greater": (3, 11)}
ORDINALS = ("First", "Second", "Third", "Fourth")


class RoutineAttack(NamedTuple):
    """One attack of a routine, and what it takes on top of the creature's usual bonus."""

    name: str
    grip: Grip
    penalty: Modifier  # for sharing the turn with the others
    place: Modifier  # for coming later

    @property
    def modifiers(self) -> tuple[Modifier, Modifier]:
        return self.penalty, self.place

    def made_at(self, bonus: int) -> int:
        """Its bonus in the routine, from the one that it would have by itself."""
        return bonus + self.penalty.amount + self.place.amount


def _falling(rules: Ruleset, attacks: int, anchor: str) -> tuple[Modifier, ...]:
    penalty = rules.value(ITERATIVE_PENALTY)
    return tuple(Modifier(f"{ORDINALS[at]} attack", at * penalty, rule=anchor) for at in range(attacks))


@rule("iteratives")
def iteratives(rules: Ruleset, bab: int) -> tuple[Modifier, ...]:
    """One modifier for each attack that BAB grants, best first: a further attack at +6, +11 and +16."""
    return _falling(rules, min(max((bab + 4) // 5, 1), 4), ITERATIVE_PENALTY.anchor)


@rule("off-hand-iteratives")
def off_hand_iteratives(rules: Ruleset, attacks: int) -> tuple[Modifier, ...]:
    """One modifier for each off-hand attack that feats grant."""
    return _falling(rules, attacks, "core-two-weapons")


def two_weapon_penalties(trained: bool, light: bool) -> tuple[int, int]:
    """Main hand and off hand. `trained` is the Two-Weapon Fighting feat; `light` describes the off-hand weapon."""
    main, off = (-4, -4) if trained else (-6, -10)
    return (main + 2, off + 2) if light else (main, off)


def two_weapons(rules: Ruleset, bab: int, feat: str, light: bool) -> tuple[RoutineAttack, ...]:
    """`feat` is the best of TWO_WEAPON_FEATS that the attacker has."""
    off_hand_attacks, bab_needed = TWO_WEAPON_FEATS[feat]
    if bab < bab_needed:
        raise ValueError(f"{feat.capitalize()} Two-Weapon Fighting needs a base attack bonus of +{bab_needed}.")
    why = f"Two weapons, {'without' if feat == 'none' else 'with'} the feat{', light off hand' if light else ''}"
    main, off = (Modifier(why, each, rule="core-two-weapons") for each in two_weapon_penalties(feat != "none", light))
    return (
        *(RoutineAttack("Main hand", ONE_HANDED, main, later) for later in iteratives(rules, bab)),
        *(RoutineAttack("Off hand", OFF_HAND, off, later) for later in off_hand_iteratives(rules, off_hand_attacks)),
    )


def one_weapon(rules: Ruleset, bab: int, grip: Grip) -> tuple[RoutineAttack, ...]:
    places = iteratives(rules, bab if grip.iterates else 0)
    return tuple(RoutineAttack(grip.words, grip, Modifier("", 0), place) for place in places)
