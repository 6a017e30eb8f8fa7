import pytest

from widgets import calculate


def test_an_input_that_only_a_layer_uses_is_never_ignored_in_silence():
    hit = {"damage": "10 slashing", "level": 8}
    base, hybrid = calculate("damage", hit | {"rules": "core"}), calculate("damage", hit | {"rules": "three-action"})
    assert (base["values"]["taken"], hybrid["values"]["taken"]) == (10, 14)
    assert any("does not count" in note for note in base["notes"])
    assert not any("does not count" in note for note in hybrid["notes"])


def test_an_input_is_found_in_any_case_and_a_mistyped_one_is_named():
    assert calculate("Power Attack", {"BAB": "4"})["values"]["penalty"] == -2
    with pytest.raises(ValueError, match=r"^gripp: .*Did you mean “grip”"):
        calculate("power-attack", {"gripp": "ranged"})
