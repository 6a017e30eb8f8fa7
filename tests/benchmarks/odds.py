"""Exact odds through the real rules, against icepool.

Each side starts from the figures and keeps nothing between runs. Times are processor time, so that a busy machine
does not flatter the side with the shorter runs.
"""

from functools import cache
from time import process_time

import icepool
from icepool import d

from rulespkg.games import ruleset
from rulespkg.kernel.dice import read_dice, roll_of
from rulespkg.kernel.odds import mix, odds_of
from rulespkg.pf1.damage.chances import hit_odds
from rulespkg.pf1.damage.defences import DR, Defences, Resistance
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.types import energy
from rulespkg.pf1.grips import TWO_HANDED
from rulespkg.pf1.odds.duel import Duelist, duel
from rulespkg.pf1.odds.landing import Against
from rulespkg.pf1.odds.planning import plan_round
from rulespkg.pf1.odds.rounds import drop_chances, round_damage
from rulespkg.pf1.odds.sides import Attack, Attacker, Tactics, Target
from rulespkg.pf1.odds.sweep import sweep
from tests.benchmarks.rows import Row, timed
from widgets import calculate

RULES = ruleset("core")
BONUSES = (26, 26, 21, 16, 11)
ACS = range(10, 51)

FIRE = energy("fire")
BLOW = Hit(
    (
        Part(roll_of(2, 6, 30)),
        Part(roll_of(1, 6), FIRE, multiplies=False),
        Part(roll_of(2, 6), energy("electricity"), multiplies=False),
    )
)
CHAMPION = Attacker(tuple(Attack("sword", bonus, BLOW, 17, 2, TWO_HANDED) for bonus in BONUSES), bab=16)
FOE = Target(33, 350, Defences((DR(10),), (Resistance("fire", 5),)))


def rolls(power_attack=False):
    return plan_round(RULES, CHAMPION, FOE, Tactics(power_attack, miss_chance=20)).rolls


def our_round(power_attack=False):
    return Against(RULES, FOE.defences).round(rolls(power_attack))


def w1():
    attacker = Attacker((Attack("sword", 9, Hit((Part(roll_of(2, 6, 9)),)), 19),))
    target = Target(20, defences=Defences((DR(5),)))
    damage = round_damage(Against(RULES, target.defences).round(plan_round(RULES, attacker, target).rolls))
    return damage.mean, damage.chance(0)


def w2():
    damage = round_damage(our_round())
    return damage.mean, damage.chance(0), damage.at_least(150)


def w3():
    against, changes = Against(RULES, FOE.defences), [ac - FOE.ac for ac in ACS]
    return [tuple(point) for on in (False, True) for point in sweep(against.rounds(rolls(on), changes), 150)]


def w4():
    return drop_chances(our_round(), 350)


def w5():
    defences = Defences(resist=(Resistance("fire", 10),), vulnerable=frozenset(["fire"]))
    spell = Hit((Part(roll_of(40, 6), FIRE),), source="spell")
    saved, failed = (hit_odds(plan_hit(RULES, spell._replace(saved=each), defences)) for each in (True, False))
    return mix([(2, saved), (3, failed)]).at_least(150)


def w6():
    return round(float(duel(Duelist(our_round(), 350, 6), Duelist(our_round(True), 350, 2)).wins), 10)


def w7():
    return odds_of(read_dice("100d100")).at_least(5200)


def attack_calculator():
    line = "sword +26/+26/+21/+16/+11 (2d6+30/17-20 plus 1d6 fire plus 2d6 electricity)"
    typed = {"attack": line, "bab": "16", "target": "AC 33; hp 350; DR 10/—; Resist fire 5", "miss_chance": "20"}
    return calculate("attack", typed)["values"]["drop"]


def dice_calculator():
    return calculate("dice", {"dice": "100d100", "at_least": "5200"})["values"]["reach"]


def their_attack(bonus, ac, threat, hit, critical, miss_chance=0):
    def lands(face):
        return face == 20 or (face > 1 and face + bonus >= ac)

    threatened = d(20).map(lands).if_else(critical, hit)
    attack = d(20).map(lambda face: 0 if not lands(face) else threatened if face >= threat else hit)
    return icepool.Die([0, attack], times=[miss_chance, 100 - miss_chance]) if miss_chance else attack


