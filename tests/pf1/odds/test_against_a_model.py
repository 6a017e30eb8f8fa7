"""Random attacks and defences, against an icepool model that shares no code with the book, and against rolling."""

import random
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import icepool
import pytest
from icepool import d

from rulespkg import Creature, ruleset
from rulespkg.pf1.attack.rolled import resolve_attack, wound
from rulespkg.pf1.damage.target import defences_of, left_out_as_target
from rulespkg.pf1.injury.hit_points import Health
from rulespkg.pf1.odds.duel import Duel, Duelist, acts_first, duel

RULES = ruleset("pathfinal")
HIDDEN_BY = {0: "", 20: "concealment", 50: "total concealment"}


class Case(NamedTuple):
    bonuses: list[int]
    sides: int
    flat: int
    threat: int
    multiplier: int
    fire_sides: int
    miss_chance: int
    ac: int
    hp: int
    dr: int
    fire: str
    kind: str
    guard: str
    charges: int


def random_case(seed):
    rng = random.Random(seed)
    first = rng.randint(0, 14)
    return Case(
        [first - 5 * at for at in range(rng.randint(1, 2))],
        rng.choice([3, 4, 6]),
        rng.randint(-3, 5),
        rng.choice([15, 19, 20]),
        rng.choice([2, 3]),
        rng.choice([0, 3, 4]),
        rng.choice([0, 0, 20, 50]),
        rng.randint(5, 26),
        rng.randint(1, 18),
        rng.choice([0, 0, 2, 5]),
        rng.choice(["", "Resist fire 2", "Weak fire", "Strong fire", "Immune fire", "Absorb fire", "Absorb fire"]),
        rng.choice(["", "", "Immune undead traits", "Immune critical hits"]),
        rng.choice(["", "", "Guard", "Fire Guard", "Physical Guard"]),
        rng.randint(1, 2),
    )


def ours(case):
    fire = f" plus 1d{case.fire_sides} fire" if case.fire_sides else ""
    bonuses = "/".join(f"{bonus:+}" for bonus in case.bonuses)
    own = Creature.read(f"Melee axe {bonuses} (1d{case.sides}{case.flat:+}/{case.threat}-20/x{case.multiplier}{fire})")
    guard = case.guard and f"{case.guard} {case.charges}"
    clauses = [f"AC {case.ac}", f"hp {case.hp}", f"DR {case.dr}/—", case.fire, case.kind, guard]
    target = Creature.read("; ".join(filter(None, clauses))).with_effects(HIDDEN_BY[case.miss_chance])
    assert not left_out_as_target(RULES, target)
    return own.full_attack(target, RULES)


def as_round(case):
    return ours(case).round


