"""A weapon's damage roll: its dice at your size, and your Strength by your grip."""

from dataclasses import replace

from rulespkg.kernel.derivation import Step, derive
from rulespkg.kernel.dice import Dice, read_dice
from rulespkg.kernel.words import pick, signed
from rulespkg.pf1.attack.bonus import UNDER_THE_RATING
from rulespkg.pf1.attack.grips import OFF_HAND, ONE_HANDED, RANGED
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.attack.weapons import Weapon, weapon_in, weapons
from rulespkg.pf1.attack.wielding import strength_share, weapon_attack, wield
from rulespkg.pf1.damage.chances import hit_odds
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.weapons import TABLED_SIZES, dice_for_size
from rulespkg.pf1.size import MEDIUM, Size
from rulespkg.pf1.turn.first_attack import first_attack, ordinary
from widgets.calculators.pf1 import _routine
from widgets.calculators.shared.creatures import AGAINST, CHARACTER_INPUTS, feat, on_attack
from widgets.calculators.shared.d20_inputs import GRIP, abilities, modifiers_input
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.calculators.shared.one_attack import (
    provisos,
)
from widgets.framework.answer import Answer, Value, Working, average, bonus_working, modifier
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, line, optional_number, switch


def _weapon(typed: str) -> Weapon:
    """A common weapon by name, or a nameless one by its dice."""
    if any(letter.isdigit() for letter in typed) or not typed.strip():
        return Weapon("", "", (), read_dice(typed))
    return pick(typed, "weapon", weapons())


def _sized(attack: Attack, size: Size) -> Attack:
    dice = dice_for_size(attack.damage[0].dice, size)
    if dice == Dice():
        raise ValueError(f"At size {size.name}, this weapon deals no damage.")
    return replace(attack, damage=(replace(attack.damage[0], dice=dice),))


def _as_crossbow(attack: Attack, crossbow: bool) -> Attack:
    nameless_and_ranged = attack.grip == RANGED and not weapon_in(attack.name)
    return replace(attack, name="light crossbow") if crossbow and nameless_and_ranged else attack


def _takes_a_rating(attack: Attack) -> bool:
    weapon = weapon_in(attack.name)
    return weapon.category == "composite bow" if weapon else attack.grip == RANGED


_WEAPON = line(
    "weapon",
    "Weapon, or its dice at Medium size",
    lambda typed, _: _weapon(typed),
    hint="Such as longsword, or 1d8",
    suggestions=("longsword", "greatsword", "dagger", "rapier", "greataxe", "longbow"),
)
WEAPON = on_attack(_WEAPON, lambda _, weapon: weapon_attack(weapon))
SIZE = on_attack(choice("size", "Sized for", {size.name.lower(): size for size in TABLED_SIZES}, "medium"), _sized)
STR, _ = abilities(lambda creature: creature.routines)
CROSSBOW = on_attack(switch("crossbow", "A crossbow, blowgun or splash weapon"), _as_crossbow)
RATING = on_attack(
    optional_number("rating", "Composite bow's Strength rating", 0, 50, hint="If empty, it suits your Strength"),
    lambda attack, rating: replace(attack, rating=rating) if _takes_a_rating(attack) else attack,
)
DOUBLE_SLICE = feat(switch("double_slice", "Double Slice feat"), "Double Slice")


def answer(given: Given) -> Answer:
    rules, creature, weapon = given.rules, given.character, given[WEAPON]
    roll = ordinary(first_attack(rules, creature, given.foe))
    attack, grip = roll.swing.attack, roll.swing.grip
    plan, dice = plan_hit(rules, roll.hit, Defences()), _routine.damage_roll(rules, roll)
    bonus = _routine.flat_damage(rules, roll)
    share = strength_share(rules, creature, attack, grip, creature.modifier("str"))
    if attack.adds_strength and not share.amount:
        bonus = derive(share) + bonus  # it says why Strength adds nothing
    notes = provisos(rules, creature, given.foe)
    if attack.adds_strength and wield(rules, creature)[0].grip == ONE_HANDED != given[GRIP]:
        notes.append(f"A second hand adds nothing to the {weapon.name}'s damage.")
    if attack.adds_strength and weapon.category == "two-handed" and grip == ONE_HANDED:
        notes.append(f"The {weapon.name} takes two hands, unless an ability says otherwise. Check the grip.")
    if any(portion.has_minimum for portion in plan.portions):
        notes.append("A roll under 1 deals 1 nonlethal damage, which the average counts.")
    if any(step.text == UNDER_THE_RATING.words for step in roll.bonus.steps):
        notes.append(f"Your Strength is under the bow's rating, so you take {signed(UNDER_THE_RATING.amount)} to hit.")
    bears = {
        GRIP.name: weapon and not weapon.ranged,
        CROSSBOW.name: weapon and grip == RANGED and not weapon.name,
        RATING.name: _takes_a_rating(attack),
        DOUBLE_SLICE.name: grip == OFF_HAND,
    }
    return Answer(
        [Value("dice", dice, dice), ": ", average("mean", hit_odds(plan).mean), " on average"],
        [Working("The dice", [Step(_own_dice(given, attack), "core-weapon-dice")]), bonus_working("The bonus", bonus)],
        [modifier("bonus", bonus.value)._replace(text="")],
        notes,
        hidden=[name for name, matters in bears.items() if not matters],
    )


def _own_dice(given: Given, attack: Attack) -> str:
    if not attack.adds_strength:
        return f"Its attack line: {attack}"
    if given[SIZE] == MEDIUM:
        return f"A Medium weapon: {attack.damage[0].dice}"
    return f"{given[WEAPON].dice} at Medium is {attack.damage[0].dice} at {given[SIZE].name}"


CALCULATOR = Calculator(
    "weapon-damage",
    "Weapon damage",
    "What does this weapon deal in my hands?",
    (
        *(WEAPON, SIZE, STR, GRIP, CROSSBOW, RATING),
        *(DOUBLE_SLICE, modifiers_input("damage"), ATTACKER_LEVEL, *CHARACTER_INPUTS, AGAINST),
    ),
    answer,
    {"weapon": "greatsword", "str": "4", "grip": "two-handed"},
    rulings=("average-damage",),
)
