"""The best legal set of a creature's own switches against one target."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.attack.trades import power_attack
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.catalogue import effect_named
from rulespkg.pf1.effects.effect import Effect, number_in
from rulespkg.pf1.effects.in_force import counting, printed_names, switched
from rulespkg.pf1.effects.options import DEADLY_AIM, PIRANHA_STRIKE, POWER_ATTACK
from rulespkg.pf1.effects.owned import abilities_of
from rulespkg.pf1.effects.sizing import Scaled
from rulespkg.pf1.odds.attack_odds import AttackOdds

_TRADES = (POWER_ATTACK.name, DEADLY_AIM.name, PIRANHA_STRIKE.name)
_SWIFT = ("arcane strike", "ki attack")  # each takes the swift action of every turn
_ON_ATTACKS = ("attack", "melee", "ranged", "damage", "str")
_MOST_DOUBTFUL = 4  # each doubles the work; any more are on, unless the best set does better without one
_BUILDS_ON = {"ki attack": "flurry of blows", "rake": "pounce"}
# These are chosen for AC, reach or a second foe, or need a mount, so damage to one target cannot weigh them.
_NOT_WEIGHED = ("combat expertise", "lunge", "spirited charge")


def own_switches(rules: Ruleset, creature: Creature) -> dict[str, Effect]:
    """What it can switch on by itself: its abilities, and what these rules give to everyone."""
    printed, owned = printed_names(creature), abilities_of(rules, creature)
    switches = {name: each for name, each in owned.items() if not each.automatic and name not in printed}
    if creature.bab and not power_attack(rules, creature.bab, wield(rules, creature)[0].grip).needs:
        switches = {name: each for name, each in switches.items() if name not in _TRADES[1:]}
        switches[POWER_ATTACK.name] = POWER_ATTACK
    return switches


def best_switches(odds: AttackOdds) -> tuple[tuple[str, ...], AttackOdds]:
    """Those to have on, and the odds with them. Of sets that deal as much, the smaller is taken."""
    weighed, sets = weighed_switches(odds.rules, odds.attacker), switch_sets(odds)
    names, best = max(sets.items(), key=lambda each: each[1].mean)
    for name in names:
        fewer = tuple(each for each in names if each != name)
        if (without := sets.get(fewer) or _with_only(odds, weighed, fewer)).mean >= best.mean:
            names, best = fewer, without
    return names, best


def best_other_routine(odds: AttackOdds) -> AttackOdds | None:
    """The best that the attacker can do with another of its routines, such as its bow."""
    found = []
    for number in range(1, len(odds.attacker.routines) + 1):
        attacker = replace(odds.attacker, routine_number=number)
        if attacker.routine != odds.attacker.routine:
            with suppress(ValueError):  # an effect may not suit that routine
                found.append(best_switches(odds.by(attacker))[1])
    return max(found, key=lambda each: each.mean, default=None)


def switch_sets(odds: AttackOdds) -> dict[tuple[str, ...], AttackOdds]:
    """Every legal set that could be the best, at this AC or any other. What has no drawback is in them all."""
    weighed = weighed_switches(odds.rules, odds.attacker)
    usable = [each for each in weighed if _is_usable(odds, weighed, each)]
    trades = [each.name for each in usable if each.name in _TRADES]
    actions = [each.name for each in usable if each.action]
    swift = [each.name for each in usable if each.name in _SWIFT]
    doubtful = [[each.name] for each in usable if _has_a_drawback(odds.rules, each) and not each.action][
        :_MOST_DOUBTFUL
    ]
    groups = [trades, actions, *doubtful, *([swift] if len(swift) > 1 else [])]
    gains = [each.name for each in usable if not any(each.name in group for group in groups)]
    sets = ((*filter(None, chosen), *gains) for chosen in product(*(["", *group] for group in groups)))
    return {names: _with_only(odds, weighed, names) for names in sets}


def weighed_switches(rules: Ruleset, creature: Creature) -> list[Effect]:
    """Its own, and any feat that the reader has switched on although its text does not list it."""
    named = (effect_named(rules, each) for each in creature.effects if isinstance(each, str))
    claimed = {each.name: each for each in named if (each.kind == "feat" and not each.automatic) or each.name in _SWIFT}
    # An action that adds nothing to its one attack is never the best, but may need switching off.
    own = {name: each for name, each in own_switches(rules, creature).items() if not each.action or _adds(rules, each)}
    switches = {**own, **claimed}.values()
    return [each for each in switches if each.name not in _NOT_WEIGHED and not each.miss_chance]


def only_attacks(switch: Effect) -> bool:
    """Whether it is sure to leave the creature's defences as they are. One that is sized later may not."""
    guards = switch.size or switch.adapt or switch.defences or switch.denies_dex or switch.size_steps or switch.implies
    return switch.name in _TRADES or (not guards and all(each.to in _ON_ATTACKS for each in switch.bonuses))


def _adds(rules: Ruleset, effect: Effect) -> bool:
    return bool(effect.last_on_hit or effect.weapon_dice or effect.damage or any(_amounts(rules, effect)))


def _has_a_drawback(rules: Ruleset, effect: Effect) -> bool:
    hampers = effect.actions != "all" or any(each < 0 for each in _amounts(rules, effect))
    return hampers or effect.name in ("flurry of blows", "inspire courage")  # a singer may have a limit


def _amounts(rules: Ruleset, effect: Effect) -> Iterator[int]:
    """What it does to the creature's own attacks. For one that scales, only the sign is right."""
    for each in effect.bonuses:
        if each.to in (*_ON_ATTACKS, "dex"):
            yield each.amount.times if isinstance(each.amount, Scaled) else number_in(rules, each.amount)


def _with_only(odds: AttackOdds, weighed: Sequence[Effect], names: Sequence[str]) -> AttackOdds:
    return odds.by(_switched_to(odds, weighed, names))


def _switched_to(odds: AttackOdds, weighed: Sequence[Effect], names: Sequence[str]) -> Creature:
    """One that is on already keeps the size that the reader gave it."""
    on = set(_named_on(odds.rules, odds.attacker))
    off = [each.name for each in weighed if each.name not in names]
    return switched(odds.rules, odds.attacker, [name for name in names if name not in on], off)


def _named_on(rules: Ruleset, creature: Creature) -> Iterator[str]:
    return (effect_named(rules, each).name for each in creature.effects if isinstance(each, str))


def _is_usable(odds: AttackOdds, weighed: Sequence[Effect], effect: Effect) -> bool:
    needed = (each.name for each in weighed if each.name == _BUILDS_ON.get(effect.name))
    rules, attacker = odds.rules, _switched_to(odds, weighed, [effect.name, *needed])
    try:
        swings = wield(rules, attacker)
        return any(effect.name not in counting(rules, attacker, odds.target, each).refused for each in swings)
    except ValueError:
        return False  # its stat block does not give its size
