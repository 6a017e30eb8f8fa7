import random

import pytest

from tests.published import PUBLISHED
from widgets.framework.running import press

TURN = ["move", "strike", "cast", "charge", "step", "kick", "x", "2", "20", "ft", "(", ")", "(1)", "(free)", "a", "and"]
ROSTER = ["A:", "B:", "A", "B", "12", "+2", "d20", "pet of", "lair", "unaware", "delays until after", "roll-off"]


@pytest.mark.parametrize(("id", "field", "words"), [("turn", "actions", TURN), ("initiative", "combatants", ROSTER)])
def test_jumbled_words_get_a_message_or_an_answer_whose_buttons_work(id, field, words):
    dice, answered = random.Random(5), 0
    for _ in range(400):
        typed = " ".join(dice.choices([*words, ",", ";", "+", "-", "\u1680"], k=dice.randint(1, 5)))
        result = PUBLISHED.run(id, {field: typed, "rules": dice.choice(["core", "three-action"])})
        if result.answer:
            answered += 1
            assert not press(result, result.answer.buttons[0].id).errors, typed
        else:
            assert result.errors[0].name == field
    assert answered
