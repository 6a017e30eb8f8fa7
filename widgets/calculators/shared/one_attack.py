"""One attack in words: its dice, the sums behind it, and what its figures leave out."""

from collections.abc import Iterable, Iterator

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed, signed
from rulespkg.pf1.armor_class import concealment_steps
from rulespkg.pf1.attack.planning import AttackRoll, plan_turn
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.effects.in_force import counting
from rulespkg.pf1.maneuvers.check import PlannedCheck
from rulespkg.pf1.odds.attack_odds import AttackOdds
from rulespkg.pf1.turn.first_attack import first_attack, ordinary
from widgets.framework.answer import Working, bonus_working, total_working


def sentences(steps: Iterable[Step]) -> list[str]:
    return [f"{step.text}." for step in steps]


def unless_plain(*workings: Working) -> list[Working]:
    """Those that are more than a figure as it was given."""
    return [each for each in workings if len(each.steps) > 1]


def adjustments(roll: AttackRoll) -> list[Working]:
    return unless_plain(bonus_working("The attack bonus", roll.bonus), total_working("The AC", roll.ac))


def concealment(roll: AttackRoll | PlannedCheck, of: str = "hits") -> list[Step]:
    again = [Step("Blind-Fight rolls each such miss again", "core-blind-fight")] if roll.rerolls_miss else []
    return concealment_steps(roll.miss_chance, of) + again


def dice_to_roll(plan: Plan) -> str:
    """ "2d8+10 plus 1d6 fire"."""
    return " plus ".join(f"{each.dice} {each.name}".removesuffix(" physical") for each in plan.portions)


def changes_to_the_first(turn: AttackOdds) -> Iterator[Step]:
    """What effects do to the turn's first roll, and what the rules do to its hit beyond the damage on its line."""
    roll = ordinary(turn.rolls[0])
    effects = counting(turn.rules, turn.attacker, turn.target, roll.swing).effects
    cited = {each.rule for each in (*effects, *counting(turn.rules, turn.target, turn.attacker).effects)}
    changes = [(step, "in that attack bonus") for step in roll.bonus.steps if step.rule in cited]
    changes += [(step, "to the target's AC") for step in roll.ac.steps[1:]]
    if roll.hit.parts:
        on_the_line = {part.rule for part in roll.swing.hit.parts}
        steps = resolve(plan_hit(turn.rules, roll.hit, turn.tables.defences)).derivation.steps
        changes += [(step, "on a middling hit") for step in steps if step.rule not in on_the_line]
    for step, where in changes:
        if step.amount and step.counts:
            yield Step(f"{step.text}: {signed(step.amount)} {where}", step.rule)


def provisos(rules: Ruleset, attacker: Creature, foe: Creature) -> list[str]:
    """Notes on whatever the rules refuse its first attack, and on what only a round's odds can count."""
    turn, roll = plan_turn(rules, attacker, foe), first_attack(rules, attacker, foe)
    refused = turn.refused or ([] if turn.rolls else turn.why[:1])
    notes = sentences(dict.fromkeys([*refused, *roll.refused.values()]))
    if beyond := listed(_beyond_one_hit(roll, defences_of(rules, foe).fortification)):
        notes.append(f"Not in the figures for one attack: {beyond}. The odds of a whole round count that.")
    return notes


def _beyond_one_hit(roll: AttackRoll, fortification: int) -> Iterator[str]:
    yield from (f"{part.label.lower()} ({part.dice})" for combo in roll.hit.combos for part in combo.parts)
    if roll.second_arrow:
        yield "the second arrow"
    if roll.fooled:
        yield "the target's mirror images"
    if fortification:
        yield f"the target's {fortification}% fortification"
