"""What a stat block's other figures say its CMB and CMD should be."""

from rulespkg.kernel.derivation import Derivation
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.maneuvers.bonus import worked_out_cmb, worked_out_cmd


def derived_figures(rules: Ruleset, creature: Creature) -> dict[str, Derivation]:
    """By "cmb" and "cmd". One is missing if the block gives too little to go on, or prints a dash for it."""
    scored = all(getattr(creature, name) is not None or name in creature.dashes for name in ("strength", "dexterity"))
    if not (scored and creature.stated_size) or creature.bab is None:
        return {}
    derived = {"cmb": worked_out_cmb(rules, creature), "cmd": worked_out_cmd(creature)}
    return {name: figure for name, figure in derived.items() if name not in creature.dashes}
