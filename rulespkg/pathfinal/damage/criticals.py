"""Being Weak or Strong to critical hits."""

from collections.abc import Sequence

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pathfinal.damage.interactions import STRONG, WEAK, Scaling, interaction_with, scale
from rulespkg.pf1.damage.defences import CRITICAL_HITS
from rulespkg.pf1.damage.plan import Joint, Plan, Portion, Shift, amounts_after
from rulespkg.pf1.damage.procedure import factor, times

ANCHOR = "pathfinal-critical-interactions"
STUNNING = (
    "It must make a Fortitude save against 10 + the attack's bonus: stunned for a round if it fails, staggered for "
    "a round if it passes. No immunity helps."
)


def stun_dc(attack_bonus: int) -> int:
    return 10 + attack_bonus


def scale_a_critical(rules: Ruleset, plan: Plan, portion: Portion, scaling: Scaling | None) -> None:
    """The two kinds of interaction never combine: the one that leaves less damage is used."""
    kind = interaction_with(plan.defences, CRITICAL_HITS) if plan.critical > 1 else "none"
    if kind == "weak":
        _weak(rules, plan, portion, scaling)
    elif kind == "strong":
        _strong(rules, plan, portion, scaling)
    else:
        scale.as_written(rules, plan, portion, scaling)


def _weak(rules: Ruleset, plan: Plan, portion: Portion, scaling: Scaling | None) -> None:
    critical = Scaling(rules.value(WEAK), "Weak to critical hits", WEAK.anchor)
    used, unused = (scaling, critical) if scaling and scaling.multiplier < critical.multiplier else (critical, scaling)
    scale.as_written(rules, plan, portion, used)
    if unused:
        plan.explain(portion, f"{unused.reason} is not used: only the one kinder to the target counts", ANCHOR)
    if used is critical:
        plan.explain(portion, "The weakness to critical hits also forces a Fortitude save", ANCHOR)
        plan.notes.append(STUNNING)


def _strong(rules: Ruleset, plan: Plan, portion: Portion, scaling: Scaling | None) -> None:
    multiplier = rules.value(STRONG)
    shrunk, earlier = times(multiplier), plan.but_for_the_critical()
    portion.extra_apart = bool(portion.extra.pools or portion.extra.flat)
    rival = scaling.apply if scaling else None
    text = f"Strong to critical hits: the extra damage {factor(multiplier)}, rounded down"

    def kinder(amounts: Sequence[int], ordinary: Sequence[int]) -> list[Shift]:
        whole = amounts[portion.at]
        normal = min(amounts_after(earlier, ordinary, ordinary)[0][portion.at], whole) if portion.extra_apart else whole
        amount = normal + shrunk(whole - normal)
        if not (scaling and rival):
            return [Shift(portion, amount, text, ANCHOR)]
        if rival(whole) < amount:
            return [Shift(portion, rival(whole), f"{scaling.text}, in place of Strong to critical hits", scaling.rule)]
        return [Shift(portion, amount, f"{text}, in place of {scaling.reason}", ANCHOR)]

    portion.scaled = True
    plan.changes.append(Joint((portion,), kinder, only_on_a_critical=True))
    if portion.extra_apart:
        plan.explain(portion, f"The {factor(multiplier)} is the same as for any Strong", STRONG.anchor)
