"""Ropes: the one grapple that needs no upkeep."""

from rulespkg.kernel.derivation import Derivation, Step, derive


def escape_dc(binder_cmb: int) -> Derivation:
    return derive(
        Step("Bonds start at 20", "core-tie-up", 20), Step("The CMB of whoever tied them", "core-tie-up", binder_cmb)
    )


def can_slip_bonds(bonus: int, dc: int) -> bool:
    """A natural 20 is no automatic success here."""
    return 20 + bonus >= dc
