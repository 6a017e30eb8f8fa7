import random

import pytest

from rulespkg.kernel.derivation import Derivation
from rulespkg.pf1.modifiers import Modifier, ability_modifier, read_modifiers, stacked


def total(typed):
    return Derivation(stacked(read_modifiers(typed))).value


@pytest.mark.parametrize(("score", "modifier"), [(1, -5), (9, -1), (10, 0), (11, 0), (15, 2), (22, 6)])
def test_an_ability_modifier_rounds_down(score, modifier):
    assert ability_modifier(score) == modifier


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("+1 morale, +2 morale", 2),
        ("+2 morale, +2 morale", 2),
        ("+1 morale, +1 luck", 2),
        ("+1 dodge, +2 dodge", 3),
        ("+2 racial, +2 racial", 4),
        ("+2 circumstance (smoke), +1 circumstance (ledge)", 3),
        ("+1, +1", 2),
        ("+1 dodge (haste), +1 dodge (Haste)", 1),
        ("+2 (charge), +2 (charge)", 2),
        ("-1, -2", -3),
        ("-1 morale, -2 morale", -2),
        ("+3 morale, -2 morale", 1),
    ],
)
def test_the_largest_of_each_type_counts_unless_the_type_adds_up(typed, expected):
    assert total(typed) == expected


def test_a_bonus_that_does_not_stack_stays_listed_and_names_its_rival():
    bless, heroism = stacked(read_modifiers("+1 morale (bless), +2 morale (heroism)"))
    assert (bless.counts, heroism.counts) == (False, True)
    assert "Heroism" in bless.text


def test_stacking_is_the_best_and_worst_of_each_type_in_any_order():
    dice = random.Random(1)
    for _ in range(200):
        given = [Modifier("", dice.randint(-4, 4), dice.choice(["luck", "morale", "untyped"])) for _ in range(7)]
        amounts = {kind: [each.amount for each in given if each.type == kind] for kind in ("luck", "morale", "untyped")}
        expected = sum(amounts.pop("untyped")) + sum(max([0, *each]) + min([0, *each]) for each in amounts.values())
        assert Derivation(stacked(given)).value == expected


@pytest.mark.parametrize(
    "typed", ["+2 luck", "LUCK +2", "luck: 2", "+ 2\u00a0Luck bonus", "\ufeff+2 luck;\r\n", "(+2 luck)", "+2 (luck)"]
)
def test_a_modifier_reads_however_it_is_typed(typed):
    assert read_modifiers(typed) == (Modifier("", 2, "luck"),)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("+1 moral", "Did you mean “morale”"), ("luck", "not a modifier"), ("+999", "out of range"), ("+1," * 51, "50")],
)
def test_a_modifier_that_cannot_be_read_is_refused_with_the_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_modifiers(typed)
