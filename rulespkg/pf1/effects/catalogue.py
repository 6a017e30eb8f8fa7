"""Every effect that can be named, and the one that a name means."""

from functools import lru_cache

from rulespkg.kernel.layers import Slot
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import key, unknown
from rulespkg.pf1.effects.conditions import CONDITIONS
from rulespkg.pf1.effects.effect import Effect
from rulespkg.pf1.effects.options import OPTIONS
from rulespkg.pf1.effects.situations import SITUATIONS

EFFECTS: Slot[Effect] = Slot("effects", (*CONDITIONS, *SITUATIONS, *OPTIONS))


def every_effect(rules: Ruleset, *kinds: str) -> dict[str, Effect]:
    """By name: those of these kinds, or else all."""
    return {each.name: each for each in rules.all(EFFECTS) if not each.always and (each.kind in kinds or not kinds)}


def effect_named(rules: Ruleset, typed: str) -> Effect:
    if found := _by_key(rules).get(key(typed)):
        return found
    raise unknown(typed, "effect or condition", every_effect(rules))


@lru_cache(maxsize=16)
def _by_key(rules: Ruleset) -> dict[str, Effect]:
    effects = every_effect(rules).values()
    return {key(alias): each for each in effects for alias in each.aliases} | {key(each.name): each for each in effects}
