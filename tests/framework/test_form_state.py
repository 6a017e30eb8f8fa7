"""Chosen creatures, toggles and a change of creature, as both front ends get them."""

import pytest

from rulespkg.pf1.ready_made import CHARACTERS
from tests.published import PUBLISHED
from widgets.framework.bindings import called, is_box
from widgets.framework.cast import Choice, sides_of
from widgets.framework.form_state import FormState
from widgets.views.cast import cast_html, views_field
from widgets.views.fields import folds_of

AXE = "greataxe +8 (1d12+4/×3); Str 17; BAB 5; rage"  # raging, it averages 10.395 against AC 17
ROGUE = "rapier +8 (1d6+2/18-20)"


def opened(id="attack", presets=(), **chosen):
    calculator = PUBLISHED.calculator(id)
    choices = {whose: Choice(called(name, text), name) for whose, (name, text) in chosen.items()}
    return FormState(
        PUBLISHED.edition, calculator, {**calculator.example, "rules": "core", **dict(presets)}, chosen=choices
    )


def in_sight(form):
    return {field.name: field for fold in folds_of(form).values() for field in fold if not field.hidden}


def toggles(form, row="character-switches"):
    field = in_sight(form)[row]
    return {words: id in field.on for id, words in field.options}


def tap(form, words):
    fields = [*in_sight(form).values(), views_field(form)]
    presses = [press for field in fields for press in (*field.options, *filter(None, [field.button]))]
    form.press(next(id for id, label in presses if label == words))


def type_in(form, **texts):
    for name, text in texts.items():
        form.set({in_sight(form)[name].key or name: text})


def value(form, key):
    return next(each.data for each in form.result.answer.values if each.key == key)


def test_a_toggle_rewrites_the_books_creature_and_the_line_says_so():
    form = opened(character=("Korga", AXE), foe=("Ghoul", "AC 17"))
    tap(form, "Rage")
    assert value(form, "mean") == pytest.approx(10.395)
    assert form.chosen["character"].text == f"Called: Korga\n{AXE}\nEffects: rage"
    assert form.own == {}
    assert "For Korga, with rage, against Ghoul" in cast_html(form)


def test_a_name_stays_text():
    assert "<b>" not in cast_html(opened(character=("<b>Korga", AXE)))


def test_what_is_ticked_stays_with_the_creature_that_it_was_ticked_for():
    form = opened()
    type_in(form, attack=ROGUE, flanking="yes")
    form.choose(opened(character=("Korga", AXE)).chosen)
    assert value(form, "bonuses") == [8]
    type_in(form, charging="yes")
    assert value(form, "bonuses") == [10]
    tap(form, "Example")
    assert (value(form, "bonuses"), form.result.typed["charging"]) == ([10], "no")
    form.choose(opened(character=("Brenna", "club +3 (1d6)")).chosen)
    assert value(form, "bonuses") == [3]


def test_a_toggle_on_a_creature_picked_here_leaves_the_books_alone():
    form = opened(character=("Korga", AXE))
    form.pick("character", called("Korga", f"{AXE}\nEffects: bless"))
    tap(form, "Rage")
    assert value(form, "bonuses") == [11]
    tap(form, "Korga")
    assert (value(form, "bonuses"), form.chosen["character"].text) == ([8], called("Korga", AXE))


def test_a_press_made_on_the_example_does_not_land_on_the_chosen_creature():
    form, example = opened(character=("Korga", AXE)), opened()
    form.press(in_sight(example)["character-switches"].options[0][0])
    assert toggles(form) == {"Rage": False, "Power Attack": False}


def test_a_toggle_keeps_its_place_and_its_size_while_it_is_off():
    form = opened(presets={"attack": AXE})
    type_in(form, effects="inspire courage +2, haste")
    tap(form, "Add")
    tap(form, "Inspire courage (+2)")
    assert list(toggles(form).items())[2:] == [("Inspire courage (+2)", False), ("Haste", True)]
    tap(form, "Inspire courage (+2)")
    assert (value(form, "bonuses"), form.result.typed["effects"]) == ([11, 11], "")


def test_add_gives_an_effect_its_new_size_and_refuses_one_that_lacks_a_size():
    form = opened(presets={"attack": f"{AXE}\nEffects: inspire courage +1"})
    type_in(form, effects="inspire courage +3")
    tap(form, "Add")
    type_in(form, effects="barkskin")
    tap(form, "Add")
    assert form.result.typed["attack"] == f"{AXE}\nEffects: inspire courage +3"
    assert "caster level" in in_sight(form)["effects"].error


