"""Valid changes to a calculator's example, found from its declaration."""

from tests.published import PUBLISHED
from widgets.framework.form_state import FormState
from widgets.framework.running import rules_choices, run
from widgets.views.fields import folds_of


def in_sight(calculator, inputs):
    folds = folds_of(FormState(PUBLISHED.edition, calculator, inputs)).values()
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


def changes(calculator, rules_too=True):
    """The fullest rules, then a few more changes, as (field, text). Each leaves an answer."""
    inputs, made = dict(calculator.example), []
    names = [field.name for field in calculator.inputs] + list(calculator.rulings)
    for name in ["rules"] * (rules_too and len(rules_choices(calculator)) > 1) + names:
        for field in (field for field in in_sight(calculator, inputs) if field.name == name):
            text = next(
                (
                    each
                    for each in other_texts(field)
                    if run(PUBLISHED.edition, calculator, inputs | {name: each}).answer
                ),
                None,
            )
            if text is not None:
                inputs[name] = text
                made.append((field, text))
        if len(made) == 4:
            break
    return made
