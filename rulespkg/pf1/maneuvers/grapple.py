"""Ropes: the one grapple that needs no upkeep."""

from fractions import Fraction

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.pf1.d20 import success_chance


def escape_dc(binder_cmb: int) -> Derivation:
    return derive(
        Step("Bonds start at 20", "core-tie-up", 20), Step("The CMB of whoever tied them", "core-tie-up", binder_cmb)
    )


def escape_chance(bonus: int, dc: int) -> Fraction:
    """A natural 20 is no automatic success here."""
    return success_chance(bonus, dc) if 20 + bonus >= dc else Fraction()
