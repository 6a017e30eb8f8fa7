"""The `effect` calculator. “Without” is checked against the attack calculator, given a creature that never had it."""

import pytest

from rulespkg.games import ruleset
from rulespkg.pf1.effects.catalogue import every_effect
from tests.published import PUBLISHED
from widgets import calculate

FOE = "CE Medium undead; AC 20; DR 5/silver"
SWORD = "+1 longsword +11/+6 (1d8+4/19-20)"
RAPIER = "rapier +8 (1d6+2/18-20)"


def weigh(effect, attack=SWORD, target=FOE, **more):
    return calculate("effect", {"effect": effect, "attack": attack, "target": target, **more})


def means(result):
    return result["values"]["without"], result["values"]["with"]


def mean(attack, target=FOE, **more):
    return calculate("attack", {"attack": attack, "target": target, **more})["values"]["mean"]


def test_a_bonus_to_hit_is_worth_what_the_faces_say():
    # A 6 on a hit and as much again on a confirmed 20, hitting on 10 faces and then on 12.
    assert means(weigh("heroism", "club +4 (1d1+5)", "AC 15")) == pytest.approx((6 * 0.5 * 1.05, 6 * 0.6 * 1.05))


@pytest.mark.parametrize(
    ("effect", "having", "lacking"),
    [
        ("flaming", "+1 flaming longsword +11/+6 (1d8+4/19-20 plus 1d6 fire)", SWORD),
        ("icy burst", "+1 icy burst longsword +11/+6 (1d8+4/19-20 plus 1d6 cold)", SWORD),
        ("holy", "+1 holy longsword +11/+6 (1d8+4/19-20)", SWORD),
        ("holy", "+1 holy longsword +11/+6 (1d8+4/19-20 plus 2d6)", SWORD),
        ("bane weapon", "+1 undead-bane longsword +11/+6 (1d8+4/19-20)", SWORD),
        ("keen", "+1 keen longsword +11/+6 (1d8+4/17-20)", SWORD),
        ("speed", "+1 speed longsword +11/+11/+6 (1d8+4/19-20)", SWORD),
        ("critical focus", f"{SWORD}; Feats Critical Focus", SWORD),
        ("favored enemy", f"{SWORD}; favored enemy (undead +4)", SWORD),
        ("rend", "2 claws +11 (1d6+6); rend (2 claws, 1d6+9)", "2 claws +11 (1d6+6)"),
        ("haste", f"{SWORD}\nEffects: hasted, bless", f"{SWORD}\nEffects: bless"),
        ("flurry of blows", "Temple monk\nRoutine: 2", "Temple monk"),
    ],
)
@pytest.mark.parametrize("rules", ["core", "pathfinal,three-action"])
def test_without_is_the_creature_that_never_had_it(effect, having, lacking, rules):
    without, with_it = means(weigh(effect, having, rules=rules))
    assert (without, with_it) == (mean(lacking, rules=rules), mean(having, rules=rules))
    assert without < with_it


def test_a_foe_loses_what_its_defences_state_and_whatever_implies_it():
    assert means(weigh("blur", target="AC 20; blur", on="foe"))[0] == mean(SWORD, "AC 20")
    wary = weigh("uncanny dodge", target="Greataxe barbarian", target_effects="flat-footed", on="foe")
    assert means(wary) == (mean(SWORD, "AC 16"), mean(SWORD, "AC 18"))


def test_a_chosen_character_uses_its_own_size_unless_one_is_typed():
    rogue = f"{RAPIER}; sneak attack +5d6"
    own, typed = (weigh(each, as_character=rogue, effects="flanking") for each in ("sneak attack", "sneak attack +1d6"))
    assert means(own) == (mean(RAPIER, flanking=True), mean(rogue, flanking=True))
    assert means(typed)[1] == mean(f"{RAPIER}; sneak attack +1d6", flanking=True)


def test_a_chosen_character_that_lacks_it_is_told_so():
    lent = weigh("sneak attack", as_character=RAPIER, effects="flanking")
    assert means(lent)[1] == mean(f"{RAPIER}; sneak attack +3d6", flanking=True)
    assert "sneak attack (+3d6)" in lent["notes"][0]
    assert "does not list Vital Strike" in weigh("vital strike", as_character="Mace cleric")["notes"][0]


def test_an_archers_feat_is_weighed_with_the_bow():
    result = weigh("manyshot", as_character="Longbow ranger")
    assert means(result)[1] == mean("Longbow ranger\nEffects: manyshot\nRoutine: 2")
    assert "longbow" in result["notes"][0]


@pytest.mark.parametrize(
    ("effect", "attack"),
    [
        ("enlarge person", "Enlarged paladin"),
        ("rapid shot", "longbow +10/+10/+5 (1d8+3/×3)"),
        ("rage", "AC 14 (+6 armor, -2 rage)\nMelee greataxe +13 (1d12+10/×3)"),
    ],
)
def test_what_the_figures_hold_is_said_to_be_there_and_is_not_added(effect, attack):
    result = weigh(effect, attack)
    assert result["answer"].startswith("The printed figures hold")
    assert means(result) == (mean(attack), mean(attack))


def test_rage_changes_the_figures_that_its_rule_names():
    found = weigh("rage", "Greataxe barbarian", "Fen brute")["values"]
    assert [found.get(key) for key in ("ac", "fortitude", "reflex", "will", "cmb", "hp")] == [-2, 2, None, 2, 2, 10]
    assert found["taken_with"] == mean("Fen brute", "AC 16")


def test_a_bonus_against_evil_is_refused_against_a_beast():
    found = weigh("protection from evil", "Mace cleric", "Thicket boar")["values"]
    assert found["refused"] == ["Protection from evil: the foe is not evil"]
    assert "ac" not in found


def test_what_a_defence_takes_away_is_named():
    found = weigh("improved uncanny dodge", "Alley rogue", "Greataxe barbarian", on="foe", effects="flanking")["values"]
    assert sorted(reason.partition(":")[0] for reason in found["refused"]) == ["Flanking", "Sneak attack"]


@pytest.mark.parametrize("on", ["you", "foe"])
def test_every_effect_in_the_book_can_be_weighed(on):
    for name in every_effect(ruleset("core")):
        result = PUBLISHED.run("effect", {"effect": name, "on": on, "attack": "Mace cleric", "target": "Thicket boar"})
        assert result.answer, (name, result.errors)
        assert name in result.answer.sentence.lower()
