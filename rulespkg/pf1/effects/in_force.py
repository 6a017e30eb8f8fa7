"""Which effects are on a creature, and which of those count against one foe with one attack."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.effects.catalogue import EFFECTS, effect_named
from rulespkg.pf1.effects.effect import Bonus, Context, Effect, number_in
from rulespkg.pf1.modifiers import Modifier


class Counting(NamedTuple):
    effects: tuple[Effect, ...]
    refused: tuple[Step, ...]  # the others, each with the reason


@lru_cache(maxsize=256)
def effects_on(rules: Ruleset, creature: Creature) -> tuple[Effect, ...]:
    """What is in force once fear and fatigue have worsened, and implied or replaced effects are settled."""
    named = [effect_named(rules, each) for each in creature.effects if isinstance(each, str)]
    given = [each for each in creature.effects if isinstance(each, Effect)]
    return (*given, *_together(rules, named), *(each for each in rules.all(EFFECTS) if each.always))


def has_effect(rules: Ruleset, creature: Creature, name: str) -> bool:
    return any(each.name == name for each in effects_on(rules, creature))


def switched(rules: Ruleset, creature: Creature, on: Iterable[str] = (), off: Collection[str] = ()) -> Creature:
    """Without the effects named `off`, however they were spelt, and with those named `on`."""
    kept = (each for each in creature.effects if isinstance(each, Effect) or effect_named(rules, each).name not in off)
    return replace(creature, effects=tuple(kept)).with_effects(*on)


def counting(rules: Ruleset, creature: Creature, foe: Creature = ANYONE, swing: Swing | None = None) -> Counting:
    """Each effect as it is for this foe and this attack, which by default is the creature's first."""
    effects, refused = [], []
    for effect in effects_on(rules, creature):
        if swing and effect.name in swing.without:
            continue
        if effect.when or effect.adapt:
            context = Context(rules, creature, foe, swing or wield(rules, creature)[0])
            if reason := next(filter(None, (test(effect, context) for test in effect.when)), ""):
                refused.append(effect.refused(reason))
                continue
            effect = effect.adapt(effect, context) if effect.adapt else effect
        effects.append(effect)
    return Counting(tuple(effects), tuple(refused))


def modifiers_to(rules: Ruleset, effects: Iterable[Effect], *statistics: str) -> list[Modifier]:
    """What the effects do to any of `statistics`."""
    return [
        Modifier(effect.title, number_in(rules, each.amount), each.type, effect.rule, _because(rules, each))
        for effect in effects
        for each in effect.bonuses
        if each.to in statistics
    ]


def barring(effects: Iterable[Effect], deed: str) -> Effect | None:
    """The effect that rules out an "attack", a "charge", a "run" or an "aoo", if any does."""
    for each in effects:
        stuck = deed in ("charge", "run") and each.speed == "none"
        if deed in each.bars or each.actions in ("move", "none") or stuck or (deed == "run" and each.actions == "one"):
            return each
    return None


def _because(rules: Ruleset, bonus: Bonus) -> tuple[Step, ...]:
    """A bonus that a house rule sets to 0 would otherwise vanish from the working without a word."""
    if isinstance(bonus.amount, Parameter) and not rules.value(bonus.amount):
        return (Step(f"{bonus.amount.label}: none at this table", bonus.amount.anchor),)
    return bonus.because


def _together(rules: Ruleset, named: list[Effect]) -> list[Effect]:
    held: dict[str, Effect] = {}
    for effect in named:
        names = [each.name for each in named]
        if ladder := effect.worsens:
            rungs = sum(ladder.index(name) + 1 for name in names if name in ladder)
            effect = effect_named(rules, ladder[min(rungs, len(ladder)) - 1])
        elif effect.repeats and (times := names.count(effect.name)) > 1:
            bonuses = tuple(replace(each, amount=times * number_in(rules, each.amount)) for each in effect.bonuses)
            effect = replace(effect, name=f"{effect.name} ×{times}", bonuses=bonuses)
        held[effect.name] = effect
        named += [effect_named(rules, name) for name in effect.implies if name not in names]
    replaced = {name for each in held.values() for name in each.replaces}
    return [each for each in held.values() if each.name not in replaced]
