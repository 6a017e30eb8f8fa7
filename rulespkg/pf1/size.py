"""The nine sizes."""

from dataclasses import dataclass

SQUARE = 5  # feet


@dataclass(frozen=True, order=True)
class Size:
    """Sizes compare by `category`, so `TINY < SMALL`."""

    category: int  # steps from Medium
    name: str
    attack_and_ac: int
    space: float  # feet
    reach_tall: int
    reach_long: int

    @property
    def maneuvers(self) -> int:
        """The special size modifier to CMB and CMD."""
        return -self.attack_and_ac

    def larger(self, steps: int) -> "Size":
        return next((size for size in SIZES.values() if size.category == self.category + steps), self)


FINE = Size(-4, "Fine", 8, 0.5, 0, 0)
DIMINUTIVE = Size(-3, "Diminutive", 4, 1, 0, 0)
TINY = Size(-2, "Tiny", 2, 2.5, 0, 0)
SMALL = Size(-1, "Small", 1, 5, 5, 5)
MEDIUM = Size(0, "Medium", 0, 5, 5, 5)
LARGE = Size(1, "Large", -1, 10, 10, 5)
HUGE = Size(2, "Huge", -2, 15, 15, 10)
GARGANTUAN = Size(3, "Gargantuan", -4, 20, 20, 15)
COLOSSAL = Size(4, "Colossal", -8, 30, 30, 20)

SIZES = {size.name.lower(): size for size in (FINE, DIMINUTIVE, TINY, SMALL, MEDIUM, LARGE, HUGE, GARGANTUAN, COLOSSAL)}
