"""What a stat block's other figures say its CMB and CMD should be."""

from rulespkg.kernel.derivation import Derivation
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.combatant import AGILE_MANEUVERS, DEFENSIVE_COMBAT_TRAINING, WEAPON_FINESSE, Combatant
from rulespkg.pf1.maneuvers.bonus import cmb, cmd
from rulespkg.pf1.modifiers import TYPES, Modifier, ability_modifier
from rulespkg.pf1.size import MEDIUM
from rulespkg.pf1.statblock.record import StatBlock

_TYPE_OF = {"natural": "natural armor", "deflect": "deflection", "armour": "armor", "haste": "dodge", "int": "dodge"}
_MONKS_OWN = ("wis", "wisdom", "monk", "monk level", "monk ac", "monk training", "brawler")


def modifier_of(block: StatBlock, ability: str) -> int:
    """A missing score adds nothing, unless the AC lists what it adds."""
    score = block.figures.get(ability)
    return dict(block.ac_parts).get(ability, 0) if score is None else ability_modifier(score)


def combatant(block: StatBlock) -> Combatant:
    return Combatant(
        block.figures.get("bab") or 0,
        modifier_of(block, "str"),
        modifier_of(block, "dex"),
        block.size or MEDIUM,
        frozenset(
            feat for feat in (AGILE_MANEUVERS, DEFENSIVE_COMBAT_TRAINING, WEAPON_FINESSE) if block.has_feat(feat)
        ),
        incorporeal=block.has_trait("incorporeal") or block.figures.get("str", 0) is None,
        hit_dice=block.figures.get("hd") or 0,
    )


def ac_modifiers(block: StatBlock) -> list[Modifier]:
    """The parts of AC besides Dexterity and size."""
    return [
        Modifier("", amount, kind) if kind in TYPES else Modifier(name.capitalize(), amount)
        for name, amount in block.ac_parts
        if (kind := _TYPE_OF.get(name, name)) not in ("dex", "dexterity", "size")
    ]


def derived_cmb(rules: Ruleset, block: StatBlock) -> Derivation | None:
    """None if the block gives too little to go on, or prints a dash because maneuvers do not apply."""
    if not _derivable(block, "cmb"):
        return None
    monk = dict(block.classes).get("monk", 0)
    # An unchained monk has full BAB already, which shows in a BAB too high for the levels.
    room = (block.figures.get("hd") or 0) - (block.figures["bab"] or 0)
    training = min(monk - monk * 3 // 4, room) if monk >= 3 else 0
    return cmb(rules, combatant(block), modifiers=[Modifier("Monk levels count in full", training, rule="core-cmb")])


def derived_cmd(rules: Ruleset, block: StatBlock) -> Derivation | None:
    if not _derivable(block, "cmd"):
        return None
    parts = [each._replace(rule="core-cmd") for each in ac_modifiers(block)]
    monks = [each for each in parts if each.source.lower() in _MONKS_OWN]
    return cmd(rules, combatant(block), [each for each in parts if each not in monks], modifiers=monks)


def _derivable(block: StatBlock, figure: str) -> bool:
    given = block.figures
    return (
        bool(block.size)
        and given.get("bab") is not None
        and {"str", "dex"} <= set(given)
        and given.get(figure, 0) is not None
    )
