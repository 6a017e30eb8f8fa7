"""A round's damage, and the chance that it drops the target. Damage below zero is healing."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from math import comb, lcm
from typing import NamedTuple

from rulespkg.kernel.odds import Odds, TooMuchWork, add_up, certain, effort, summed, ways_to_reach
from rulespkg.pf1.d20 import Chances

ROUNDS = 10
MOST_HIT_POINTS = 10_000
MOST_EFFORT = 4_000_000

Ward = int  # numbers the states of the defences that hits use up; 0 is how the target starts
Branches = dict[Ward, Odds]


class Landing(NamedTuple):
    """One way for a hit to turn out."""

    damage: Odds
    mean: Fraction
    ward: Ward = 0
    chance: Fraction | int = 1


Land = Callable[[Ward, bool], Sequence[Landing]]  # from the ward, and whether the hit is critical; keeps its answers


class Blow(NamedTuple):
    """One attack roll."""

    chances: Chances
    land: Land

    def ways(self, whole: int) -> list[int]:
        """The ways in `whole` to miss, to hit and to land a critical."""
        return [chance.numerator * (whole // chance.denominator) for chance in self.chances]

    def odds(self, ward: Ward) -> Branches:
        miss, hit, critical = self.chances
        branches = [(ward, miss, certain(0))] if miss else []
        for chance, confirmed in (hit, False), (critical, True):
            for damage, _, left, share in self.land(ward, confirmed) if chance else ():
                branches.append((left, chance if share == 1 else chance * share, damage))
        return _gathered(branches)


class Round(NamedTuple):
    """The attack rolls of a turn, in order, and the ward that the target starts with."""

    blows: Sequence[Blow]
    ward: Ward = 0


def mean_damage(attacks: Round) -> Fraction:
    """The first round's average. It needs no sums of dice, only how often each kind of hit lands on each ward."""
    whole = lcm(*(chance.denominator for blow in attacks.blows for chance in blow.chances))
    landed: dict[tuple[Land, Ward, bool], Fraction | int] = {}
    wards: dict[Ward, Fraction | int] = {attacks.ward: 1}
    for made, blow in enumerate(attacks.blows, 1):
        miss, *lands = blow.ways(whole)
        before, wards = wards, {ward: ways * miss for ward, ways in wards.items()}
        later = whole ** (len(attacks.blows) - made)
        for ward, ways in before.items():
            for critical, share in zip((False, True), lands, strict=True):
                if share and ways:
                    kind = blow.land, ward, critical
                    landed[kind] = landed.get(kind, 0) + ways * share * later
                    for landing in blow.land(ward, critical):
                        wards[landing.ward] = wards.get(landing.ward, 0) + ways * share * landing.chance
    total = sum(
        each.mean * (ways * each.chance)
        for (land, ward, critical), ways in landed.items()
        for each in land(ward, critical)
    )
    return Fraction(total, whole ** len(attacks.blows))


def round_damage(attacks: Round, most: int | None = None) -> Odds:
    """The first round's damage, less any healing. With no healing it may be capped at `most`."""
    steps = _Steps(attacks)
    steps.afford(most, rounds=1)
    return summed((1, odds) for odds in steps.round(attacks.ward, most).values())


def drop_chances(attacks: Round, hp: int, rounds: int = ROUNDS, lost: int = 0) -> list[Fraction]:
    """The chance that the target is at 0 hit points or less by the end of each round. It has `lost` some already."""
    idle, by_now = wearing_down(attacks, hp, rounds, lost)
    dropped = [Fraction(lost >= hp), *islice(by_now, rounds)]
    dropped += dropped[-1:] * (rounds + 1 - len(dropped))
    # Of n rounds, k are not idle. Whole numbers throughout, since adding such fractions one by one is slow.
    none, some, both = idle.numerator, idle.denominator - idle.numerator, idle.denominator
    ways, total = over_one_denominator(dropped)
    return [
        Fraction(sum(comb(n, k) * some**k * none ** (n - k) * ways[k] for k in range(n + 1)), both**n * total)
        for n in range(1, rounds + 1)
    ]


def wearing_down(attacks: Round, hp: int, rounds: int, lost: int = 0) -> tuple[Fraction, Iterator[Fraction]]:
    """The chance of an idle round, which changes nothing, and of a drop within 1, 2, 3… of the other rounds.

    The sequence stops when it can rise no more. Its cost is checked as far as `rounds`.
    """
    if hp > MOST_HIT_POINTS:
        raise TooMuchWork(f"That is too many hit points: the limit is {MOST_HIT_POINTS:,}.")
    steps = _Steps(attacks)
    if lost >= hp or steps.highest <= 0:
        return Fraction(0), iter(())
    steps.afford(hp, rounds)
    if steps.heals or len(steps.wards) > 1:
        return Fraction(0), steps.drops(hp, lost)
    damage = steps.round(attacks.ward, hp - lost)[attacks.ward]
    hurt = next(at for at, weight in enumerate(damage.weights) if weight and damage.low + at > 0)
    telling = Odds(damage.low + hurt, damage.weights[hurt:], sum(damage.weights[hurt:]))
    return 1 - Fraction(telling.total, sum(damage.weights)), _repeated(telling, hp - lost, _stride(rounds))


