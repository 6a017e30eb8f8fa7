"""The oracle's exact odds. Icepool works out each attack, from what the earlier ones left behind."""

import operator
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from math import lcm
from typing import NamedTuple

import icepool
from icepool import Die, d

from tests.pf1.odds.oracle.turn import RAGES, rend, shapeless, swings

DOWN = 10**6


class Traces(NamedTuple):
    """What one attack leaves for the next."""

    images: int
    guard: int
    stoneskin: int
    smitten: bool = False
    limbs: tuple[str, ...] = ()  # those of a rend that have hit this round
    reduced: int = 0  # by DR, from this round's pooled shots
    burned: bool = False


def reduction(case, swing, traces):
    """The best DR against the swing, and whether that is stoneskin's."""
    target = case.target
    if swing.smites:
        return 0, False
    meets = all if " and " in target.bypass else any
    passed = meets(each in swing.qualities for each in target.bypass.replace(" and ", " or ").split(" or "))
    house = max((target.level - 3) // 2, 0) if case.three_action and target.boss else 0
    own = max(0 if passed else target.dr, house) - traces.reduced
    stone = 0 if "adamantine" in swing.qualities else min(10 - traces.reduced, traces.stoneskin)
    return max(own, stone, 0), stone > max(own, 0)


def land(case, swing, weapon, energy, traces):
    """One blow against the defences: what it takes off, and the traces after it."""
    target = case.target
    weapon = max(weapon, 0 if target.lifeless else 1)
    if target.subtype == "incorporeal":
        weapon, energy = (weapon // 2, energy // 2) if "magic" in swing.qualities else (0, 0)
    if traces.guard:
        stops_weapon = weapon and target.guard_type in ("", "physical")
        stops_energy = energy and target.guard_type in ("", swing.energy)
        if stops_weapon or stops_energy:
            traces = traces._replace(guard=traces.guard - 1)
        weapon, energy = 0 if stops_weapon else weapon, 0 if stops_energy else energy
    how = target.energy[0] if target.energy[1] == swing.energy else ""
    weapon, energy = interact(target.physical, weapon), interact(how, energy)
    granted = min(10 + (target.caster_level - 3) // 4 * 10, 30) if target.caster_level > 2 else 10
    if energy > 0:
        resists = swing.energy == "fire" and "resist energy (fire)" in target.effects
        energy = max(energy - max(5 * (how == "Resist"), granted * resists), 0)
    dr, stone = reduction(case, swing, traces)
    stopped = min(dr, weapon)
    return weapon - stopped + energy, traces._replace(
        stoneskin=traces.stoneskin - stopped * stone,
        reduced=traces.reduced + stopped * swing.pooled,
        burned=traces.burned or bool(target.regeneration and swing.energy in ("acid", "fire") and energy > 0),
    )


def interact(how, damage):
    changed = {"Weak": damage * 3 // 2, "Strong": max(damage // 2, 1), "Immune": 0, "Absorb": -damage}
    return changed.get(how, damage) if damage else 0


@cache
def blow(case, swing, traces, flat, times, burst, sneak, rent):
    weapon = times @ (swing.dice[0] @ d(swing.dice[1]) + flat) + sneak @ d(6)
    for count, sides in swing.extra_dice:
        weapon += count @ d(sides)
    if rent:
        weapon += d(rent[1]) + rent[2]
    energy = d(6) + (burst * (swing.multiplier - 1)) @ d(10) if swing.energy else 0
    return mixture(
        (ways * more, {land(case, swing, rolled, flames, traces): 1})
        for rolled, ways in weapon.items()
        for flames, more in Die([energy]).items()
    )


def hit(case, swing, traces, critical, fortified):
    flat = swing.flat + (0 if traces.smitten else swing.first_hit)
    traces = traces._replace(smitten=traces.smitten or bool(swing.first_hit))
    rent = rend(case)
    if rent and traces.limbs.count(swing.limb) < rent[0].count(swing.limb):
        traces = traces._replace(limbs=tuple(sorted((*traces.limbs, swing.limb))))
        rent = rent if traces.limbs == rent[0] else None
    else:
        rent = None
    times = swing.multiplier if critical and not fortified and not shapeless(case.target) else 1
    first = blow(case, swing, traces, flat, times, critical and swing.burst, 0 if fortified else swing.sneak_dice, rent)
    if swing.arrows == 1:
        return first

    def second(dealt, after):
        arrow = blow(case, swing, after, flat, 1, False, 0, None)
        return {(dealt + more, last): ways for (more, last), ways in arrow.items()}

    return mixture((ways, second(*outcome)) for outcome, ways in first.items())


@cache
def rolls(swing):
    """A die of "miss", "near", "hit" and "critical"."""

    def lands(face, bonus):
        return face == 20 or (face != 1 and face + bonus >= swing.ac)

    def result(face, confirmation):
        if not lands(face, swing.bonus):
            return "near" if face + swing.bonus >= swing.ac - 5 else "miss"
        return "critical" if face >= swing.threat and lands(confirmation, swing.confirm) else "hit"

    return Die(["miss", icepool.map(result, d(20), d(20))], times=[swing.percent_missed, 100 - swing.percent_missed])


@cache
def attack(case, swing, traces):
    """The ways to each (damage, traces)."""
    images, percent = traces.images * swing.sees, case.target.fortification
    popped = {(0, traces._replace(images=traces.images - bool(images))): 1}

    def outcome(result):
        if result in ("miss", "near"):
            return popped if result == "near" else {(0, traces): 1}
        real = [(ways, fortified) for ways, fortified in [(percent, True), (100 - percent, False)] if ways]
        real = [(ways, hit(case, swing, traces, result == "critical", fortified)) for ways, fortified in real]
        return mixture([(100 * images, popped), *real])

    return mixture((ways, outcome(result)) for result, ways in rolls(swing).items())


def mixture(parts):
    """Several tables of ways as one, each in proportion to its weight."""
    parts = [(weight, table, sum(table.values())) for weight, table in parts if weight]
    common, mixed = lcm(*(total for *_, total in parts)), Counter()
    for weight, table, total in parts:
        for outcome, ways in table.items():
            mixed[outcome] += ways * weight * (common // total)
    return mixed


def after(case, swing, states, add):
    """The ways to each total, by traces, after one more swing."""
    tables = {traces: attack(case, swing, traces) for traces in states}
    common, reached = lcm(*(sum(table.values()) for table in tables.values())), defaultdict(Counter)
    for traces, totals in states.items():
        scale = common // sum(tables[traces].values())
        for (damage, left), ways in tables[traces].items():
            row, weight = reached[left], ways * scale
            for total, so_far in totals.items():
                row[add(total, damage)] += so_far * weight
    return reached


def start(case):
    target = case.target
    stoneskin = min(10 * target.caster_level, 150) * ("stoneskin" in target.effects)
    images = [target.images]
    if "mirror image" in target.effects:
        images = [min(face + target.caster_level // 3, 8) for face in range(1, 5)]
    return {Traces(count, target.guard, stoneskin): {0: ways} for count, ways in Counter(images).items()}


def totals(states):
    return Die(sum(map(Counter, states.values()), Counter()))


def damage(case):
    """The first round's, as a die."""
    states = start(case)
    for swing in swings(case):
        states = after(case, swing, states, operator.add)
    return totals(states)


def drop_chances(case, rounds):
    target, states, chances = case.target, start(case), []
    toughened = sum({**RAGES, "bear's endurance": 4}.get(each, 0) for each in target.effects) // 2
    hp = target.hp + toughened * target.level * (not target.lifeless)

    def wound(lost, more):
        return DOWN if lost == DOWN or lost + more >= hp else max(lost + more, 0)

    for _ in range(rounds):
        for swing in swings(case):
            states = after(case, swing, states, wound)
        chances.append(Fraction(totals(states).probability(DOWN)))
        rested = defaultdict(Counter)
        for traces, row in states.items():
            healed = target.fast_healing + (0 if traces.burned else target.regeneration)
            for lost, ways in row.items():
                rested[traces._replace(limbs=(), reduced=0, burned=False)][wound(lost, -healed)] += ways
        states = rested
    return chances
