"""What the calculators of attacks and their damage share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.dice import Dice
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import signed
from rulespkg.pf1.attack.grips import Grip
from rulespkg.pf1.attack.hits import damage_bonus
from rulespkg.pf1.attack.holding import grip_of
from rulespkg.pf1.attack.planning import AttackRoll, PlannedTurn, attack_roll
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import ANYONE, Creature
from widgets.calculators.shared.d20 import bonuses_value
from widgets.framework.answer import Value, Working
from widgets.framework.bindings import effect_switch
from widgets.framework.inputs import switch

POWER = effect_switch(switch("power_attack", "Power Attack"), "character", "power attack")
RULINGS = ("extra-attacks", "third-attack-penalty")


def using(creature: Creature, suits: Callable[[Attack, Grip], bool]) -> Creature | None:
    """Set to a routine that has such an attack, and by preference to the one in use; None if it has none."""
    for number in (creature.routine_number, *range(1, len(creature.routines) + 1)):
        each = replace(creature, routine_number=number)
        if any(suits(attack, grip_of(each, at, 0)) for at, attack in enumerate(each.routine)):
            return each
    return None


def routine_rolls(rules: Ruleset, attacker: Creature, foe: Creature = ANYONE) -> list[AttackRoll]:
    """Each attack of its routine once, whatever a turn makes of them."""
    swings = wield(rules, attacker)
    rolls = {swing: attack_roll(rules, attacker, foe, swing) for swing in set(swings)}
    return [rolls[swing] for swing in swings]


def later_steps(rolls: Sequence[AttackRoll]) -> list[Step]:
    """What each attack after the first comes to."""
    named = ((roll.swing.place or [Step(roll.name.capitalize(), "core-full-attack")], roll) for roll in rolls[1:])
    return [Step(f"{place[0].text}: {signed(roll.bonus.value)}", place[0].rule) for place, roll in named]


def over_the_turn(turn: PlannedTurn, routine: Sequence[AttackRoll]) -> tuple[Value, Working]:
    """Every roll of the turn. It is shown only where a turn holds something other than the routine, once."""
    rolls = bonuses_value("whole_turn", (roll.bonus.value for roll in turn.rolls), "Every roll of the turn")
    usual = rolls.data == [roll.bonus.value for roll in routine]
    return rolls._replace(text="") if usual else rolls, Working("The turn", turn.why)


def refusals(turn: PlannedTurn) -> list[str]:
    """A note for whatever the rules leave out of the turn."""
    return [f"{step.text}." for step in turn.refused or ([] if turn.rolls else turn.why[:1])]


def damage_roll(rules: Ruleset, roll: AttackRoll) -> str:
    """ "1d8+3 plus 1d6 fire": the dice themselves, even at a table that takes their average."""
    hit = roll.hit
    if not hit.parts:
        return "no damage"
    rolled = [part for part in hit.parts if part.dice.pools or not part.label]
    main = (
        sum((part.dice for part in rolled if part.type == hit.parts[0].type), Dice()) + damage_bonus(rules, hit).value
    )
    others = (f"{part.dice} {part.type}" for part in rolled if part.type != hit.parts[0].type)
    return " plus ".join([f"{main} ×{hit.times}" if hit.times > 1 else str(main), *others])


def flat_damage(rules: Ruleset, roll: AttackRoll) -> Derivation:
    """What is added to the weapon's dice."""
    if not roll.hit.parts:
        return Derivation()
    bonus = damage_bonus(rules, roll.hit)
    if roll.swing.attack.adds_strength:
        return bonus
    return derive(Step("As its attack line gives it", "core-damage", roll.hit.parts[0].dice.flat)) + bonus


def extra_dice(roll: AttackRoll) -> list[Step]:
    """The dice that effects add."""
    return [Step(f"{part.label}: {part.dice}", part.rule) for part in roll.hit.parts if part.label and part.dice.pools]
