"""Feint and demoralize. They are skill checks, so a natural 1 or 20 is nothing special."""

from collections.abc import Sequence

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.pf1.conditions import modifiers_to
from rulespkg.pf1.modifiers import Modifier, stacked

# An animal takes the larger penalty alone.
MINDS = {
    "humanoid": (),
    "not humanoid": (Modifier("The foe is not a humanoid", -4, rule="core-feint"),),
    "animal": (Modifier("The foe has Intelligence 1 or 2", -8, rule="core-feint"),),
    "mindless": None,
}
BULK = {
    "same size": (),
    "larger": (Modifier("You are larger than the foe", 4, rule="core-demoralize"),),
    "smaller": (Modifier("You are smaller than the foe", -4, rule="core-demoralize"),),
}


def skill_bonus(rules: Ruleset, skill: Step, modifiers: Sequence[Modifier]) -> Derivation:
    return derive(skill, *stacked([*modifiers, *modifiers_to(rules, (), "checks")]))


def feint_dc(bab: int, wisdom: int, sense_motive: int | None = None) -> Derivation:
    """`sense_motive` is the foe's whole bonus, if it is trained in the skill."""
    base = Step("Base", "core-feint", 10)
    wits = (Step("The foe's BAB", "core-feint", bab), Step("Its Wisdom modifier", "core-feint", wisdom))
    if sense_motive is None:
        return derive(base, *wits)
    if sense_motive > bab + wisdom:
        return derive(base, Step("Its Sense Motive, which beats BAB plus Wisdom", "core-feint", sense_motive))
    return derive(base, *wits, Step("Its Sense Motive: no higher than those", "core-feint", sense_motive, False))


def demoralize_dc(hit_dice: int, wisdom: int, earlier_tries: int = 0) -> Derivation:
    dc = derive(
        Step("Base", "core-demoralize", 10),
        Step("The foe's Hit Dice", "core-demoralize", hit_dice),
        Step("Its Wisdom modifier", "core-demoralize", wisdom),
    )
    tries = Step(
        f"{counted(earlier_tries, 'earlier try', 'earlier tries')} this hour", "core-demoralize", 5 * earlier_tries
    )
    return dc.then(tries) if earlier_tries else dc


def rounds_shaken(total: int, dc: int) -> int:
    return 1 + (total - dc) // 5 if total >= dc else 0