def their_hits(power_attack):
    weapon, energies = 2 @ d(6) + 30 + 15 * power_attack, (d(6) - 5).clip(0) + 2 @ d(6)
    return (weapon - 10).clip(0) + energies, (2 @ weapon - 10).clip(0) + energies


def their_round(power_attack=False, ac=33, hits=None, most=None):
    hits = hits or their_hits(power_attack)
    attacks = {bonus: their_attack(bonus - 5 * power_attack, ac, 17, *hits, 20) for bonus in set(BONUSES)}
    total = attacks[BONUSES[0]]
    for bonus in BONUSES[1:]:
        total = (total + attacks[bonus]).clip(max_outcome=most) if most else total + attacks[bonus]
    return total


def their_drops(power_attack, rounds):
    damage, total, chances = their_round(power_attack, most=350), icepool.Die([0]), []
    for _ in range(rounds):
        total = (total + damage).clip(max_outcome=350)
        chances.append(total.probability(350))
    return chances


def their_w1():
    weapon = 2 @ d(6) + 9
    damage = their_attack(9, 20, 19, (weapon - 5).clip(0), (2 @ weapon - 5).clip(0))
    return damage.mean(), damage.probability(0)


def their_w2():
    damage = their_round()
    return damage.mean(), damage.probability(0), damage.probability(">=", 150)


def their_w3():
    rounds = (their_round(on, ac, hits) for on in (False, True) for hits in [their_hits(on)] for ac in ACS)
    return [(damage.mean(), damage.probability(">=", 150)) for damage in rounds]


def their_w4():
    return their_drops(False, 10)


def their_w5():
    rolled = 40 @ d(6)
    return (icepool.Die([rolled // 2, rolled], times=[2, 3]) * 3 // 2 - 10).clip(0).probability(">=", 150)


def their_w6():
    """icepool cannot sum an endless fight, so it counts the rounds that do damage, of which few are ever needed."""
    sides = []
    for power_attack in False, True:
        damage = their_round(power_attack, most=350)
        telling, total, within = damage.reroll([0], depth="inf"), icepool.Die([0]), [0]
        while within[-1] < 1:
            total = (total + telling).clip(max_outcome=350)
            within.append(total.probability(350))
        idle, counts, by_round = float(damage.probability(0)), [1.0] + [0.0] * (len(within) - 1), []
        for _ in range(60):
            moved = [0.0, *(chance * (1 - idle) for chance in counts[:-1])]
            counts = [
                *(stay * idle + move for stay, move in zip(counts[:-1], moved, strict=False)),
                counts[-1] + moved[-1],
            ]
            by_round.append(sum(count * float(chance) for count, chance in zip(counts, within, strict=True)))
        sides.append([0.0, *by_round])
    first = float((d(20) + 6 >= d(20) + 2).probability(True))
    mine, theirs = sides
    wins = ((mine[n] - mine[n - 1]) * (1 - first * theirs[n - 1] - (1 - first) * theirs[n]) for n in range(1, 61))
    return round(sum(wins), 10)


def their_w7():
    return (100 @ d(100)).probability(">=", 5200)


def forget():
    """icepool keeps each standard die, and with it the sums already made from it."""
    icepool.d.cache_clear()


WORKLOADS = (
    ("W1 one attack", w1, their_w1, 3),
    ("W2 a full attack", w2, their_w2, 10),
    ("W3 41 ACs, Power Attack on and off", w3, their_w3, 200),
    ("W4 the round that drops 350 hp", w4, their_w4, 10),
    ("W5 40d6, saved, vulnerable, resisted", w5, their_w5, 30),
    ("W6 a duel at 350 hp", w6, their_w6, 8),
    ("W7 100d100", w7, their_w7, 500),
    ("`attack` from text, on W4", attack_calculator, their_w4, 5),
    ("`dice` from text, on W7", dice_calculator, their_w7, 100),
)


def measure(quick):
    baseline = cache(lambda theirs: timed(theirs, quick, forget, process_time))
    for name, ours, theirs, goal in WORKLOADS:
        (our_time, answer), (their_time, expected) = timed(ours, quick, clock=process_time), baseline(theirs)
        if ours in (attack_calculator, dice_calculator):
            expected = list(map(float, expected)) if isinstance(expected, list) else float(expected)
        yield Row(name, our_time, their_time, goal, agrees=answer == expected)
