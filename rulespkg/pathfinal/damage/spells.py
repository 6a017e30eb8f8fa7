"""Spells that deal physical damage, and immunity to magic."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.plan import Plan
from rulespkg.pf1.damage.reductions import forms_of
from rulespkg.pf1.damage.types import FORMS, PHYSICAL

ANCHOR = "pathfinal-physical-spells"


def every_form(rules: Ruleset, hit: Hit) -> frozenset[str]:
    """A spell's plain physical damage is bludgeoning, piercing and slashing at once."""
    plain = hit.source == "spell" and any(part.type == PHYSICAL for part in hit.parts)
    return frozenset(FORMS) if plain else forms_of.as_written(rules, hit)


def _like_a_golem(defences: Defences) -> bool:
    """Stat blocks print a golem as a construct that is immune to magic."""
    return defences.immune_to("magic") and bool(defences.kinds & {"golem", "construct"})


def golem_immunity(rules: Ruleset, hit: Hit, defences: Defences) -> bool:
    return hit.allows_sr and _like_a_golem(defences)


def magic_immunity(rules: Ruleset, plan: Plan) -> None:
    """An interaction like any other, so it comes after Guard."""
    if plan.hit.source == "spell" and plan.defences.immune_to("magic") and not _like_a_golem(plan.defences):
        for portion in plan.open:
            if portion.type.physical:
                plan.explain(portion, "Immunity to magic does not stop a spell's physical damage", ANCHOR)
            else:
                plan.settle(portion, "Immune to magic", ANCHOR)