def test_the_released_inputs_show_as_toggles_and_are_saved_with_the_creature():
    both = "sword +8 (1d8) or 2 claws +6 (1d4); BAB 4; pounce"
    form = opened(presets={"attack": both, "power_attack": "yes", "pounce": "yes", "routine": "2", "effects": "bless"})
    assert toggles(form) == {"Pounce": True, "Power Attack": True}
    assert toggles(form, "character-routines") == {"Sword": False, "Claws": True}
    assert not {"power_attack", "pounce", "routine"} & in_sight(form).keys()
    assert form.toggles["character"].text_to_save() == f"{both}\nEffects: power attack, pounce, bless\nRoutine: 2"
    tap(form, "Power Attack")
    tap(form, "Sword")
    assert value(form, "bonuses") == [9]


def test_the_example_answers_for_a_creature_that_cannot_and_the_cause_can_be_switched_off():
    form = opened(foe=("Ghoul", "AC 17\nEffects: scanned"))
    assert value(form, "needed") == [10, 15]
    assert "Ghoul is left out here" in cast_html(form)
    tap(form, "Scanned")
    assert value(form, "needed") == [3, 8]
    assert toggles(form, "foe-switches") == {"Scanned": False}


def test_a_creature_that_cannot_be_read_does_not_get_the_last_ones_toggles():
    form = opened("cmb", character=("Korga", AXE))
    assert "Rage" in toggles(form)
    form.choose(opened(character=("List", "eggs and milk")).chosen)
    assert "character-switches" not in in_sight(form)


def test_a_character_with_no_attack_is_not_given_the_examples():
    assert "Brenna is left out here. It gives no attack." in cast_html(opened(character=("Brenna", "Str 18")))


def test_what_the_reader_types_for_a_creature_never_puts_it_and_that_field_out_of_sight():
    form = opened("lesson-attack", character=("Korga", AXE))
    type_in(form, effects="paralyzed")
    assert (form.result.answer, in_sight(form)["effects"].text) == (None, "paralyzed")


@pytest.mark.parametrize("id", [id for id in PUBLISHED.calculators if sides_of(PUBLISHED.calculator(id))])
def test_no_calculator_is_left_without_an_answer_by_a_creature_that_it_cannot_read(id):
    form = opened(id, character=("Korga", f"{AXE}\nRoutine: 7"), foe=("List", "eggs and milk"))
    assert form.result.answer.sentence == opened(id).result.answer.sentence
    assert list(form.set_aside) == sides_of(form.calculator)


def test_the_other_games_take_no_creature():
    form = opened("persistent-damage", {"rules": "scentfinder"}, foe=("Ghoul", "AC 17"))
    assert (form.result.typed["against"], cast_html(form)) == ("", "")


SET_FOR_THE_ROGUE = {
    "extra_damage": "3d6 precision",
    "flanking": "yes",
    "bab": "3",
    "qualities": "silver",
    "effects": "haste",
}


@pytest.mark.parametrize("whole", [True, False], ids=["from the shelf", "pasted"])
def test_another_creature_in_the_box_clears_its_side_until_undo(whole):
    form = opened(presets={"attack": ROGUE})
    type_in(form, cover="cover", **SET_FOR_THE_ROGUE)
    form.set({"attack": CHARACTERS["Mace cleric"]}, whole)
    assert (value(form, "bonuses"), form.result.typed["cover"]) == ([6], "cover")
    assert {form.result.typed[name] for name in SET_FOR_THE_ROGUE} == {"", "no"}
    tap(form, "Undo")
    assert form.result.typed.items() >= SET_FOR_THE_ROGUE.items()
    assert form.result.typed["attack"] == (ROGUE if whole else CHARACTERS["Mace cleric"])


def test_a_paste_over_the_stat_block_alone_drops_the_lines_under_it():
    form = opened(presets={"attack": f"{AXE}\nEffects: rage"})
    type_in(form, attack=f"{ROGUE}\nEffects: rage")
    assert form.result.typed["attack"] == ROGUE


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (ROGUE, ROGUE.replace("+8", "+9")),
        ("", ROGUE),
        (CHARACTERS["Mace cleric"], CHARACTERS["Mace cleric"].replace("2", "3").replace("4", "5")),
    ],
    ids=["a figure", "an empty box", "a level gained"],
)
def test_editing_the_same_creature_clears_nothing(old, new):
    form = opened(presets={"attack": old, "flanking": "yes"})
    type_in(form, attack=new)
    assert form.result.typed["flanking"] == "yes"


@pytest.mark.parametrize(
    "id", [id for id in PUBLISHED.calculators if any(map(is_box, PUBLISHED.calculator(id).inputs))]
)
def test_every_box_answers_with_its_side_cleared(id):
    form = opened(id)
    for box in filter(is_box, form.calculator.inputs):
        form.set({box.name: CHARACTERS["Longbow ranger"]}, whole=True)
    assert form.result.answer
