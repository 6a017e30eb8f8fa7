"""Scanned: what knowing your enemy is worth."""

from typing import NamedTuple

from rulespkg.kernel.layers import Parameter
from rulespkg.pf1.effects.effect import Effect, bonus

SCANNED_PENALTY = Parameter(
    "scanned.penalty", "A scanned creature's penalty to AC and saves", -1, -10, 0, "pathfinal-scanned"
)

SCANNED = Effect(
    "scanned",
    "The penalty counts only against whoever scanned it. It is also flat-footed for the first round.",
    "pathfinal-scanned",
    bonus(SCANNED_PENALTY, "ac", "saves", type="circumstance"),
)


class Scanner(NamedTuple):
    """One scanner's hold on one creature. Each scanner has its own."""

    target: str | None = None
    fresh: bool = False  # the target is in its flat-footed round

    def scans(self, creature: str, *, succeeded: bool = True, immune: bool = False) -> "Scanner":
        """The rules give no check of their own, so success is the table's call."""
        if not succeeded or creature == self.target:
            return self
        return Scanner() if immune else Scanner(creature, fresh=True)

    def a_round_later(self) -> "Scanner":
        return self._replace(fresh=False)

    def effects_on(self, creature: str, *, against_scanner: bool) -> tuple[str, ...]:
        """What `creature` suffers, against this scanner or against anyone else."""
        if creature != self.target:
            return ()
        return (*(["flat-footed"] if self.fresh else []), *([SCANNED.name] if against_scanner else []))