def model_hit(case, weapon, fire, charges):
    is_nonlethal = weapon < 1
    weapon = max(weapon, 0 if "undead" in case.kind else 1)
    stops = {"Guard": (weapon, fire), "Fire Guard": (0, fire), "Physical Guard": (weapon, 0), "": (0, 0)}[case.guard]
    if charges and any(stops):
        weapon, fire, charges = weapon - stops[0], fire - stops[1], charges - 1
    by_defence = {"R": max(fire - 2, 0), "W": fire * 3 // 2, "S": max(fire // 2, 1), "I": 0, "A": -fire, "": fire}
    weapon = max(weapon - case.dr, 0)
    return weapon + (by_defence[case.fire[:1]] if fire else 0), weapon * is_nonlethal, charges


def model_wound(case, lost, bruised, damage, nonlethal):
    """A cure clears as much nonlethal damage as it heals, and comes before the hit's own."""
    lethal = damage - nonlethal
    lost, bruised = max(lost + lethal, 0), max(bruised + min(lethal, 0), 0) + nonlethal
    return (999, 0) if lost + bruised >= case.hp else (lost, bruised)


def model_attack(case, bonus, charges):
    """A die of (damage, its nonlethal part, charges left)."""

    def lands(face):
        return face == 20 or (face != 1 and face + bonus >= case.ac)

    def times(face, confirmation):
        critical = face >= case.threat and lands(confirmation) and "critical" not in case.kind
        return 0 if not lands(face) else case.multiplier if critical else 1

    def outcome(rolls):
        fire = d(case.fire_sides) if case.fire_sides else 0
        weapon = rolls @ (d(case.sides) + case.flat)
        return icepool.map(lambda w, f: model_hit(case, w, f, charges), weapon, fire) if rolls else (0, 0, charges)

    seen = icepool.map(times, d(20), d(20))
    return icepool.Die([0, seen], times=[case.miss_chance, 100 - case.miss_chance]).map(outcome).simplify()


def model(case, rounds):
    """The first round's damage, and the chance of a drop by each round."""
    attacks = {(bonus, left): model_attack(case, bonus, left) for bonus in case.bonuses for left in range(3)}

    def dealt(so_far, left, bonus):
        return attacks[bonus, left].map(lambda more, _, now: (so_far + more, now))

    def wounded(lost, bruised, left, bonus):
        return attacks[bonus, left].map(lambda more, part, now: (*model_wound(case, lost, bruised, more, part), now))

    first, standing = icepool.Die([(0, case.charges)]), icepool.Die([(0, 0, case.charges)])
    for bonus in case.bonuses:
        first = first.map(partial(dealt, bonus=bonus), star=True)
    chances = []
    for _ in range(rounds):
        for bonus in case.bonuses:
            standing = standing.map(partial(wounded, bonus=bonus), star=True)
        chances.append(standing.marginals[0].probability(999))
    return first.marginals[0], chances


@pytest.mark.parametrize("seed", range(80))
def test_the_odds_are_exactly_the_models(seed):
    case = random_case(seed)
    attacks, (damage, drops) = ours(case), model(case, 4)
    odds = attacks.damage
    assert {outcome: odds.chance(outcome) for outcome, _ in odds.outcomes()} == {
        outcome: damage.probability(outcome) for outcome, ways in damage.items() if ways
    }
    assert attacks.mean == damage.mean()
    two_totals = case.flat < 0 and case.fire == "Absorb fire"  # these are followed in floats
    assert attacks.drop_chances(4) == (pytest.approx(drops, abs=1e-12) if two_totals else drops)


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_of_a_few_heavy_blows_are_exactly_the_models(seed):
    case = random_case(seed)._replace(flat=12 + seed, hp=40 + 5 * seed, fire="Resist fire 2", guard="")
    assert ours(case).drop_chances(4) == model(case, 4)[1]


@pytest.mark.parametrize("seed", range(20))
def test_a_sweep_is_the_models_answer_at_each_ac(seed):
    case = random_case(seed)
    by_ac = ours(case).against([case.ac - 6, case.ac + 5])
    for ac, chance in by_ac.at_least(case.hp).items():
        damage, _ = model(case._replace(ac=ac), 1)
        assert (by_ac.means[ac], chance) == (damage.mean(), damage.probability(">=", case.hp))


def rolled_round(case, rolls, health, defences, rng):
    for roll in rolls:
        if health.current > 0:
            resolved = resolve_attack(
                RULES, roll, defences, lambda _, dice: dice.total([rng.randint(1, sides) for sides in dice.sides])
            )
            if damage := resolved.damage:
                health = wound(health, damage.taken, healed=damage.healed).health
            defences = resolved.after
    return health, defences


@pytest.mark.parametrize("fire", ["Weak fire", "Absorb fire"])
def test_seeded_rolling_drops_the_target_as_often_as_the_odds_say(fire):
    case, rng, fights = Case([9, 4], 6, 5, 19, 2, 4, 20, 15, 12, 2, fire, "", "Guard", 1), random.Random(1), 1500
    odds, dropped = ours(case), 0
    for _ in range(fights):
        state = Health(case.hp, case.hp), defences_of(RULES, odds.target)
        for _ in range(3):
            state = rolled_round(case, odds.rolls, *state, rng)
        dropped += state[0].current <= 0
    exact = odds.drop_chances()[2]
    assert 0.15 < exact < 0.85
    assert dropped / fights == pytest.approx(exact, abs=0.04)


@pytest.mark.parametrize(("mine", "theirs"), [(6, 2), (0, 0), (-1, 3), (25, 0), (0, 19), (0, 20)])
def test_initiative_ties_go_to_the_larger_modifier_and_then_to_a_coin(mine, theirs):
    ranks = [((one + mine, mine), (other + theirs, theirs)) for one in range(20) for other in range(20)]
    assert acts_first(mine, theirs) == Fraction(sum((a > b) * 2 + (a == b) for a, b in ranks), 800)


@pytest.mark.parametrize("guard", ["", "Guard"])
def test_a_duel_is_the_sum_over_its_rounds(guard):
    one = Case([12, 7], 6, 3, 19, 2, 0, 0, 14, 11, 0, "", "", guard, 1)
    other = Case([11], 4, 5, 20, 3, 4, 0, 13, 14, 2, "Weak fire", "", "", 1)
    mine, theirs = ([0, *model(case, 25)[1]] for case in (one, other))
    wins = sum((mine[n] - mine[n - 1]) * (1 - (theirs[n - 1] + theirs[n]) / 2) for n in range(1, 26))
    found = duel(Duelist(as_round(one), other.hp), Duelist(as_round(other), one.hp))
    assert float(found.wins) == pytest.approx(float(wins), abs=1e-12)


def test_a_side_that_cannot_be_hurt_wins_and_two_such_sides_draw():
    harmless = as_round(Case([5], 3, 0, 20, 2, 0, 0, 10, 9, 20, "", "", "", 1))
    armed = as_round(Case([5], 3, 0, 20, 2, 0, 0, 10, 9, 0, "", "", "", 1))
    assert duel(Duelist(harmless, 9), Duelist(armed, 9)) == Duel(0, 1)
    assert duel(Duelist(harmless, 9), Duelist(harmless, 9)) == Duel(0, 0)


def test_a_hopeless_side_loses_however_long_it_would_need_but_an_endless_duel_is_refused():
    scratching = as_round(Case([5], 3, 0, 20, 2, 0, 0, 10, 9, 2, "", "", "", 1))
    crushing = as_round(Case([20], 6, 50, 20, 2, 0, 0, 10, 9, 0, "", "", "", 1))
    assert duel(Duelist(scratching, 100), Duelist(crushing, 900)).wins < 1e-12
    with pytest.raises(ValueError, match="the limit is 120 rounds"):
        duel(Duelist(scratching, 900), Duelist(scratching, 900))
