"""Resistance, Weakness and Immunity. Damage is one pool, tagged with any number of types."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import key, listed
from rulespkg.scentfinder.attacks import at_least_zero
from rulespkg.scentfinder.rulings import WEAKNESS_CHECK

_ANCHOR = "scentfinder-defences"

RESISTANCE = Parameter("scentfinder-damage.resistance", "Damage taken off by each Resistance", 2, 0, 20, _ANCHOR)
WEAKNESS = Parameter("scentfinder-damage.weakness", "Damage added by each Weakness", 2, 0, 20, _ANCHOR)


class Protections(NamedTuple):
    """Each entry names a damage type or a situation."""

    immune: Sequence[str] = ()
    resistant: Sequence[str] = ()
    weak: Sequence[str] = ()


def damage_taken(
    rules: Ruleset, base: Derivation, types: Sequence[str], defences: Protections, situations: Sequence[str] = ()
) -> Derivation:
    """`situations` are those that hold for this hit, such as "in sunlight"."""
    tags = (*types, *situations)
    damage = _after_immunity(base, types, situations, defences.immune) if base.value > 0 else base
    if damage.value <= 0:
        idle = matching(defences.weak, tags)
        return damage.then(*(_weakness(rules, name, ": there is no damage to add to") for name in idle))
    for name in matching(defences.resistant, tags):
        damage = damage.then(Step(f"Resistance: {name}", _ANCHOR, -rules.value(RESISTANCE)))
    reason, weaknesses = "", matching(defences.weak, tags)
    if weaknesses and damage.value < 1:
        if rules.ruling(WEAKNESS_CHECK) == "after-resistance":
            reason = ": by ruling, some damage must get past Resistance"
        else:
            damage = damage.then(Step("By ruling, Weakness counts although Resistance would stop it all", _ANCHOR))
    return at_least_zero(damage.then(*(_weakness(rules, name, reason) for name in weaknesses)))


def matching(entries: Iterable[str], tags: Iterable[str]) -> list[str]:
    """The entries that are among `tags`, each once."""
    present = {key(tag) for tag in tags}
    return list({key(entry): entry for entry in entries if key(entry) in present}.values())


def _after_immunity(
    base: Derivation, types: Sequence[str], situations: Sequence[str], immunities: Sequence[str]
) -> Derivation:
    if sheltered := matching(immunities, situations):
        return base.becomes(0, f"Immune in this situation: {listed(sheltered)}", "scentfinder-immunity")
    immune = matching(immunities, types)
    if not immune:
        return base
    if len(immune) == len({key(each) for each in types}):
        return base.becomes(0, f"Immune to all of it: {listed(immune)}", "scentfinder-immunity")
    text = f"Immune to {listed(immune)} but not the rest: halved, rounding up"
    return base.becomes((base.value + 1) // 2, text, "scentfinder-immunity")


def _weakness(rules: Ruleset, name: str, why_not: str) -> Step:
    text = f"Weakness to {name} does not count{why_not}" if why_not else f"Weakness: {name}"
    return Step(text, _ANCHOR, rules.value(WEAKNESS), counts=not why_not)
