"""Guess whether Power Attack pays against an AC, then see the averages."""

from fractions import Fraction

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import pick, signed
from rulespkg.pf1.d20 import success_chance
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.grips import ONE_HANDED
from rulespkg.pf1.odds.landing import Against
from rulespkg.pf1.odds.planning import plan_round
from rulespkg.pf1.odds.rounds import mean_damage
from rulespkg.pf1.odds.sides import Attack, Attacker, Tactics, Target
from rulespkg.pf1.options import power_attack
from widgets.calculators.learn._lesson import GOBLIN_AC, HERO, MULTIPLIER, THREAT, hero_attack, sword_blow
from widgets.framework.answer import Answer, Button, Working, amount, average, percent, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Chart, Series
from widgets.framework.inputs import number, state

_ACS = range(10, 25)

AC = number("ac", "Your foe's AC", _ACS[0], _ACS[-1], GOBLIN_AC)
GUESS = state("guess", "Your guess", lambda typed, _: pick(typed, "guess", {"": None, "yes": True, "no": False}))


def answer(given: Given) -> Answer:
    rules, ac = given.rules, given[AC]
    trade, bonus = power_attack(rules, HERO.bab, ONE_HANDED), hero_attack(rules)
    deal = f"{signed(trade.penalty.value)} to hit for {signed(trade.gain.value)} damage"
    who = "It takes a feat, a trick that a character learns." if trade.needs else "At your table anyone may use it."
    if given[GUESS] is None:
        return Answer(
            (f"{deal}. Is that worth it against AC ", amount("ac", ac), "?"),
            [Working("The rule", [Step("Power Attack trades accuracy for damage", trade.rule)])],
            notes=[who],
            buttons=[_guessing("yes", "Worth it"), _guessing("no", "Not worth it")],
        )
    plain, traded = _swings(rules, powered=False), _swings(rules, powered=True)
    pays = traded[ac] > plain[ac]
    without, powered = (percent(success_chance(each, ac)) for each in (bonus, bonus + trade.penalty.value))
    steps = [
        Step(f"Without it, {without} of your swings hit", "core-attack-roll"),
        Step(f"With it, {powered} hit, each for {signed(trade.gain.value)} damage", trade.rule),
        Step("The averages count a miss as 0, and include critical hits", "core-criticals"),
    ]
    return Answer(
        (verdict("pays", pays, "Worth it", "Not worth it"), f" against AC {ac}"),
        [Working("See why", steps)],
        facts=[average("plain", plain[ac], "An average swing"), average("traded", traded[ac], "With Power Attack")],
        notes=[f"The trade is {deal}. {who}"],
        figures=lambda: [_chart(plain, traded, ac)],
        buttons=[_guessing("", "Guess again")],
        tone="good" if pays else "bad",
    )


def _swings(rules: Ruleset, powered: bool) -> dict[int, Fraction]:
    """The average damage of the turn's first attack, against each AC."""
    sword = Attack("sword", hero_attack(rules), sword_blow(rules), THREAT, MULTIPLIER)
    first = plan_round(rules, Attacker((sword,), HERO.bab), Target(0), Tactics(power_attack=powered)).rolls[:1]
    return dict(zip(_ACS, map(mean_damage, Against(rules, Defences()).rounds(first, _ACS)), strict=True))


def _guessing(guess: str, label: str) -> Button:
    return Button(f"guess-{guess or 'again'}", label, lambda: {GUESS.name: guess})


def _chart(plain: dict[int, Fraction], traded: dict[int, Fraction], ac: int) -> Chart:
    lines = [
        Series(name, [(each, float(mean)) for each, mean in means.items()])
        for name, means in (("Without", plain), ("With Power Attack", traded))
    ]
    return Chart("Average damage of a swing", "Your foe's AC", "Damage", lines, marks=[(ac, "this foe")])


CALCULATOR = Calculator(
    "lesson-power-attack",
    "Try it: Power Attack",
    "Is Power Attack worth it?",
    (AC, GUESS),
    answer,
    {},
    rulings=("average-damage",),
    folds_rules=True,
)
