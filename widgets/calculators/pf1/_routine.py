"""What `two-weapons` and `natural-attacks` share."""

from collections.abc import Sequence

from rulespkg.kernel.derivation import Derivation, derive
from rulespkg.pf1.damage.dealt import added_to_every_hit
from rulespkg.pf1.damage.weapons import strength_to_damage
from rulespkg.pf1.grips import ONE_HANDED, Grip
from rulespkg.pf1.modifiers import Modifier, stacked
from rulespkg.pf1.options import power_attack
from rulespkg.pf1.routines import RoutineAttack
from rulespkg.pf1.whole_turn import whole_turn
from widgets.calculators.shared.d20 import bonuses_value
from widgets.calculators.shared.d20_inputs import BAB, STR
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.framework.answer import Value, Working
from widgets.framework.calculator import Given
from widgets.framework.inputs import switch

POWER = switch("power_attack", "Power Attack")
RULINGS = ("extra-attacks", "third-attack-penalty")


def power_penalty(given: Given) -> list[Modifier]:
    return [power_attack(given.rules, given[BAB], ONE_HANDED).to_hit] if given[POWER] else []


def power_notes(given: Given) -> list[str]:
    refusal = power_attack(given.rules, given[BAB], ONE_HANDED).refusal
    return [f"{refusal}."] if given[POWER] and refusal else []


def damage_bonus(given: Given, grip: Grip, double_slice: bool = False) -> Derivation:
    strength = strength_to_damage(given.rules, given[STR], grip, double_slice=double_slice)
    powered = stacked([power_attack(given.rules, given[BAB], grip).to_damage] if given[POWER] else [])
    return derive(strength, *powered, *added_to_every_hit(given.rules, given[ATTACKER_LEVEL]))


def over_the_turn(given: Given, routine: Sequence[tuple[int, RoutineAttack]]) -> tuple[Value, Working]:
    """Every roll of the turn. It is shown only where a turn holds something other than the routine, once."""
    turn = whole_turn(given.rules, routine)
    once = tuple(each.made_at(bonus) for bonus, each in routine)
    rolls = bonuses_value("whole_turn", turn.bonuses, "Every roll of the turn")
    return rolls._replace(text="") if turn.bonuses == once else rolls, Working("The turn", turn.why)
