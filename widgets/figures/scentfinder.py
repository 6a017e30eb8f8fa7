"""Tables for Scentfinder."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.scentfinder.defences import Protections
from rulespkg.scentfinder.degrees import DEGREES, mirrored
from rulespkg.scentfinder.pacing import AIM, BASE_HP, DAMAGE_DICE, designed_hp, hit_odds, hits_needed
from rulespkg.scentfinder.persistent import damage_spared, damage_to_come
from widgets.framework.answer import decimal, percent
from widgets.framework.figures import DataGrid


def mirror() -> DataGrid:
    rows = [(degree.title(), mirrored(degree).title()) for degree in DEGREES]
    return DataGrid("One roll, two results", ("Your Save", "The NPC's attack"), rows)


def persistent_totals(rules: Ruleset) -> DataGrid:
    rows = [(value, damage_to_come(rules, value), damage_spared(rules, value, "success")) for value in range(1, 9)]
    return DataGrid("What a value costs you", ("Value", "In all, untreated", "Spared by a Success"), rows)


def dice_against_the_aim(rules: Ruleset) -> DataGrid:
    hp, rows = rules.value(BASE_HP), []
    for die in DAMAGE_DICE:
        needed = hits_needed(hit_odds(rules, die, (), Protections()), hp)
        rows.append((str(die), decimal(die.mean), designed_hp(die).value, percent(needed.within(AIM))))
    return DataGrid(
        "The five classic dice", ("Die", "Average", "HP by this method", f"{hp} HP gone in {AIM} hits"), rows
    )
