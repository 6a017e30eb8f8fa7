"""The browser's trimmed Python gives the values that this one does."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.reading import open_calculator, turn_to
from widgets import calculate
from widgets.calculators import find, modules
from widgets.declaration.running import rules_choices, run
from widgets.views.fields import folds_of

SHOWN = "values => values.map(({ dataset }) => [dataset.value, dataset.json])"


@pytest.fixture(scope="module")
def page(visitor, gallery):
    with visitor() as page:
        open_calculator(page, gallery + "dice.html", "dice")
        yield page


def in_sight(calculator, inputs):
    outcome = run(calculator, inputs)
    folds = folds_of(outcome, (), outcome.answer.hidden).values()
    return [field for fields in folds for field in fields if not field.hidden and field.control != "state"]


def other_texts(field):
    if field.control == "number":
        return [str(int(field.text or 0) + step) for step in (1, -1)] if field.text.lstrip("+-").isdigit() else ["1"]
    if field.control == "switch":
        return ["no" if field.text == "yes" else "yes"]
    if field.control == "choice":
        return [name for name, _ in reversed(field.options) if name != field.text]
    if field.control == "several":
        return []
    return [field.text.replace(digit, "4", 1) for digit in "12356789" if digit in field.text] + [*field.suggestions]


def changes(calculator):
    """The fullest rules, then up to three more changes, each of which leaves an answer."""
    inputs, made = dict(calculator.example), []
    names = [field.name for field in calculator.inputs] + list(calculator.rulings)
    for name in ["rules"] * (len(rules_choices(calculator)) > 1) + names:
        field = next((field for field in in_sight(calculator, inputs) if field.name == name), None)
        text = (
            next((each for each in other_texts(field) if run(calculator, inputs | {name: each}).answer), None)
            if field
            else None
        )
        if text is not None and len(made) < 4:
            inputs[name] = text
            made.append((field, text))
    return made


def change(form, field, text):
    if field.fold:
        form.unfold(field.fold)
    if field.control == "choice":
        form[field.name].select_option(text)
    elif field.control == "switch":
        form[field.name].set_checked(text == "yes")
    else:
        form[field.name].fill(text)
    form.live()


def assert_agrees(form, id, inputs):
    shown = {key: json.loads(data) for key, data in form.form.locator("[data-value]").evaluate_all(SHOWN)}
    assert shown == json.loads(json.dumps(calculate(id, inputs)["values"]))


@pytest.mark.parametrize("id", modules())
def test_it_gives_the_same_values_on_changed_inputs_and_after_a_press(page, id):
    calculator = find(id)
    form = turn_to(page, f"{id}.html", id).live()
    inputs = dict(calculator.example)
    for field, text in changes(calculator):
        change(form, field, text)
        inputs[field.name] = text
    assert_agrees(form, id, inputs)

    buttons = form.form.locator("[data-press]:enabled")
    assert inputs != calculator.example or buttons.count()
    for button in buttons.all()[:1]:
        button.click()
        form.live()
        # A press may roll dice, so its inputs are read back from the page.
        for field in calculator.inputs:
            if field.control not in ("several", "switch"):
                inputs[field.name] = form[field.name].input_value()
        assert_agrees(form, id, inputs)
    if id == "table-rules":
        form.click("Back to the book’s rules")
    expect(form.form).not_to_contain_text("could not work")
