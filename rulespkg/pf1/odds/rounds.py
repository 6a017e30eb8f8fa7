"""A round's damage, and the chance that it drops the target. Damage below zero is healing."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, count, groupby, islice
from math import comb, lcm
from operator import mul

from rulespkg.kernel.odds import MOST_EXACT_BITS, Odds, TooMuchWork, add_up, certain, effort, summed, ways_to_reach
from rulespkg.pf1.odds.chain import Chain, afford
from rulespkg.pf1.odds.rolls import CONTACTS, RollOdds, Round
from rulespkg.pf1.odds.tallies import Tallies, are_plain

ROUNDS = 10
MOST_HIT_POINTS = 10_000
MOST_TALLIES = 100  # with more, or with few attacks and hit points, adding up whole rounds is quicker


def check_hit_points(hp: int) -> None:
    if hp > MOST_HIT_POINTS:
        raise TooMuchWork(f"That is too many hit points: the limit is {MOST_HIT_POINTS:,}.")


def mean_damage(attacks: Round) -> Fraction:
    """The first round's average."""
    return mean_damages([attacks])[0]


def mean_damages(rounds: Sequence[Round]) -> list[Fraction]:
    """Of the same attacks with different chances to hit."""
    # Past some AC nothing changes, so rounds that are alike are worked out once.
    if any(each.wounded for each in rounds):
        runs = groupby(rounds)
        return [mean for each, alike in runs for mean in [_mean_with_wounds(each)] * len(list(alike))]
    different: dict[tuple[RollOdds, ...], int] = {}
    numbers = [different.setdefault(tuple(each.rolls), len(different)) for each in rounds]
    means = _means(list(different))
    return [means[number] for number in numbers]


def _mean_with_wounds(attacks: Round) -> Fraction:
    chain = Chain(attacks, attacks.wounded[-1][0])
    chain = Chain(attacks, None) if chain.heals else chain
    afford(chain.effort_of_round)
    return chain.mean()


def _means(rounds: Sequence[Sequence[RollOdds]]) -> list[Fraction]:
    """An average needs no sums of dice, only how often each kind of hit lands on each state.

    Each list has an entry for each round. They are ways in `totals`, since adding fractions one by one is slow.
    """
    nothing, totals = [0] * len(rounds), [1] * len(rounds)
    damage, states = nothing, {0: totals}
    for rolls in zip(*rounds, strict=True):
        wholes, misses, hits, criticals, near_misses, _ = zip(*rolls, strict=True)
        # The ways for each contact to meet each state, and what comes of it.
        landed = [
            (list(map(mul, reached, ways)), rolls[0].hits(state, contact))
            for state, reached in states.items()
            for contact, ways in zip(CONTACTS, (criticals, hits, near_misses), strict=True)
            if any(map(mul, reached, ways))
        ]
        scale = lcm(*[each.average[2] for _, outcomes in landed for each in outcomes])
        growth, staying = [scale * each for each in wholes], [scale * each for each in misses]
        totals, damage = list(map(mul, totals, growth)), list(map(mul, damage, growth))
        states = {state: list(map(mul, reached, staying)) for state, reached in states.items()}
        for ways, outcomes in landed:
            mean = 0
            for each in outcomes:
                share, dealt, whole = each.average
                mean += dealt * (scale // whole)
                states[each.state] = _plus(states.get(each.state, nothing), ways, share * (scale // whole))
            damage = _plus(damage, ways, mean)
    return list(map(Fraction, damage, totals))


def _plus(sums: list[int], ways: list[int], times: int) -> list[int]:
    return [before + times * each for before, each in zip(sums, ways, strict=True)]


def round_damage(attacks: Round) -> Odds:
    """The first round's damage, less any healing."""
    chain = Chain(attacks, None)
    afford(chain.effort_of_round)
    return _first_round(chain)


def _first_round(chain: Chain) -> Odds:
    """Its chances add up to 1, even if they have been rounded."""
    damage = summed((1, odds) for odds in chain.round(0).values())
    return Odds(damage.low, damage.weights, sum(damage.weights))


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
    chain = Chain(attacks, hp)
    if lost >= hp or not chain.hurts:
        return Fraction(0), iter(())
    if not chain.is_steady:
        return Fraction(0), accumulate(chain.drops(lost, rounds), max)  # rounding must not make it fall
    widest = min(chain.outcomes[-1] * rounds // 2, hp)
    afford(chain.effort_of_round + (_stride(rounds) + rounds // 6) * effort(widest, widest) * (rounds > 1))
    if rounds > 1 and not chain.wears and are_plain(attacks.rolls, 1):
        tallies = Tallies(attacks.rolls, hp - lost, hp, min(hp * len(attacks.rolls) // 12, MOST_TALLIES))
        if tallies.complete:
            return tallies.wearing_down(attacks.rolls)
    damage = _first_round(chain)
    hurt = next((at for at, weight in enumerate(damage.weights) if weight and damage.low + at > 0), None)
    if hurt is None:  # only a hit on worn defences could hurt, and no round has enough hits
        return Fraction(0), iter(())
    telling = Odds(damage.low + hurt, damage.weights[hurt:], sum(damage.weights[hurt:]))
    by_now = accumulate(_repeated(telling, hp - lost, _stride(rounds)), max)
    return 1 - Fraction(telling.total, damage.total), by_now


def over_one_denominator(chances: Sequence[Fraction]) -> tuple[list[int], int]:
    total = lcm(*(chance.denominator for chance in reversed(chances)))
    return [chance.numerator * (total // chance.denominator) for chance in chances], total


def _stride(rounds: int) -> int:
    return 5 if rounds <= 25 else 8


def _repeated(damage: Odds, hp: int, stride: int) -> Iterator[Fraction]:
    """Meet in the middle: 7 rounds are 5 and 2, so only a few sums are ever worked out."""
    few, many = [_handy(damage)], certain(0)
    for made in count(1):
        if made * damage.low >= hp:
            yield Fraction(1)
            return
        at = (made - 1) % stride
        if made > 1 and not at:
            many = _handy(add_up(many, few[-1], hp))
        if at == len(few):
            few.append(_handy(add_up(few[at // 2], few[(at - 1) // 2], hp)))
        ways, total = ways_to_reach(many, few[at], hp)
        # Trimming must not make the unlikely impossible, or the likely certain.
        yield Fraction(min(ways or made * damage.high >= hp, total - 1), total)


def _handy(odds: Odds) -> Odds:
    """Odds too large to be added up exactly lose their tails, which are most of the work."""
    return odds.trimmed() if len(odds.weights) * odds.total.bit_length() > MOST_EXACT_BITS else odds
