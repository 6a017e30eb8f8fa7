"""The grid of interaction stacking."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pathfinal.damage.interactions import KINDS, Kind
from rulespkg.pathfinal.damage.stacking import grid_entry, stacked_hit
from rulespkg.pf1.damage.procedure import factor
from widgets.framework.figures import Cell, DataGrid, Tone

COLUMNS = ("", *(kind.title() for kind in KINDS))


def entry(rules: Ruleset, physical: Kind, element: Kind) -> Cell:
    """Tones are the attacker's: more damage is good."""
    found = grid_entry(rules, physical, element)
    if found == "absorb":
        return Cell("heals", tone="special")
    if found == "immune":
        return Cell("0", tone="faint")
    tone: Tone = "good" if found > 1 else "bad" if found < 1 else "plain"
    return Cell(factor(found), tone=tone)


def grid(rules: Ruleset, chosen: tuple[Kind, Kind] | None = None, amount: int | None = None) -> DataGrid:
    """Of multipliers, or of what becomes of an `amount`."""

    def cell(physical: Kind, element: Kind) -> Cell:
        shown = entry(rules, physical, element)._replace(lit=(physical, element) == chosen)
        if amount is None:
            return shown
        outcome = stacked_hit(rules, amount, physical, element)
        text = f"+{outcome.healed}" if outcome.healed else str(outcome.taken)
        return shown._replace(text=text, number=outcome.taken - outcome.healed)

    title = "Rows: physical. Columns: the element" if amount is None else f"What {amount} damage becomes (+ heals)"
    return DataGrid(title, COLUMNS, [[row.title(), *(cell(row, column) for column in KINDS)] for row in KINDS])
