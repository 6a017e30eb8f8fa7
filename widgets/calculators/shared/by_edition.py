"""Inputs whose options, default or reading depend on the edition."""

from collections.abc import Callable

from widgets.editions.edition import Edition
from widgets.framework.edition import EditionLike
from widgets.framework.inputs import Input, T


def by_edition(make: Callable[[EditionLike], Input[T]]) -> Input[T]:
    """The published book's input, which is made again for whichever edition runs it."""
    return make(Edition())._replace(remake=make)
