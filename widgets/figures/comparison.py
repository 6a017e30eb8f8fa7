"""The grids of the page on which house rules are compared."""

from rulespkg.comparison.builds import BUILDS, NEVER, character
from rulespkg.comparison.monsters import LEVELS, typical
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import signed
from widgets.framework.figures import DataGrid

_SHOWN_LEVELS = (1, 10, 20)


def characters(rules: Ruleset) -> DataGrid:
    rows: list[list[str | int]] = []
    for build in BUILDS.values():
        for level in _SHOWN_LEVELS:
            side = character(rules, build, level)
            first = side.attacker.attacks[0]
            attack = f"{signed(first.bonus or 0)} ({first.hit.parts[0].dice})"
            rows.append([f"{build.name.capitalize()} {level}", attack, side.target.ac, side.target.hp or 0])
    return DataGrid("The sample characters as they grow", ["Level", "First attack", "AC", "hp"], rows)


def feats() -> DataGrid:
    rows = [
        [build.title, *("Never" if level == NEVER else f"Level {level}" for level in (build.feat_at, build.keen_at))]
        for build in BUILDS.values()
    ]
    return DataGrid(
        "When they take their feats", ["Character", "Power Attack or Deadly Aim", "Improved Critical"], rows
    )


def monsters() -> DataGrid:
    rows: list[list[str | int]] = [
        [cr, each.hp, each.ac, signed(each.attack), each.damage, each.hit_dice]
        for cr, each in zip(LEVELS, map(typical, LEVELS), strict=True)
    ]
    return DataGrid("Typical monsters, CR 1 to 20", ["CR", "hp", "AC", "Attack", "Damage", "HD"], rows, folded=True)
