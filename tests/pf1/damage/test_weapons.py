import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.dice import read_dice
from rulespkg.pf1.attack.grips import GRIPS
from rulespkg.pf1.damage.weapons import dice_for_size, strength_to_damage
from rulespkg.pf1.size import HUGE, LARGE, SMALL, TINY


@pytest.mark.parametrize(
    ("medium", "size", "expected"),
    [("1d8", LARGE, "2d6"), ("2d6", LARGE, "3d6"), ("2d6", SMALL, "1d10"), ("2d4", TINY, "1d4"), ("1d3", TINY, "1")],
)
def test_weapon_dice_by_size(medium, size, expected):
    assert str(dice_for_size(read_dice(medium), size)) == expected


@pytest.mark.parametrize(("medium", "size"), [("1d8", HUGE), ("3d4", LARGE), ("2d8", SMALL)])
def test_dice_that_the_table_lacks_are_not_invented(medium, size):
    with pytest.raises(ValueError, match="no entry"):
        dice_for_size(read_dice(medium), size)


@pytest.mark.parametrize(
    ("grip", "how", "of_five", "of_minus_three"),
    [
        ("one-handed", {}, 5, -3),
        ("light", {}, 5, -3),
        ("thrown", {}, 5, -3),
        ("two-handed", {}, 7, -3),
        ("mounted-lance", {}, 5, -3),
        ("off-hand", {}, 2, -3),
        ("off-hand", {"double_slice": True}, 5, -3),
        ("sole-natural", {}, 7, -3),
        ("secondary-natural", {"double_slice": True}, 2, -3),
        ("ranged", {}, 0, -3),
        ("ranged", {"rating": 2}, 2, -3),
        ("ranged", {"rating": None}, 0, 0),
        ("touch", {}, 0, 0),
    ],
)
def test_a_strength_bonus_is_shared_out_by_grip_and_a_penalty_is_not(grip, how, of_five, of_minus_three):
    shares = [strength_to_damage(ruleset(), strength, GRIPS[grip], **how).amount for strength in (5, -3)]
    assert shares == [of_five, of_minus_three]
