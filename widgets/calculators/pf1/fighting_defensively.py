"""Accuracy for AC: fighting defensively, the expertise trade, both, or total defense."""

from fractions import Fraction
from functools import partial

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import signed
from rulespkg.pf1.d20 import success_chance
from rulespkg.pf1.options import Trade, expertise, fighting_defensively, total_defense
from widgets.calculators.shared.d20_inputs import AC, BAB
from widgets.calculators.shared.scaling import by_bab
from widgets.framework.answer import Answer, Value, bonus_working, modifier, percent
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import DataGrid
from widgets.framework.inputs import choice, folded, optional_number, switch

_ODDS = "See what it does to the odds"
_STANCES = {
    "basic": "Basic trade",
    "expertise": "Expertise trade",
    "both": "Both trades",
    "total-defense": "Total defense",
}

STANCE = choice(
    "trade",
    "Trade",
    {name: name for name in _STANCES},
    "basic",
    {"combat expertise": "expertise", "total defence": "total-defense", "total": "total-defense"},
    labels=_STANCES,
)
ACROBAT = switch("acrobatics", "3 or more ranks of Acrobatics")
ATTACK_BONUS = optional_number("attack_bonus", "Your attack bonus", -50, 150, saved="character", fold=_ODDS)
OWN_AC = optional_number("own_ac", "Your AC", 0, 200, fold=_ODDS)
FOE_ATTACK = optional_number("foe_attack", "The foe's attack bonus", -50, 150, fold=_ODDS)


def answer(given: Given) -> Answer:
    rules, bab, stance, acrobat = given.rules, given[BAB], given[STANCE], given[ACROBAT]
    trade = _trade(rules, stance, bab, acrobat)
    gain = modifier("ac_bonus", trade.gain.value)
    notes = [f"{refusal}."] if stance in ("expertise", "both") and (refusal := expertise(rules, bab).refusal) else []
    notes += [f"Under these rules the expertise trade takes {trade.needs}."] if trade.needs else []
    attacking = stance != "total-defense"
    return Answer(
        (modifier("penalty", trade.penalty.value), " to hit, ", gain, " AC")
        if attacking
        else ("No attacks, ", gain, " AC"),
        [
            *([bonus_working("To hit, and on maneuvers", trade.penalty)] if attacking else []),
            *([] if trade.refusal else [bonus_working("Dodge bonus to AC and CMD", trade.gain)]),
        ],
        facts=_odds(given, trade, attacking),
        notes=notes,
        figures=lambda: [trades_by_bab(rules, acrobat, bab)],
        hidden=[ACROBAT.name] if stance == "expertise" else [],
    )


def _trade(rules: Ruleset, stance: str, bab: int, acrobat: bool) -> Trade:
    if stance == "total-defense":
        return total_defense(rules, acrobat)
    if stance == "expertise":
        return expertise(rules, bab)
    basic = fighting_defensively(rules, acrobat)
    return basic.plus(expertise(rules, bab)) if stance == "both" else basic


def _odds(given: Given, trade: Trade, attacking: bool) -> list[Value]:
    def change(key: str, label: str, before: Fraction, after: Fraction) -> Value:
        return Value(key, float(after), f"{percent(after)}, from {percent(before)}", label)

    bonus, ac, foe, own = given[ATTACK_BONUS], given[AC], given[FOE_ATTACK], given[OWN_AC]
    facts = []
    if attacking and bonus is not None and ac is not None:
        facts.append(
            change("hit", "You hit", success_chance(bonus, ac), success_chance(bonus + trade.penalty.value, ac))
        )
    if foe is not None and own is not None:
        facts.append(
            change("be_hit", "You are hit", success_chance(foe, own), success_chance(foe, own + trade.gain.value))
        )
    return facts


def trades_by_bab(rules: Ruleset, acrobat: bool = False, lit: int | None = None) -> DataGrid:
    def figures(stance: str, bab: int) -> str:
        trade = _trade(rules, stance, bab, acrobat)
        return "—" if trade.refusal else f"{signed(trade.penalty.value)} / {signed(trade.gain.value)}"

    columns = {stance.capitalize(): partial(figures, stance) for stance in ("basic", "expertise", "both")}
    return by_bab("To hit / AC, by BAB", columns, range(21), lit)


CALCULATOR = Calculator(
    "fighting-defensively",
    "Fighting defensively",
    "How much accuracy do I give up, and how much AC do I gain?",
    (BAB, STANCE, ACROBAT, ATTACK_BONUS, folded(AC, _ODDS), OWN_AC, FOE_ATTACK),
    answer,
    {"bab": "4", "trade": "both"},
)
