"""The attacks that Strikes yield."""

from collections.abc import Sequence

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.pf1.modifiers import Modifier
from rulespkg.pf1.turn.attacks import Swing, Volley
from rulespkg.three_action.costs import ACTIONS_A_TURN, MOVE_COST, STRIKE_COST
from rulespkg.three_action.rulings import EXTRA_ATTACKS, THIRD_ATTACK_PENALTY


def one_attack(rules: Ruleset, bab: int) -> tuple[Modifier, ...]:
    """However high the BAB."""
    return at_full_bonus(rules, 1)


def at_full_bonus(rules: Ruleset, attacks: int) -> tuple[Modifier, ...]:
    return (Modifier("At full BAB, in each Strike", 0, rule=STRIKE_COST.anchor),) * attacks


def brings_extras(rules: Ruleset, strikes_so_far: int) -> bool:
    return not strikes_so_far or rules.ruling(EXTRA_ATTACKS) == "every-strike"


def late_penalty(rules: Ruleset, attacks_so_far: int) -> tuple[Step, ...]:
    # A penalty is a penalty, whether the table wrote it as 5 or as −5.
    size = abs(int(rules.ruling(THIRD_ATTACK_PENALTY)))
    text = "Third or later attack (ruling on later attacks)"
    return (Step(text, THIRD_ATTACK_PENALTY.anchor, -size),) if size and attacks_so_far >= 2 else ()


def strikes_in_turn(rules: Ruleset, iterative: Sequence[bool], moves: int = 0) -> Volley:
    """Every action not spent on moving is a Strike, and a Strike holds the whole of a full attack."""
    return _volley(rules, range(len(iterative)), moves)


def strikes_without_iteratives(rules: Ruleset, iterative: Sequence[bool], moves: int = 0) -> Volley:
    return _volley(rules, [at for at, later in enumerate(iterative) if not later], moves)


def _volley(rules: Ruleset, attacks: Sequence[int], moves: int) -> Volley:
    strikes = max(rules.value(ACTIONS_A_TURN) - moves * rules.value(MOVE_COST), 0) // rules.value(STRIKE_COST)
    swings: list[Swing] = []
    for strike in range(strikes):
        extras = brings_extras(rules, strike)
        for attack in attacks if extras else attacks[:1]:
            swings.append(Swing(attack, late_penalty(rules, len(swings)), not extras))
    text = f"{counted(moves, 'Move') + ', then' if moves else 'Standing still,'} {counted(strikes, 'Strike')}"
    if len(attacks) > 1:
        text += f" (ruling on extra attacks: {EXTRA_ATTACKS.options[rules.ruling(EXTRA_ATTACKS)].lower()})"
    grounds = [Step(f"The turn holds {counted(rules.value(ACTIONS_A_TURN), 'action')}", ACTIONS_A_TURN.anchor)]
    if moves:
        grounds.append(Step(f"A Move takes {counted(rules.value(MOVE_COST), 'action')}", MOVE_COST.anchor))
    return Volley(tuple(swings), Step(text, STRIKE_COST.anchor), tuple(grounds))
