"""A hit's result in a player's words."""

from fractions import Fraction

from rulespkg.kernel.odds import TooMuchWork
from rulespkg.pf1.damage.chances import hit_odds
from rulespkg.pf1.damage.outcome import DamageDealt
from rulespkg.pf1.damage.plan import Plan
from widgets.framework.answer import Value, Working, amount, average, total_working
from widgets.framework.figures import Figure, Passage, Tone
from widgets.framework.plots import distribution


def loss_values(taken: int | Fraction, healed: int | Fraction) -> tuple[list[str | Value], list[Value]]:
    """A headline, and whichever of `taken` and `healed` it leaves out."""
    took, heals = (
        amount(key, int(number)) if number == int(number) else average(key, number)
        for key, number in (("taken", taken), ("healed", healed))
    )
    if healed and taken:
        return ["Takes ", took, " damage and heals ", heals], []
    if healed:
        return ["Heals ", heals, " hp"], [took._replace(label="Damage taken")]
    return ["Takes ", took, " damage"], [heals._replace(text="")]


def tone_of(taken: int | Fraction, healed: int | Fraction) -> Tone:
    return "special" if healed else "plain" if taken else "faint"


def workings(outcome: DamageDealt, suffix: str = "") -> list[Working]:
    """One part for each type of damage."""
    parts = [total_working(f"The {name} damage{suffix}", each) for name, each in outcome.portions]
    return [Working("The hit", outcome.opening), *parts] if outcome.opening else parts


def loss_chart(title: str, plan: Plan) -> Figure:
    try:
        return distribution(title, "Hit points lost", hit_odds(plan))
    except TooMuchWork as refusal:
        return Passage("No chart", [(str(refusal), "")])
