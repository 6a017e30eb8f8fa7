"""The hero whom every lesson follows, and the dice that a lesson's Roll button throws."""

from collections.abc import Sequence

from rulespkg.kernel.derivation import Step, derive
from rulespkg.kernel.dice import roll_of
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import items, printed, whole_number
from rulespkg.pf1.attack import attack_bonus
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.d20 import FACES
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.outcome import Outcome, resolve
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.types import physical
from rulespkg.pf1.damage.weapons import strength_to_damage
from rulespkg.pf1.grips import ONE_HANDED
from widgets.calculators.shared.rolling import thrown
from widgets.framework.answer import Button, Working, total_working
from widgets.framework.figures import Strip
from widgets.framework.inputs import Input, state
from widgets.framework.plots import faces_strip

LEVEL = 2
HERO = Combatant(bab=LEVEL, strength=3, dexterity=1)
SWORD, THREAT, MULTIPLIER = roll_of(1, 8), 19, 2
GOBLIN_AC = 15

Faces = tuple[int, ...]


def hero_attack(rules: Ruleset) -> int:
    return attack_bonus(rules, HERO).value


def sword_blow(rules: Ruleset) -> Hit:
    strength = strength_to_damage(rules, HERO.strength, ONE_HANDED)
    hit = Hit((Part(SWORD, physical("slashing")),), level=LEVEL)
    return hit.plus(strength.amount or 0, "Your Strength", strength.rule)


def sword_plan(rules: Ruleset, critical: bool = False) -> Plan:
    return plan_hit(rules, sword_blow(rules)._replace(critical=MULTIPLIER if critical else 1), Defences())


def sword_hit(plan: Plan, faces: Faces) -> Outcome:
    """The hit when its dice show `faces`. Any that the rules do not ask for are left unrolled."""
    left = iter(faces)
    return resolve(plan, [roll.dice.total([next(left) for _ in roll.dice.sides]) for roll in plan.rolls])


def thrown_dice(*sides: int) -> Input[Faces]:
    """What dice of these sizes last showed; nothing before the first roll."""

    def read(typed: str, _: object) -> Faces:
        faces = items(typed)
        if len(faces) not in (0, len(sides)):
            raise ValueError(f"Give one face for each of {', '.join(f'd{each}' for each in sides)}.")
        return tuple(whole_number(face, 1, most) for face, most in zip(faces, sides, strict=False))

    return state("dice", "The dice", read)


def throw_button(label: str, name: str, sides: Sequence[int]) -> Button:
    return Button("roll", label, lambda: {name: ", ".join(str(thrown(roll_of(1, each))) for each in sides)}, main=True)


def d20_working(face: int, bonuses: Sequence[Step], defence: str, target: int, succeeded: bool) -> tuple[Working, str]:
    """A d20 roll's steps, and one sentence on why it went as it did."""
    roll = derive(Step("The d20", "core-attack-roll", face), *bonuses)
    added = roll.value - face
    total = f"{face} {'−' if added < 0 else '+'} {abs(added)} = {printed(roll.value)}"
    if face == 20 and roll.value < target:
        why = f"{total}, but a 20 on the die always succeeds."
    elif face == 1 and roll.value >= target:
        why = f"{total}, but a 1 on the die always fails."
    elif roll.value == target:
        why = f"{total}, and a tie with {defence} {target} {'is enough' if succeeded else 'fails at your table'}."
    else:
        why = f"{total}, which {'beats' if succeeded else 'is short of'} {defence} {target}."
    return total_working("See why", roll), why


def d20_strip(face: int, needed: int, success: str, failure: str, mine: bool = True) -> Strip:
    """What every face would have done."""
    title = f"The die showed {face}. It needs {needed} or more"
    return faces_strip(title, FACES, range(needed, 21), success, failure, mine=mine)
