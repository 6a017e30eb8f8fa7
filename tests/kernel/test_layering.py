import pytest

from rulespkg.games import read_rules
from rulespkg.kernel.derivation import Step, derive
from rulespkg.kernel.layers import HouseRule, Layer, Parameter, Ruling, Slot, Stage, rule
from rulespkg.kernel.ruleset import Ruleset

BONUS = Parameter("bonus", "A bonus", 2, 0, 9, "here")
ORDER = Ruling("order", "Which first?", {"this-way": "This", "that-way": "That"}, "this-way", "", "here")
STAGES = Slot("stages", (Stage("multiply", None), Stage("subtract", None)))
GAME = Layer("game", "Game", rulings=(ORDER,))


@rule("score")
def score(rules, roll):
    return roll + rules.value(BONUS)


def layer(name, *effects, **more):
    return Layer(name, name, (HouseRule(name, name.title(), "", "here", effects=effects, **more),))


DOUBLE = layer("double", score.replace(lambda rules, roll: 2 * score.as_written(rules, roll)))
ZERO = layer("zero", score.replace(lambda rules, roll: 0))


def test_one_layer_can_replace_a_rule_while_another_sets_its_number():
    assert score(Ruleset(GAME), 10) == 12
    assert score(Ruleset(GAME, [DOUBLE, layer("generous", BONUS.set(5))]), 10) == 30


def test_two_layers_that_replace_one_rule_fail_when_combined_naming_both():
    with pytest.raises(ValueError, match="“Double” and “Zero” each change score"):
        Ruleset(GAME, [ZERO, DOUBLE])


def test_a_stated_resolution_settles_the_conflict_in_either_order():
    truce = layer("truce", score.replace(lambda rules, roll: 7), overrides=("double", "zero"))
    assert score(Ruleset(GAME, [DOUBLE, ZERO, truce]), 1) == score(Ruleset(GAME, [truce, ZERO, DOUBLE]), 1) == 7


def test_leaving_a_rule_out_takes_with_it_the_rules_that_need_it():
    extra = layer("extra", BONUS.set(9), needs=("double",))
    assert score(Ruleset(GAME, [DOUBLE, extra]), 1) == 20
    assert score(Ruleset(GAME, [DOUBLE, extra], left_out=["double"]), 1) == 3


def test_stages_go_where_they_ask_even_beside_a_layer_that_is_off():
    guard = layer("guard", STAGES.add(Stage("guard", None, before=("multiply", "absent"))))
    halve = layer("halve", STAGES.add(Stage("halve", None, after=("multiply",), before=("subtract",))))
    names = [stage.name for stage in Ruleset(GAME, [halve, guard]).stages(STAGES)]
    assert names == ["guard", "multiply", "halve", "subtract"]


def test_stages_that_cannot_be_ordered_are_named():
    loop = layer("loop", STAGES.add(Stage("loop", None, after=("subtract",), before=("multiply",))))
    with pytest.raises(ValueError, match="loop"):
        Ruleset(GAME, [loop]).stages(STAGES)


def test_a_ruling_is_read_as_typed_and_leaves_the_first_ruleset_alone():
    rules = Ruleset(GAME)
    assert rules.with_ruling(ORDER, "That Way").ruling(ORDER) == "that-way"
    assert rules.ruling(ORDER) == "this-way"
    with pytest.raises(ValueError, match="Did you mean “order”"):
        Ruleset(GAME, rulings={"ordre": "that-way"})


def test_a_derivation_counts_only_the_steps_that_count():
    bonus = derive(Step("a", "", 7), Step("outranked", "", 1, counts=False), Step("remark", ""))
    assert bonus.value == 7
    assert bonus.becomes(3, "halved", "").steps[-1].amount == -4


@pytest.mark.parametrize(
    "typed", ["pathfinal,three-action", " Three Action , pathFinal", "core+three_action+PATHFINAL"]
)
def test_layers_are_named_in_any_order_or_case(typed):
    assert read_rules(typed) == ("core", ("pathfinal", "three-action"))


def test_different_games_do_not_combine():
    with pytest.raises(ValueError, match="do not combine"):
        read_rules("pathfinal,scentfinder")
