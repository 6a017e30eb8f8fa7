"""The attacks that Strikes yield."""

from dataclasses import replace

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.in_force import has_effect
from rulespkg.pf1.turn.attacks import Volley, slowed_by, without
from rulespkg.three_action.costs import ACTIONS_A_TURN, MOVE_COST, STRIKE_COST
from rulespkg.three_action.rulings import EXTRA_ATTACKS, THIRD_ATTACK_PENALTY


def no_later_attack(rules: Ruleset, place: int) -> None:
    """Whatever Pathfinder gives at −5 or lower is an iterative, in the off hand and in a flurry too."""


def brings_extras(rules: Ruleset, strikes_so_far: int) -> bool:
    return not strikes_so_far or rules.ruling(EXTRA_ATTACKS) == "every-strike"


def late_penalty(rules: Ruleset, attacks_so_far: int) -> tuple[Step, ...]:
    # A penalty is a penalty, whether the table wrote it as 5 or as −5.
    size = abs(int(rules.ruling(THIRD_ATTACK_PENALTY)))
    text = "Third or later attack (ruling on later attacks)"
    return (Step(text, THIRD_ATTACK_PENALTY.anchor, -size),) if size and attacks_so_far >= 2 else ()


def strikes_in_turn(rules: Ruleset, creature: Creature, moves: int = 0) -> Volley:
    """Every action not spent on moving is a Strike, and a Strike holds the whole of a full attack."""
    routine, charging = wield(rules, creature), has_effect(rules, creature, "charging")
    moves = 1 if charging else moves
    strikes = max(rules.value(ACTIONS_A_TURN) - moves * rules.value(MOVE_COST), 0) // rules.value(STRIKE_COST)
    text = f"{counted(moves, 'Move') + ', then' if moves else 'Standing still,'} {counted(strikes, 'Strike')}"
    grounds = [Step(f"The turn holds {counted(rules.value(ACTIONS_A_TURN), 'action')}", ACTIONS_A_TURN.anchor)]
    if moves:
        grounds.append(Step(f"A Move takes {counted(rules.value(MOVE_COST), 'action')}", MOVE_COST.anchor))
    if slowed := slowed_by(rules, creature):
        strikes, text = int(charging or not moves), f"{slowed.title}: one Move or one Strike"
    if len(routine) > 1:
        text += f" (ruling on extra attacks: {EXTRA_ATTACKS.options[rules.ruling(EXTRA_ATTACKS)].lower()})"
    on_the_charge = len(routine) if has_effect(rules, creature, "pounce") else 1
    swings: list[Swing] = []
    for strike in range(strikes):
        for swing in routine if brings_extras(rules, strike) else [replace(routine[0], alone=True)]:
            swing = without(swing, "charging") if charging and len(swings) >= on_the_charge else swing
            swings.append(replace(swing, place=swing.place + late_penalty(rules, len(swings))))
    return Volley(swings, Step(text, STRIKE_COST.anchor), grounds)
