from fractions import Fraction

import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.layers import HouseRule, Layer, Stage
from rulespkg.pf1.damage.chances import groups, hit_odds
from rulespkg.pf1.damage.defence_text import read_defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import STAGES, VULNERABILITY, plan_hit
from rulespkg.pf1.damage.reading import read_damage, read_qualities

CORE = ruleset()
SUBTRACT_FIRST = ruleset("core", {"damage-order": "subtract-first"})


def plan(damage, target="", qualities="", rules=CORE, **how):
    hit = Hit(read_damage(rules, damage).parts, read_qualities(rules, qualities), **how)
    return plan_hit(rules, hit, read_defences(rules, target))


def taken(*args, **how):
    return resolve(plan(*args, **how)).taken


def with_house_rule(*effects):
    return ruleset(own=[Layer("ours", "Ours", (HouseRule("ours", "Ours", "Ours.", "core-damage", effects=effects),))])


def test_a_critical_multiplies_the_weapon_and_its_modifiers_but_not_extra_dice():
    critical = plan("1d8+5 plus 1d6 fire", critical=3)
    assert [str(roll.dice) for roll in critical.rolls] == ["3d8+15", "1d6"]
    assert hit_odds(critical).mean == 32


def test_precision_damage_is_added_once_and_shares_the_weapons_dr():
    assert taken("6 piercing + 10 sneak attack", "DR 15/—", critical=2) == 7


@pytest.mark.parametrize(("critical", "times", "expected"), [(2, 2, 30), (3, 2, 40), (1, 3, 30)])
def test_multipliers_add_up(critical, times, expected):
    assert taken("10", critical=critical, times=times) == expected


def test_a_labelled_bonus_is_multiplied_and_has_its_own_step():
    hit = Hit(read_damage(CORE, "10").parts, critical=2).plus(Step("Power Attack", "core-power-attack", 6))
    steps = resolve(plan_hit(CORE, hit, read_defences(CORE, ""))).derivation.steps
    assert [(step.rule, step.amount) for step in steps] == [("core-multiplying-damage", 20), ("core-power-attack", 12)]


def test_a_hit_for_less_than_one_deals_one_nonlethal():
    outcome = resolve(plan("1d4-3"), [-2])
    assert (outcome.taken, outcome.nonlethal) == (1, 1)
    assert resolve(plan("1d4-3"), [1]).nonlethal == 0
    (lethal,) = groups(plan("1d4-3"), "lethal")
    assert sum(case.chance * case.loss.mean for case in lethal.cases()) == Fraction(1, 4)


def test_the_minimum_comes_after_a_criticals_rolls_are_summed_and_before_dr():
    assert resolve(plan("1d4-3", critical=3), [-6]).taken == 1
    assert resolve(plan("1d4-3", "DR 1/—"), [-2]).taken == 0


def test_precision_damage_counts_towards_the_minimum_and_a_riders_energy_does_not():
    sneak = resolve(plan("1d4-3 plus 1d6 precision"), [-2 + 4])
    assert (sneak.taken, sneak.nonlethal) == (2, 0)
    assert [resolve(plan("1d4-3 plus 1d6 fire", target), [-2, 4]).taken for target in ("", "Immune fire")] == [5, 1]


def test_the_undead_feel_no_nonlethal_damage_but_do_feel_criticals():
    assert resolve(plan("1d4-3", "undead traits"), [0]).taken == 0
    assert taken("9 nonlethal", "construct traits") == 0
    assert taken("9 + 5 precision", "undead traits", critical=2) == 23


def test_dr_never_touches_energy():
    assert taken("7 slashing + 4 fire", "DR 10/—") == 4


def test_dr_comes_off_each_roll_and_not_off_the_mean():
    assert hit_odds(plan("1d8", "DR 5/—")).mean == Fraction(3, 4)


def test_dr_is_subtracted_once_from_a_hit_of_two_physical_types():
    assert taken("4 slashing + 9 piercing", "DR 10/—") == 3


@pytest.mark.parametrize(
    ("qualities", "dr", "gets_past"),
    [
        ("+1 holy sword", "silver", False),
        ("+3 sword", "silver", True),
        ("+2", "cold iron", False),
        ("+3", "cold iron", True),
        ("+3", "adamantine", False),
        ("+4", "adamantine", True),
        ("+4", "good", False),
        ("+5", "good and silver", True),
        ("+5", "epic", False),
        ("+6", "epic", True),
        ("+6", "bludgeoning", False),
        ("+6", "—", False),
        ("masterwork", "magic", False),
        ("+1", "magic", True),
        ("holy", "good", True),
        ("silver", "good or silver", True),
        ("silver", "good and silver", False),
        ("+3, good", "good and silver", True),
        ("mithral", "silver", True),
        ("", "slashing", True),
    ],
)
def test_what_gets_past_dr(qualities, dr, gets_past):
    assert taken("14 slashing", f"DR 10/{dr}", qualities) == (14 if gets_past else 4)


