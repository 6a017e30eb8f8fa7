import pytest

from rulespkg.pathfinal.combat.weapon_groups import groups_of, listed_as, weapons
from rulespkg.pathfinal.combat.weapon_lists import WEAPON_GROUPS


def test_there_are_eighteen_groups_of_the_published_lengths():
    lengths = [len(set(group.members)) for group in WEAPON_GROUPS]
    assert lengths == [22, 30, 31, 5, 30, 17, 18, 0, 26, 20, 5, 34, 6, 22, 13, 11, 26, 49]


def test_sixteen_weapons_are_in_three_groups_and_none_in_more():
    assert {name for name in weapons() if len(groups_of(name)) >= 3} == {
        *("chain spear", "chakram", "dagger", "deer horn knife", "double-chained kama", "double walking stick katana"),
        *("hanbo", "kusarigama", "monk's spade", "nodachi", "quarterstaff", "shortspear", "spear", "tiger fork"),
        *("unarmed strike", "wushu dart"),
    }
    assert max(len(groups_of(name)) for name in weapons()) == 3


def test_no_weapon_is_mistaken_for_another():
    assert [name for name in weapons() if listed_as(name.upper()) != name] == []


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Double Chained Kama", "double-chained kama"),
        ("katana (double walking stick)", "double walking stick katana"),
        ("light flail", "flail"),
        ("mace, heavy", "heavy mace"),
        ("shortsword", "short sword"),
        ("long sword", "longsword"),
        ("Monk’s spade", "monk's spade"),
        ("heavy crank crossbow", "crank crossbow (heavy)"),
        ("daggers", "dagger"),
        ("lightsaber", None),
    ],
)
def test_a_weapon_is_found_under_the_names_that_people_type(typed, name):
    assert listed_as(typed) == name


def test_every_natural_weapon_is_in_the_natural_group():
    assert [group.name for group in groups_of(listed_as("tentacle"))] == ["Natural"]
