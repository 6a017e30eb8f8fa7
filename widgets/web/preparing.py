"""Imports a calculator before the reader reaches it, a little at a time, since nothing can interrupt the worker."""

import sys
from importlib import import_module
from time import monotonic

A_TURN = 0.008  # seconds


def import_more_of(calculator: str) -> bool:
    """Whether any of it is left. The build writes the steps; a layer's own calculator has none."""
    ends = monotonic() + A_TURN
    for module in import_module("import_steps").STEPS.get(calculator, ()):
        if module not in sys.modules:
            import_module(module)
            if monotonic() > ends:
                return True
    return False