def test_of_several_drs_the_best_that_applies_counts():
    assert taken("20", "DR 10/silver; DR 5/—") == 10
    assert taken("20", "DR 10/silver; DR 5/—", "silver") == 15


def test_dr_reduces_a_spells_physical_damage_but_not_a_supernatural_abilitys():
    assert taken("12 slashing", "DR 5/—", source="spell") == 7
    assert taken("12 slashing", "DR 5/—", source="supernatural") == 12


def test_two_resistances_do_not_add_up():
    assert taken("25 fire", "Resist fire 10, fire 20 (granted)") == 5


def test_vulnerability_comes_before_resistance_unless_the_table_rules_otherwise():
    target = "Resist fire 10; vulnerable to fire"
    assert taken("20 fire", target) == 20
    assert taken("20 fire", target, rules=SUBTRACT_FIRST) == 15
    assert resolve(plan("20 fire", target)).derivation.steps[-1].rule == "core-damage-order"


def test_every_step_rounds_down_in_turn():
    # 23 → 11 saved → 5 incorporeal → 7 vulnerable → 5 resisted
    assert taken("23 fire", "incorporeal; vulnerable fire; Resist fire 2", source="spell", saved=True) == 5


@pytest.mark.parametrize(
    ("damage", "qualities", "source", "expected"),
    [
        ("13", "", "weapon", 0),
        ("13", "+1", "weapon", 6),
        ("13", "ghost touch", "weapon", 13),
        ("13 fire", "", "spell", 6),
        ("13 force", "", "spell", 13),
    ],
)
def test_what_reaches_the_incorporeal(damage, qualities, source, expected):
    assert taken(damage, "incorporeal", qualities, source=source) == expected


def test_only_ghost_touch_scores_a_critical_on_the_incorporeal():
    assert taken("10 + 6 precision", "incorporeal", "+1", critical=2) == 5
    assert taken("10 + 6 precision", "incorporeal", "+1 ghost touch", critical=2) == 26


@pytest.mark.parametrize("kind", ["ooze", "elemental"])
def test_oozes_and_elementals_take_neither_criticals_nor_precision_damage(kind):
    assert taken("10 + 6 precision", f"Immune {kind} traits", critical=3) == 10


def test_swarms_by_the_size_of_their_members():
    assert [taken(f"9 {form}", "Tiny swarm") for form in ("slashing", "bludgeoning")] == [4, 9]
    assert taken("9 bludgeoning + 3 fire", "Diminutive swarm") == 3


def test_immunity_to_a_form_of_damage_does_not_stop_a_blow_that_has_another():
    jelly = "Immune slashing and piercing damage"
    assert [taken(damage, jelly) for damage in ("8 slashing", "8 B/P/S")] == [0, 8]


def test_a_golem_is_immune_only_to_spells_that_allow_spell_resistance():
    assert [taken("9 acid", "Immune magic", source="spell", allows_sr=sr) for sr in (True, False)] == [0, 9]


def test_an_object_halves_energy_and_subtracts_its_hardness():
    assert taken("30 fire", "object; hardness 5") == 10
    assert [taken("12", "hardness 10", qualities) for qualities in ("adamantine", "+4")] == [12, 2]


def test_a_total_that_the_dice_cannot_show_is_refused():
    with pytest.raises(ValueError, match="4 to 11, not 12"):
        resolve(plan("1d8+3"), [12])
    with pytest.raises(ValueError, match="needs 2 totals"):
        resolve(plan("1d8 plus 1d6 fire"), [3])


def test_a_house_rule_can_change_the_multiplier_or_insert_a_stage():
    def cap(rules, planned):
        for portion in planned.open:
            planned.change(portion, "No blow deals over 10", "core-damage", lambda amount: min(amount, 10))

    assert taken("7 fire", "vulnerable fire", rules=with_house_rule(VULNERABILITY.set(Fraction(2)))) == 14
    capped = with_house_rule(STAGES.add(Stage("cap", cap, after=("save",), before=("immunity",))))
    assert taken("30", "DR 4/—", rules=capped) == 6
