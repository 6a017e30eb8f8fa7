"""Tables for the chapters on turns, actions and the three-action hybrid."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.turn.actions import Action, actions
from rulespkg.pf1.turn.concentration import distractions
from rulespkg.pf1.turn.record import title
from widgets.framework.figures import Cell, DataGrid


def action_grid(rules: Ruleset, heading: str, *types: str) -> DataGrid:
    def row(action: Action) -> tuple[Cell, ...]:
        name = Cell(title(action), rule="" if action.anchor == "core-action-table" else action.anchor)
        provokes = Cell(action.provokes.capitalize(), tone="plain" if action.provokes == "no" else "bad")
        return (name, Cell(action.takes.capitalize()), provokes) if len(types) > 1 else (name, provokes)

    # "Move action" and its like stand in for whatever the table lacks; they are not entries of it.
    stand_ins = {f"{takes} action" for takes in types}
    shown = [each for takes in types for each in actions(rules).values() if each.takes == takes]
    columns = ("Action", "Takes", "Provokes") if len(types) > 1 else ("Action", "Provokes")
    return DataGrid(heading, columns, [row(each) for each in shown if each.name not in stand_ins])


def concentration_dcs(rules: Ruleset) -> DataGrid:
    rows = []
    for each in distractions(rules).values():
        level = "spell level" if each.per_spell_level == 1 else f"{each.per_spell_level} × spell level"
        rows.append((each.label, " + ".join(filter(None, (str(each.base or ""), each.adds_words, level)))))
    return DataGrid("Concentration DCs", ("Cause", "DC"), rows)
