"""Which of its attacks a creature gets to make in one turn."""

from collections.abc import Sequence
from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.layers import rule
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.modifiers import stacked
from rulespkg.pf1.routines import iteratives, two_weapons
from rulespkg.pf1.turn.record import Blow


class Swing(NamedTuple):
    """One attack roll of the turn."""

    attack: int  # its place in the creature's full attack
    modifiers: tuple[Step, ...] = ()  # what its place in the turn adds to the roll
    alone: bool = False  # made without the rest of the full attack, so without two-weapon penalties


class Volley(NamedTuple):
    swings: tuple[Swing, ...]
    why: Step
    grounds: tuple[Step, ...] = ()  # the numbers that `why` rests on


def full_attack(rules: Ruleset, bab: int, extras: int = 0, feat: str = "", light: bool = False) -> tuple[Blow, ...]:
    """A creature's attacks for the check of a turn. With a two-weapon `feat`, even "none", it has an off hand."""
    if feat:
        blows = [Blow(swing.name, stacked(swing.modifiers)) for swing in two_weapons(rules, bab, feat, light)]
    else:
        blows = [Blow("Attack", stacked([later])) for later in iteratives(rules, bab)]
    return (blows[0], *[blows[0]._replace(name="Extra attack")] * extras, *blows[1:])


@rule("attacks-in-turn")
def attacks_in_turn(rules: Ruleset, iterative: Sequence[bool], moves: int = 0) -> Volley:
    """The attacks of a turn spent on `moves` moves and otherwise on attacking.

    `iterative` has an entry for each attack of the full attack: whether it is a later one, at a lower bonus.
    """
    if moves > 1:
        return Volley((), Step("Two moves leave no action to attack with", "core-actions"))
    if moves:
        first = (Swing(0, alone=True),) if iterative else ()
        return Volley(first, Step("After a move there is time for one attack", "core-actions"))
    return Volley(tuple(map(Swing, range(len(iterative)))), Step("Standing still, a full attack", "core-full-attack"))
