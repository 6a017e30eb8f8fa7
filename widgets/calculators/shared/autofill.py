"""Fill a calculator's inputs from a saved creature's stat block."""

from rulespkg.pf1.statblock.derived import modifier_of
from rulespkg.pf1.statblock.reading import read_stat_block
from rulespkg.pf1.statblock.record import ABILITIES, StatBlock
from widgets.calculators.shared.ready_made import block_for
from widgets.framework.calculator import Calculator
from widgets.framework.edition import EditionLike

_ALSO_CALLED = {
    "flat_footed": "flat_footed_ac",
    "touch": "touch_ac",
    "hp": "max_hp",
    "hd": "hit_dice",
    "init": "initiative",
    "fort": "fortitude",
    "ref": "reflex",
}


def inputs_from(edition: EditionLike, text: str, calculator: Calculator, kind: str) -> dict[str, str]:
    """The inputs marked `saved=kind`, as far as the stat block gives them. A paste box gets the text itself."""
    text = block_for(edition, text)
    known = _known(read_stat_block(text))
    filled: dict[str, str] = {}
    for field in calculator.inputs:
        if field.look.get("saved") == kind:
            value = text if field.control == "paste" else known.get(field.name.removeprefix("target_"))
            filled |= {} if value is None else {field.name: value}
    return filled


def _known(block: StatBlock) -> dict[str, str]:
    """Calculators take abilities as modifiers, unless the name says "score"."""
    known = {name: str(figure) for name, figure in block.figures.items() if figure is not None}
    known |= {other: known[name] for name, other in _ALSO_CALLED.items() if name in known}
    for ability in set(ABILITIES) & set(block.figures):
        known |= {f"{ability}_score": known[ability]} if ability in known else {}
        known[ability] = str(modifier_of(block, ability))
    known |= {"level": known["hd"]} if "hd" in known else {}
    known |= {"size": block.size.name.lower()} if block.size else {}
    first = block.routines[0].attacks[0] if block.routines else None
    if first and first.bonuses and first.damage:
        known |= {"attack_bonus": str(first.bonuses[0]), "weapon_damage": str(first.damage[0].dice)}
        known |= {"threat": str(first.threat), "multiplier": str(first.multiplier)}
    return known
