"""The grids of the page on which house rules are compared."""

from rulespkg.comparison.builds import BUILDS, character
from rulespkg.comparison.monsters import LEVELS, typical_monster
from rulespkg.kernel.dice import Dice
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import signed
from rulespkg.pf1.armor_class import armor_class
from rulespkg.pf1.attack.planning import attack_roll
from widgets.framework.figures import DataGrid

_SHOWN_LEVELS = (1, 10, 20)


def characters(rules: Ruleset) -> DataGrid:
    rows: list[list[str | int]] = []
    for build in BUILDS.values():
        for level in _SHOWN_LEVELS:
            sample = character(build, level)
            first = attack_roll(rules, sample)
            damage = sum((part.dice for part in first.hit.parts), Dice((), 0))
            attack, ac = f"{signed(first.bonus.value)} ({damage})", armor_class(rules, sample).value
            rows.append([f"{build.name.capitalize()} {level}", attack, ac, sample.hp or 0])
    return DataGrid("The sample characters as they grow", ["Level", "First attack", "AC", "hp"], rows)


def feats() -> DataGrid:
    rows = [
        [build.title, ", ".join(f"{feat} at level {level}" for feat, level in build.feats.items()) or "None"]
        for build in BUILDS.values()
    ]
    return DataGrid("When they take their feats", ["Character", "Feats"], rows)


def monsters() -> DataGrid:
    rows: list[list[str | int]] = []
    for cr in LEVELS:
        monster = typical_monster(cr, attacks=1)
        (bite,) = monster.routine
        damage = int(bite.damage[0].dice.mean)
        rows.append([cr, monster.hp or 0, monster.ac or 0, signed(bite.bonuses[0]), damage, monster.level])
    return DataGrid("Typical monsters, CR 1 to 20", ["CR", "hp", "AC", "Attack", "Damage", "HD"], rows, folded=True)
