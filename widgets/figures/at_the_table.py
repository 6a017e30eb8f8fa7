"""Tables for the chapters on attacks and stat blocks."""

from rulespkg.pf1.creature import Creature
from widgets.calculators.shared.creatures import ready_made
from widgets.editions.edition import Edition
from widgets.framework.answer import decimal
from widgets.framework.figures import Cell, DataGrid
from widgets.project import Project


def ready_made_creatures(edition: Edition) -> DataGrid:
    rows = []
    for name, text in (pair for kind in ready_made(edition).values() for pair in kind.items()):
        block = Creature.read(text)
        figures = (str(figure or "") for figure in (block.ac, block.hp))
        attack = ", ".join(map(str, block.routine)) if block.routines else ""
        rows.append([name, *figures, attack, "; ".join(block.defences)])
    return DataGrid("Ready-made creatures", ("Name", "AC", "hp", "Attack", "Defences"), rows)


def one_round_under_each_game(project: Project) -> DataGrid:
    """A first-level fighter and a monster of AC 12, each attacking the other."""

    def mean(attacker: str, target: str, rules: str) -> Cell:
        result = project.run("attack", {"attack": attacker, "target": target, "rules": rules})
        found = result.as_data()["values"]["mean"]
        return Cell(decimal(found, 1), found)

    fighter, boar = "Greatsword fighter", "Thicket boar"
    rows: list[list[str | Cell]] = [
        [title, mean(fighter, boar, rules), mean(boar, fighter, rules)]
        for title, rules in (("Pathfinder", "core"), ("Three actions", "three-action"))
    ]
    return DataGrid(
        "Average damage a round, standing still", ("Rules", "The fighter deals", "A thicket boar deals"), rows
    )
