"""Power Attack's second question: against which ACs is it worth it?"""

from collections.abc import Sequence
from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice, read_dice
from rulespkg.kernel.odds import TooMuchWork
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed, signed, spanning, tidy, whole_number
from rulespkg.pf1.damage.dealt import added_to_every_hit
from rulespkg.pf1.options import Trade
from rulespkg.pf1.payoff import Attacks, Payoff, payoff
from rulespkg.pf1.routines import one_weapon
from rulespkg.pf1.whole_turn import whole_turn
from widgets.calculators.shared.d20 import bonuses_value
from widgets.calculators.shared.d20_inputs import AC, BAB, GRIP, THREAT
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.framework.answer import Value, Working, average, decimal
from widgets.framework.calculator import Given
from widgets.framework.figures import Chart, Series
from widgets.framework.inputs import folded, line, number, optional_number, switch

_MORE = "Criticals and further attacks"

ATTACK_BONUS = optional_number(
    "attack_bonus",
    "Your attack bonus",
    -50,
    150,
    hint="Without Power Attack",
    saved="character",
)
WEAPON_DAMAGE = line(
    "weapon_damage",
    "Your damage",
    lambda typed, _: read_dice(typed) if tidy(typed) else None,
    hint="Without Power Attack, such as 2d6+6",
    saved="character",
)
EXTRA = line(
    "extra_dice",
    "Extra dice",
    lambda typed, _: read_dice(typed) if tidy(typed) else Dice(),
    hint="Those that a critical does not multiply, such as sneak attack",
    fold=_MORE,
)
MULTIPLIER = number("multiplier", "Critical multiplier", 2, 10, 2, fold=_MORE, saved="character")._replace(
    read=lambda typed, _: whole_number(tidy(typed).casefold().removeprefix("x"), 2, 10)
)
WHOLE_TURN = switch("full_attack", "Spend the whole turn attacking", fold=_MORE)

INPUTS = (ATTACK_BONUS, AC, ATTACKER_LEVEL, WEAPON_DAMAGE, WHOLE_TURN, folded(THREAT, _MORE), MULTIPLIER, EXTRA)


class PayoffAdvice(NamedTuple):
    notes: Sequence[str] = ()
    facts: Sequence[Value] = ()
    working: Sequence[Working] = ()
    charts: Sequence[Chart] = ()


def advice(given: Given, trade: Trade) -> PayoffAdvice:
    bonus, damage, ac = given[ATTACK_BONUS], given[WEAPON_DAMAGE], given[AC]
    if trade.refusal or (bonus, damage, ac) == (None, None, None):
        return PayoffAdvice()
    if bonus is None or damage is None:
        return PayoffAdvice(["Add your attack bonus and your damage to see at which AC it stops paying."])
    steps, bonuses = [], [bonus]
    if given[WHOLE_TURN]:
        turn = whole_turn(given.rules, [(bonus, each) for each in one_weapon(given.rules, given[BAB], given[GRIP])])
        steps, bonuses = list(turn.why), list(turn.bonuses) or bonuses
    attacks = Attacks(tuple(bonuses), damage, given[EXTRA], given[THREAT], given[MULTIPLIER], given[ATTACKER_LEVEL])
    try:
        worth = payoff(given.rules, attacks, trade)
    except TooMuchWork as refusal:
        raise WEAPON_DAMAGE.error(str(refusal)) from None
    losing, added = worth.losing, added_to_every_hit(given.rules, attacks.level)
    notes = [_where_it_pays(worth)]
    facts = [Value("stops_paying", losing[0][0] if losing else None, "")]
    steps += [
        *(Step(f"{text}: {signed(bonus or 0)}", rule) for text, rule, bonus, _ in added),
        Step(f"Without it: {_line(given.rules, attacks)}", "core-attack-roll"),
        Step(f"With it: {_line(given.rules, attacks.trading(trade))}", trade.rule),
        Step("The averages count criticals, and come before the target's DR", "core-criticals"),
    ]
    if ac is not None:
        plain, traded = worth.at(ac)
        facts += [average("mean_with", traded, "Average damage with it"), average("mean_without", plain, "Without it")]
        if traded == plain:
            notes.insert(0, f"Against AC {ac} it makes no difference.")
        else:
            verdict, change = ("use it", "gains") if traded > plain else ("leave it off", "loses")
            notes.insert(
                0, f"Against AC {ac}, {verdict}: it {change} {decimal(abs(traded - plain))} damage on average."
            )
    return PayoffAdvice(notes, facts, [Working("Is it worth it?", steps)], [_chart(worth, trade, attacks, ac)])


def _line(rules: Ruleset, attacks: Attacks) -> str:
    return f"{bonuses_value('', attacks.bonuses).text} for {attacks.dealt(rules)}"


def _where_it_pays(worth: Payoff) -> str:
    losing, last = worth.losing, max(worth.plain)
    if not losing:
        return "It pays against every AC."
    if len(losing[0]) == len(worth.plain):
        return "It pays against no AC."
    spans = [f"AC {run[0]} and above" if run[-1] == last else f"AC {spanning(run[0], run[-1])}" for run in losing]
    if losing[0][0] == 0:
        return f"It does not pay against {listed(spans, 'or')}."
    if len(losing) > 1:
        return f"It stops paying at AC {losing[0][0]}: leave it off against {listed(spans, 'or')}."
    again = f" From AC {losing[0][-1] + 1} you hit so rarely that it pays again." if losing[0][-1] < last else ""
    return f"It stops paying at AC {losing[0][0]}.{again}"


def _chart(worth: Payoff, trade: Trade, attacks: Attacks, ac: int | None) -> Chart:
    first, last = max(min(attacks.bonuses) + trade.penalty.value, 0), max(worth.plain)
    shown = range(min(first, last - 20), last + 1)
    marks = [(run[0], "stops paying") for run in worth.losing[:1] if run[0] in shown and run[0] != ac]
    return Chart(
        "Average damage against each AC",
        "Target's AC",
        "Average damage",
        [
            Series(f"With {trade.name}", [(each, float(worth.traded[each])) for each in shown]),
            Series("Without", [(each, float(worth.plain[each])) for each in shown]),
        ],
        marks=marks + ([(ac, "this target")] if ac is not None and ac in shown else []),
    )
