"""CMB and CMD."""

from collections.abc import Sequence

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.layers import rule
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.armor_class import defensive_steps, denies_dex, dexterity_steps
from rulespkg.pf1.attack import as_affected
from rulespkg.pf1.combatant import (
    AGILE_MANEUVERS,
    DEFENSIVE_COMBAT_TRAINING,
    WEAPON_FINESSE,
    AbilityUsed,
    Combatant,
    better_ability,
)
from rulespkg.pf1.conditions import Condition, ability_changes, modifiers_to
from rulespkg.pf1.maneuvers.maneuver import Maneuver
from rulespkg.pf1.modifiers import Modifier, stacked
from rulespkg.pf1.size import TINY

AC_BONUSES_IN_CMD = ("circumstance", "deflection", "dodge", "insight", "luck", "morale", "profane", "sacred")
TRAINING = ("none", "improved", "greater")


@rule("maneuver-ability")
def chosen_ability(rules: Ruleset, attacker: Combatant, maneuver: Maneuver | None) -> AbilityUsed:
    """The ability behind a maneuver, for a creature that is not bound to Dexterity."""
    if AGILE_MANEUVERS in attacker.feats:
        return better_ability(attacker, AGILE_MANEUVERS, "core-cmb")
    if maneuver and maneuver.by_weapon and attacker.finesse:
        if WEAPON_FINESSE in attacker.feats:
            return better_ability(attacker, WEAPON_FINESSE, "core-maneuver-weapons")
        return AbilityUsed("str", "you need the Weapon Finesse feat to use Dexterity", "core-maneuver-weapons")
    return AbilityUsed("str", "the usual ability for maneuvers", "core-cmb")


def maneuver_ability(rules: Ruleset, attacker: Combatant, maneuver: Maneuver | None = None) -> AbilityUsed:
    if attacker.size <= TINY:
        return AbilityUsed("dex", f"a {attacker.size.name} creature always uses it", "core-cmb")
    if attacker.incorporeal:
        return AbilityUsed("dex", "an incorporeal creature has no Strength", "core-cmb")
    return chosen_ability(rules, attacker, maneuver)


def cmb(
    rules: Ruleset,
    attacker: Combatant,
    maneuver: Maneuver | None = None,
    *,
    conditions: Sequence[Condition] = (),
    modifiers: Sequence[Modifier] = (),
) -> Derivation:
    """With no `maneuver`, the figure that a stat block prints."""
    used = maneuver_ability(rules, as_affected(rules, attacker, conditions), maneuver)
    own = attacker.modifier(used.ability)
    hindering = [each for each in conditions if not (maneuver and maneuver.name in each.spares)]
    return derive(
        Step("Base attack bonus", "core-cmb", attacker.bab),
        Step(f"{used.name}: {used.reason}", used.rule, own),
        Step(f"{attacker.size.name} size", "core-cmb", attacker.size.maneuvers),
        *stacked(
            [
                *modifiers,
                *modifiers_to(rules, hindering, "attack", "melee", "cmb"),
                *ability_changes(rules, conditions, used.ability, own),
            ]
        ),
    )


def training_bonus(maneuver: Maneuver, training: str) -> list[Modifier]:
    """+2 each from the maneuver's Improved and Greater feats. `training` is the better one held."""
    feats = () if maneuver.feat else TRAINING[1 : TRAINING.index(training) + 1]
    return [Modifier(f"{feat} {maneuver.name}".title(), 2, rule="core-maneuver-roll") for feat in feats]


def cmd(
    rules: Ruleset,
    defender: Combatant,
    ac_modifiers: Sequence[Modifier] = (),
    *,
    denied: bool = False,
    conditions: Sequence[Condition] = (),
    modifiers: Sequence[Modifier] = (),
) -> Derivation:
    """`ac_modifiers` leave out Dexterity and size. `modifiers` go straight to CMD, as a monk's Wisdom does."""
    denied = denied or denies_dex(conditions)
    if DEFENSIVE_COMBAT_TRAINING in defender.feats:
        skill = Step("Hit Dice, with Defensive Combat Training", "core-cmd", defender.hit_dice)
    else:
        skill = Step("Base attack bonus", "core-cmd", defender.bab)
    direct = [*modifiers, *modifiers_to(rules, conditions, "cmd")]

    def ignoring(modifier: Modifier) -> Step | None:
        if modifier.amount > 0 and modifier.type not in AC_BONUSES_IN_CMD and not any(modifier is m for m in direct):
            return modifier.left_out("it adds to AC but not to CMD", "core-cmd")
        return None

    strength = [] if defender.incorporeal else ability_changes(rules, conditions, "str", defender.strength)
    return derive(
        Step("Everyone starts at 10", "core-cmd", 10),
        skill,
        Step("Strength", "core-cmd", 0 if defender.incorporeal else defender.strength),
        *stacked(strength),
        *dexterity_steps(rules, defender.dexterity, conditions, "core-cmd", denied),
        Step(f"{defender.size.name} size", "core-cmd", defender.size.maneuvers),
        *defensive_steps(
            [*ac_modifiers, *modifiers_to(rules, conditions, "ac", "melee-ac"), *direct], denied, ignoring
        ),
    )


def extra_legs(maneuver: Maneuver, legs: int) -> Modifier:
    """What a target's legs add to its CMD against this maneuver."""
    return Modifier(f"{legs} legs", 2 * max(legs - 2, 0) if maneuver.against_legs else 0, rule=maneuver.rule)