def over_one_denominator(chances: Sequence[Fraction]) -> tuple[list[int], int]:
    total = lcm(*(chance.denominator for chance in reversed(chances)))
    return [chance.numerator * (total // chance.denominator) for chance in chances], total


def _stride(rounds: int) -> int:
    return 5 if rounds <= 25 else 8


def _repeated(damage: Odds, hp: int, stride: int) -> Iterator[Fraction]:
    """Meet in the middle: 7 rounds are 5 and 2, so only a few sums are ever worked out."""
    few, many = [damage], certain(0)
    while True:
        for at in range(stride):
            if many.low + (at + 1) * damage.low >= hp:
                yield Fraction(1)
                return
            if at == len(few):
                few.append(add_up(few[at // 2], few[(at - 1) // 2], hp))
            yield Fraction(*ways_to_reach(many, few[at], hp))
        many = add_up(many, few[-1], hp)


def _gathered(branches: Iterable[tuple[Ward, Fraction | int, Odds]]) -> Branches:
    by_ward: dict[Ward, list[tuple[Fraction | int, Odds]]] = {}
    for ward, chance, odds in branches:
        by_ward.setdefault(ward, []).append((chance, odds))
    return {ward: summed(each) for ward, each in by_ward.items()}


class _Steps:
    """What each attack of a round can do, from each ward that the target can come to."""

    def __init__(self, attacks: Round) -> None:
        self.first = attacks.ward
        self.wards = [attacks.ward]
        odds: dict[Blow, dict[Ward, Branches]] = {}
        self.steps = [odds.setdefault(blow, {}) for blow in attacks.blows]
        for ward in self.wards:
            for blow, known in odds.items():
                known[ward] = blow.odds(ward)
                self.wards += (left for left in known[ward] if left not in self.wards)
            if len(self.wards) * len(odds) > 2_000:
                raise TooMuchWork("The target's defences can be used up in too many ways for exact odds.")
        every = [damage for known in odds.values() for branches in known.values() for damage in branches.values()]
        self.heals = any(damage.low < 0 for damage in every)
        self.highest = max((damage.high for damage in every), default=0)

    def round(self, ward: Ward, most: int | None) -> Branches:
        so_far: Branches | None = None
        for step in self.steps:
            so_far = _then(so_far, step.__getitem__, most) if so_far else step[ward]
        return {ward: odds.capped(most or odds.high) for ward, odds in (so_far or {ward: certain(0)}).items()}

    def drops(self, hp: int, lost: int) -> Iterator[Fraction]:
        """Round by round; with healing attack by attack, since it stops at full health and never raises the fallen."""
        rounds: dict[Ward, Branches] = {}

        def whole_round(ward: Ward) -> Branches:
            return rounds.get(ward) or rounds.setdefault(ward, self.round(ward, hp))

        standing, fallen = {self.first: certain(lost)}, Fraction(0)
        while standing:
            for step in [step.__getitem__ for step in self.steps] if self.heals else [whole_round]:
                after = {ward: odds.floored(0) for ward, odds in _then(standing, step, hp).items()}
                fallen += sum(odds.at_least(hp) for odds in after.values())
                left = {ward: odds._replace(weights=odds.weights[: hp - odds.low]) for ward, odds in after.items()}
                standing = {ward: odds for ward, odds in left.items() if any(odds.weights)}
            yield fallen / (fallen + sum(odds.at_least(0) for odds in standing.values()))

    def afford(self, hp: int | None, rounds: int) -> None:
        """Refuse before the work starts."""
        spans = [[len(odds.weights) for branches in step.values() for odds in branches.values()] for step in self.steps]
        reach = cost = 0
        for span in spans * (rounds if self.heals else 1):
            reach = min(reach + max(span), hp or 10**9)
            cost += sum(effort(reach, min(each, reach)) for each in span)
        if rounds > 1 and not self.heals:
            wide = sum(each > 1 for each in max(spans, key=len))
            sums = rounds * wide * (wide + 1) // 2 if len(self.wards) > 1 else _stride(rounds) + rounds // 6
            widest = min(reach * rounds // 2, hp or 0)
            cost = cost * min(wide, 3) + sums * effort(widest, reach if len(self.wards) > 1 else widest)
        if cost > MOST_EFFORT:
            raise TooMuchWork(
                f"Exact odds for that take {cost / MOST_EFFORT:.1f} times the limit on work. "
                "Use fewer attacks, dice or hit points."
            )


def _then(so_far: Branches, step: Callable[[Ward], Branches], most: int | None) -> Branches:
    return _gathered(
        (left, 1, add_up(before, damage, most))
        for ward, before in so_far.items()
        for left, damage in step(ward).items()
    )
