"""A weapon's damage roll: its dice at your size, and your Strength by your grip."""

from rulespkg.kernel.derivation import Step, derive
from rulespkg.kernel.dice import Dice, read_dice
from rulespkg.kernel.words import pick, signed
from rulespkg.pf1.attack import UNDER_THE_RATING
from rulespkg.pf1.damage.chances import hit_odds
from rulespkg.pf1.damage.dealt import added_to_every_hit
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.weapons import TABLED_SIZES, dice_for_size, grip_that_counts, strength_to_damage
from rulespkg.pf1.grips import OFF_HAND, ONE_HANDED, RANGED
from rulespkg.pf1.modifiers import stacked
from rulespkg.pf1.size import MEDIUM
from rulespkg.pf1.statblock.weapons import Weapon, weapons
from widgets.calculators.shared.d20_inputs import GRIP, MODIFIERS, STR
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.framework.answer import Answer, Value, Working, average, bonus_working, modifier
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, line, number, switch


def _weapon(typed: str) -> Weapon:
    """A common weapon by name, or a nameless one by its dice."""
    if any(letter.isdigit() for letter in typed) or not typed.strip():
        return Weapon("", "", (), read_dice(typed))
    return pick(typed, "weapon", weapons())


WEAPON = line(
    "weapon",
    "Weapon, or its dice at Medium size",
    lambda typed, _: _weapon(typed),
    hint="Such as longsword, or 1d8",
    suggestions=("longsword", "greatsword", "dagger", "rapier", "greataxe", "longbow"),
)
SIZE = choice("size", "Sized for", {size.name.lower(): size for size in TABLED_SIZES}, "medium")
CROSSBOW = switch("crossbow", "A crossbow, blowgun or splash weapon")
RATING = number("rating", "Composite bow's Strength rating", 0, 50)
DOUBLE_SLICE = switch("double_slice", "Double Slice feat")


def answer(given: Given) -> Answer:
    rules, weapon, size = given.rules, given[WEAPON], given[SIZE]
    grip, dice = grip_that_counts(weapon, given[GRIP]), dice_for_size(weapon.dice, size)
    if dice == Dice():
        raise SIZE.error(f"At size {size.name}, this weapon deals no damage.")
    ordinary_bow = weapon.category == "bow"
    crossbow = weapon.category == "crossbow" if weapon.name else given[CROSSBOW]
    rating = None if crossbow else 0 if ordinary_bow else given[RATING]
    strength = strength_to_damage(rules, given[STR], grip, rating=rating, double_slice=given[DOUBLE_SLICE])
    bonus = derive(strength, *stacked(given[MODIFIERS]))
    plan = plan_hit(rules, Hit((Part(dice.plus(bonus.value)),), level=given[ATTACKER_LEVEL]), Defences())
    bonus = bonus.then(*added_to_every_hit(rules, given[ATTACKER_LEVEL]))
    sized = f"{weapon.dice} at Medium is {dice} at {size.name}" if size != MEDIUM else f"A Medium weapon: {dice}"
    roll = str(dice.plus(bonus.value))
    notes = []
    if grip == ONE_HANDED != given[GRIP]:
        notes.append(f"A second hand adds nothing to the {weapon.name}'s damage.")
    if weapon.category == "two-handed" and grip == ONE_HANDED:
        notes.append(f"The {weapon.name} takes two hands, unless an ability says otherwise. Check the grip.")
    if plan.doses[0].has_minimum:
        notes.append("A roll under 1 deals 1 nonlethal damage, which the average counts.")
    if grip == RANGED and rating and given[STR] < rating:
        notes.append(f"Your Strength is under the bow's rating, so you take {signed(UNDER_THE_RATING.amount)} to hit.")
    bears = {
        GRIP.name: not weapon.ranged,
        CROSSBOW.name: grip == RANGED and not weapon.name,
        RATING.name: grip == RANGED and not (crossbow or ordinary_bow),
        DOUBLE_SLICE.name: grip == OFF_HAND,
    }
    return Answer(
        [Value("dice", roll, roll), ": ", average("mean", hit_odds(plan).mean), " on average"],
        [
            Working("The dice", [Step(sized, "core-weapon-dice")]),
            bonus_working("The bonus", bonus),
        ],
        [modifier("bonus", bonus.value)._replace(text="")],
        notes,
        hidden=[name for name, matters in bears.items() if not matters],
    )


CALCULATOR = Calculator(
    "weapon-damage",
    "Weapon damage",
    "What does this weapon deal in my hands?",
    (WEAPON, SIZE, STR, GRIP, CROSSBOW, RATING, DOUBLE_SLICE, MODIFIERS, ATTACKER_LEVEL),
    answer,
    {"weapon": "greatsword", "str": "4", "grip": "two-handed"},
    rulings=("average-damage",),
)
