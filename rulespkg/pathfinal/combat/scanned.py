"""Scanned: what knowing your enemy is worth."""

from typing import NamedTuple

from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.condition_list import named
from rulespkg.pf1.conditions import Condition

SCANNED_PENALTY = Parameter(
    "scanned.penalty", "A scanned creature's penalty to AC and saves", -1, -10, 0, "pathfinal-scanned"
)

SCANNED = Condition(
    "scanned",
    "The penalty counts only against whoever scanned it. It is also flat-footed for the first round.",
    "pathfinal-scanned",
    {"ac": SCANNED_PENALTY, "saves": SCANNED_PENALTY},
    "circumstance",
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

    def conditions_of(self, rules: Ruleset, creature: str, *, against_scanner: bool) -> tuple[Condition, ...]:
        """What `creature` suffers, against this scanner or against anyone else."""
        if creature != self.target:
            return ()
        return (*(named(rules, "flat-footed") if self.fresh else ()), *([SCANNED] if against_scanner else []))
