"""What one press of the attack page leaves behind is there for the next, and Undo brings back what it used up."""

from tests.published import PUBLISHED
from widgets.framework.running import press

HP = 100
MISS = {"d20": 1}


def hit(damage, **more):
    return {"d20": 15, "damage_roll": damage, **more}


def lost_after_each(attack, target, *presses, effects="", rules="core"):
    """A press is a button, or the dice to apply."""
    inputs = {"attack": attack, "target": f"{target}; hp {HP}", "effects": effects, "rules": rules}
    result, lost = press(PUBLISHED.run("attack", inputs), "dice"), []
    for each in presses:
        button, typed = (each, {}) if isinstance(each, str) else ("apply", each)
        result = press(result.edited({name: str(face) for name, face in typed.items()}), button)
        assert not result.errors
        lost.append(HP - next(value.data for value in result.answer.values if value.key == "hp_left"))
    return lost


def test_images_go_one_by_one_and_stay_gone():
    near_miss = {"d20": 7}
    presses = hit(5, image_roll=2), "undo", hit(5, image_roll=3), near_miss, hit(5, image_roll=2), near_miss, hit(5)
    assert lost_after_each("club +10/+10 (1d8)", "AC 20; 2 mirror images", *presses) == [0, 0, 5, 5, 10, 10, 15]


def test_stoneskin_wears_out_across_rounds():
    presses = hit(12), hit(6), hit(12), "undo", hit(5), hit(12)
    assert lost_after_each("club +10/+5 (1d12)", "AC 15; stoneskin (CL 2)", *presses) == [2, 2, 10, 2, 3, 15]


def test_a_rend_takes_two_claws_in_one_round():
    troll = "2 claws +10 (1d4); rend (2 claws, 1d6+20)"
    presses = hit(1), hit(25), "undo", "new-round", hit(2), MISS, MISS, hit(3)
    assert lost_after_each(troll, "AC 15", *presses) == [1, 26, 1, 1, 3, 3, 3, 6]


def test_clustered_shots_meet_dr_once_a_round():
    presses = hit(6), hit(7), "undo", hit(8), hit(8), hit(8), "new-round", hit(8)
    lost = lost_after_each("longbow +15/+10/+5 (1d8)", "AC 15; DR 10/—", *presses, effects="clustered shots")
    assert lost == [0, 3, 0, 4, 12, 12, 12, 12]


def test_a_smite_doubles_its_first_hit_and_no_later_rounds():
    paladin = "club +10/+5 (1d4); smite evil (+0 attack and AC, +7 damage)"
    # The page takes a total only if the dice can show it: 15 to 18 when doubled, and otherwise 8 to 11.
    presses = MISS, hit(15), "undo", hit(18), hit(8), "new-round", hit(11)
    assert lost_after_each(paladin, "CE undead; AC 15", *presses, effects="smite evil") == [0, 15, 0, 18, 26, 26, 37]


def test_each_arrow_spends_a_guard_even_on_the_incorporeal():
    presses = hit("4 4"), hit(8)
    ghost = "incorporeal; AC 15; Guard 2"
    assert lost_after_each("+1 longbow +15/+10 (1d8)", ghost, *presses, effects="manyshot", rules="pathfinal") == [0, 4]
