"""Being Weak or Strong to critical hits."""

from collections.abc import Sequence

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pathfinal.damage.interactions import STRONG, WEAK, Scaling, interaction_with, scale
from rulespkg.pf1.damage.defences import CRITICAL_HITS
from rulespkg.pf1.damage.plan import Dose, Joint, Plan, Shift, amounts_after
from rulespkg.pf1.damage.procedure import factor, times

ANCHOR = "pathfinal-critical-interactions"
STUNNING = (
    "It must make a Fortitude save against 10 + the attack's bonus: stunned for a round if it fails, staggered for "
    "a round if it passes. No immunity helps."
)


def stun_dc(attack_bonus: int) -> int:
    return 10 + attack_bonus


def scale_a_critical(rules: Ruleset, plan: Plan, dose: Dose, scaling: Scaling | None) -> None:
    """The two kinds of interaction never combine: the one that leaves less damage is used."""
    kind = interaction_with(plan.defences, CRITICAL_HITS) if plan.critical > 1 else "none"
    if kind == "weak":
        _weak(rules, plan, dose, scaling)
    elif kind == "strong":
        _strong(rules, plan, dose, scaling)
    else:
        scale.as_written(rules, plan, dose, scaling)


def _weak(rules: Ruleset, plan: Plan, dose: Dose, scaling: Scaling | None) -> None:
    critical = Scaling(rules.value(WEAK), "Weak to critical hits", WEAK.anchor)
    used, unused = (scaling, critical) if scaling and scaling.multiplier < critical.multiplier else (critical, scaling)
    scale.as_written(rules, plan, dose, used)
    if unused:
        plan.explain(dose, f"{unused.reason} is not used: only the one kinder to the target counts", ANCHOR)
    if used is critical:
        plan.explain(dose, "The weakness to critical hits also forces a Fortitude save", ANCHOR)
        plan.notes.append(STUNNING)


def _strong(rules: Ruleset, plan: Plan, dose: Dose, scaling: Scaling | None) -> None:
    multiplier = rules.value(STRONG)
    shrunk, earlier = times(multiplier), plan.but_for_the_critical()
    dose.extra_apart = bool(dose.extra.pools or dose.extra.flat)
    rival = scaling.apply if scaling else None
    text = f"Strong to critical hits: the extra damage {factor(multiplier)}, rounded down"

    def kinder(amounts: Sequence[int], ordinary: Sequence[int]) -> list[Shift]:
        whole = amounts[dose.at]
        normal = min(amounts_after(earlier, ordinary, ordinary)[dose.at], whole) if dose.extra_apart else whole
        amount = normal + shrunk(whole - normal)
        if not (scaling and rival):
            return [Shift(dose, amount, text, ANCHOR)]
        if rival(whole) < amount:
            return [Shift(dose, rival(whole), f"{scaling.text}, in place of Strong to critical hits", scaling.rule)]
        return [Shift(dose, amount, f"{text}, in place of {scaling.reason}", ANCHOR)]

    dose.scaled = True
    plan.changes.append(Joint((dose,), kinder, only_on_a_critical=True))
    if dose.extra_apart:
        plan.explain(dose, f"The {factor(multiplier)} is the same as for any Strong", STRONG.anchor)
