import random
from fractions import Fraction
from itertools import product

import icepool
import pytest

from rulespkg.games import ruleset
from rulespkg.pathways.actions import NAMED, Deed, check_round
from rulespkg.pathways.activation import chance_to_concentrate, seconds_before, timeline
from rulespkg.pathways.defend import damage_taken
from rulespkg.pathways.initiative import Player, initiative_bonus, opening, threshold

RULES = ruleset("pathways")


def deeds(*names):
    return [Deed(NAMED[name], name) if name in NAMED else Deed(name) for name in names]


def test_the_initiative_bonus_is_the_best_of_three_attributes():
    assert initiative_bonus(1, 4, 2) == 4


def test_the_enemies_average_rounds_up_unless_the_table_says_down():
    assert threshold(RULES, [1, 1, 1, 3], 4).value == 6
    assert threshold(ruleset("pathways", {"threshold-rounding": "down"}), [1, 1, 1, 3], 4).value == 5


def test_a_tie_goes_to_the_player():
    assert opening(RULES, [Player(2, 3), Player(2, 2)], [1], 4).each == (1, 0)


def test_there_is_no_initiative_without_enemies():
    with pytest.raises(ValueError, match="at least one enemy"):
        threshold(RULES, [], 3)


@pytest.mark.parametrize("seed", range(8))
def test_initiative_odds_match_every_throw_against_the_unrounded_average(seed):
    dice = random.Random(seed)
    a, b, *enemies = (dice.randint(-2, 6) for _ in range(dice.randint(3, 7)))
    mean = Fraction(sum(enemies), len(enemies))
    throws = [(x + a >= gm + mean, y + b >= gm + mean) for x, y, gm in product(range(1, 7), repeat=3)]
    odds = opening(RULES, [Player(a), Player(b)], enemies)
    assert odds.each == tuple(Fraction(sum(each), 216) for each in zip(*throws, strict=True))
    assert odds.everyone == Fraction(throws.count((True, True)), 216)
    assert odds.nobody == Fraction(throws.count((False, False)), 216)


@pytest.mark.parametrize(
    ("names", "cost", "legal"),
    [
        (("Trip", "Precise Strike", "Flurry"), 1, True),
        (("Flurry", "Flurry", "Trip", "Trip", "Skill Maneuver"), 1, True),
        (("Flurry", "Flurry", "Flurry"), 2, False),
        (("Arcane Bolt", "Arcane Bolt"), 2, False),
        (("Arcane Bolt", "Trip"), 2, False),
        (("Dodging", "Blocking"), 2, False),
        (("Healing Potion", "Move", "Free Action", "Reaction"), 1, True),
        (("Reaction", "Reaction"), 0, False),
    ],
)
def test_a_round_holds_one_action_and_one_reaction(names, cost, legal):
    checked = check_round(RULES, deeds(*names))
    assert (checked.actions.value, checked.legal) == (cost, legal)


def test_each_free_action_is_used_once():
    assert check_round(RULES, [Deed("Free Action", "Rally"), Deed("Free Action", "Shout")]).legal
    assert not check_round(RULES, [Deed("Free Action", "Rally"), Deed("Free Action", "rally")]).legal


def test_a_dying_creature_may_use_tools_and_react_but_not_defend():
    assert check_round(RULES, deeds("Healing Potion", "Reaction", "Free Action"), dying=True).legal
    assert not check_round(RULES, deeds("Dodging"), dying=True).legal


def test_an_evocation_needs_high_magic():
    assert check_round(RULES, deeds("Reconstitute/Obliterate")).legal
    assert not check_round(RULES, deeds("Reconstitute/Obliterate"), high_magic=False).legal


def test_a_feature_can_grant_another_action():
    assert check_round(RULES, deeds("Spell", "Tool"), extra_actions=1).legal


@pytest.mark.parametrize(("name", "lands"), [("Arcane Bolt", 1), ("Heal/Harm", 2), ("Reconstitute/Obliterate", 3)])
def test_a_spell_lands_at_once_a_chant_next_round_and_an_evocation_after_two(name, lands):
    assert timeline(RULES, deeds(name))[0].lands == lands


def test_landing_costs_no_action():
    assert [each.lands for each in timeline(RULES, deeds("Chant", "Spell", "Evocation", "Spell"))] == [2, 2, 5, 5]


@pytest.mark.parametrize(("broken", "lands"), [(1, [None, 2]), (2, [None, 3]), (3, [3, 3])])
def test_a_broken_evocation_frees_the_next_round(broken, lands):
    assert [each.lands for each in timeline(RULES, deeds("Evocation", "Spell"), {broken})] == lands


def test_a_full_cycle_is_twenty_seconds():
    assert [seconds_before(each) for each in (1, 2, 3)] == [0, 20, 40]


@pytest.mark.parametrize("modifier", range(-3, 6))
def test_concentration_odds_match_icepool(modifier):
    def chance(die):
        return (die + modifier >= 5).probability(True)

    d6 = icepool.d6
    assert chance_to_concentrate(RULES, 3, modifier) == chance(d6) ** 3
    assert chance_to_concentrate(RULES, 1, modifier, advantage=True) == chance(icepool.highest(d6, d6))
    assert chance_to_concentrate(RULES, 1, modifier, disadvantage=True) == chance(icepool.lowest(d6, d6))
    assert chance_to_concentrate(RULES, 1, modifier, advantage=True, disadvantage=True) == chance(d6)


def test_the_ruling_on_naturals_reaches_concentration():
    rules = ruleset("pathways", {"natural-six": "on"})
    assert [chance_to_concentrate(rules, 1, modifier) for modifier in (-5, 9)] == [Fraction(1, 6), Fraction(5, 6)]


def test_defending_cancels_only_a_critical_hits_bonus():
    assert [damage_taken(6, 4, defending=defending).value for defending in (True, False)] == [6, 10]
