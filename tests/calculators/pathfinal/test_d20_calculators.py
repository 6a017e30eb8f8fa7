import pytest

from widgets import calculate


def values(id, *keys, **inputs):
    found = calculate(id, inputs)["values"]
    return found[keys[0]] if len(keys) == 1 else tuple(found[key] for key in keys)


def notes(id, **inputs):
    return " ".join(calculate(id, inputs)["notes"])


def test_a_horizontal_throw_by_a_margin_of_5_goes_10_feet_and_ends_prone():
    assert values("throw", "feet", "prone", cmb=10, cmd=16, roll=11) == (10, True)
    assert values("throw", "feet", cmb=10, cmd=16, roll=11, holding="yes") == 15
    assert values("throw", "prone", cmb=10, cmd=16, roll=6, target_size="small")


def test_the_ruling_on_ties_decides_a_tied_hamstring():
    tied = {"cmb": 7, "cmd": 17, "roll": 10}
    assert [values("hamstring", "rounds", **tied, maneuver_tie=each) for each in ("succeeds", "fails")] == [1, 0]


def test_an_ooze_cannot_be_hamstrung():
    assert values("hamstring", "allowed", "chance", target="ooze") == (False, 0)


@pytest.mark.parametrize(
    ("inputs", "expected"),
    [
        ({}, (14, 15, 5)),
        ({"moment": "again"}, (17, 18, 5)),
        ({"moment": "another"}, (18, 18, 6)),
        ({"immune": "yes"}, (18, 18, 6)),
    ],
)
def test_scanned_lowers_ac_and_saves_against_the_scanner(inputs, expected):
    assert values("scanned", "ac", "ac_others", "save", ac=18, flat_footed_ac=15, save=6, **inputs) == expected


def test_weapon_groups_are_looked_up_either_way():
    assert values("weapon-groups", "groups", weapon="Dagger") == ["Light Blades", "Samurai", "Thrown"]
    assert "thorn bow" in values("weapon-groups", "weapons", group="bows")
    assert values("weapon-groups", "listed", weapon="katanna") is False
    assert "katana" in notes("weapon-groups", weapon="katanna")
