"""A routine of attacks, spread over a whole turn."""

from collections.abc import Sequence
from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.grips import SECONDARY_NATURAL
from rulespkg.pf1.routines import RoutineAttack
from rulespkg.pf1.turn.attacks import attacks_in_turn


class WholeTurn(NamedTuple):
    bonuses: tuple[int, ...]  # of each attack roll, in order
    why: tuple[Step, ...]


def whole_turn(rules: Ruleset, routine: Sequence[tuple[int, RoutineAttack]]) -> WholeTurn:
    """A turn spent standing still and attacking. Each attack comes with the bonus that it would have by itself."""
    volley = attacks_in_turn(rules, [attack.place.amount < 0 for _, attack in routine])
    bonuses = []
    for swing in volley.swings:
        bonus, attack = routine[swing.attack]
        shared = attack.penalty.amount if not swing.alone or attack.grip == SECONDARY_NATURAL else 0
        bonuses.append(bonus + shared + attack.place.amount + sum(step.amount or 0 for step in swing.modifiers))
    return WholeTurn(tuple(bonuses), (volley.why, *volley.grounds))
