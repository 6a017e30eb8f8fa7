from dataclasses import replace
from fractions import Fraction

import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.layers import HouseRule, Layer
from rulespkg.pathfinal.damage.changes import HOUSE_RULES
from rulespkg.pathfinal.damage.criticals import STUNNING
from rulespkg.pathfinal.damage.elements import ELEMENTS, beaten_by, beats
from rulespkg.pathfinal.damage.guard import Guard, capacity, gain, guards
from rulespkg.pathfinal.damage.interactions import WEAK, caster_level_bonus
from rulespkg.pf1.damage.defence_text import read_defences
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.exposure import ac_modifiers, save_modifiers
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.reading import read_damage, read_qualities

RULES = ruleset("pathfinal")


def meeting(damage, target="", qualities="", rules=RULES, **how):
    hit = Hit(read_damage(rules, damage).parts, read_qualities(rules, qualities), **how)
    return rules, hit, read_defences(rules, target)


def outcome(*args, **how):
    return resolve(plan_hit(*meeting(*args, **how)))


def lost(*args, **how):
    result = outcome(*args, **how)
    return result.taken - result.healed


def guard_left(*args, **how):
    return {guard.name: guard.charges for guard in guards(outcome(*args, **how).after)}


def test_the_wheel():
    ring = ["fire", "ice", "wind", "earth", "lightning", "water"]
    prey = dict(zip(ring, [*ring[1:], "fire"], strict=True)) | {"shadow": "holy", "holy": "shadow"}
    assert {element: beats(element) for element in ELEMENTS} == prey | {"poison": None, "sonic": None}
    assert all(beaten_by(loser) == winner for winner, loser in prey.items())


HITS = {
    "resistance is subtracted": ("8 fire", "Resist fire 5", 3),
    "the undead absorb shadow": ("9 shadow", "undead", -9),
    "weak rounds down": ("7 fire", "Weak fire", 10),
    "strong rounds down": ("7 fire", "Strong fire", 3),
    "strong leaves at least 1": ("1 fire", "Strong fire", 1),
    "strong does not make something of nothing": ("0 fire", "Strong fire", 0),
    "resistance can take that 1": ("1 fire", "Strong fire; Resist fire 1", 0),
    "the multiplier comes before resistance": ("20 fire", "Weak fire; Resist fire 5", 25),
    "absorb disregards resistance and DR": ("20 physFire", "Absorb fire; Resist fire 5; DR 5/—", -20),
    "absorb overrides immune": ("9 fire", "Immune fire; Absorb fire", -9),
    "weak and strong to one thing cancel": ("9 fire", "Weak fire; Strong fire", 9),
    "two of the same weakness count once": ("10 fire", "Weak fire; vulnerable to fire", 15),
    "the wheel gives no interaction": ("10 water", "Absorb fire", 10),
    "all elements are the primaries alone": ("8 holy + 8 poison + 8 sonic", "Immune all elements", 16),
    "poison can be a weakness": ("10 poison", "Weak poison", 15),
    "sonic does nothing in silence": ("10 sonic", "silenced", 0),
    "nothing touches non-elemental": ("9 non-elemental", "Weak non-elemental; Immune force; Resist force 5; DR 5/—", 9),
    "weak to physical raises damage": ("10 slashing", "Weak physical", 15),
    "physical interactions leave elements alone": ("10 fire", "Immune physical", 10),
    "a weakness to fire is one to physFire": ("10 physFire", "Weak fire", 15),
    "an entry for the phys form is the exception": ("10 physFire + 4 fire", "Immune fire; Weak physFire", 15),
    "a weakness to physical alone raises physElemental damage": ("10 physIce", "Weak physical", 15),
    "immunity to physical stops physFire despite a weakness": ("10 physFire", "Immune physical; Weak fire", 0),
    "DR reduces physFire": ("11 physFire", "DR 10/—", 1),
    "DR non physIce reduces physIce": ("12 physIce", "DR 5/non physIce", 7),
    "DR non physIce reduces nothing else": ("12 + 12 physFire + 12 ice", "DR 5/non physIce", 36),
    "native resistance brings DR": ("12 physFire", "Resist fire 5", 7),
    "granted resistance brings none": ("12 physFire", "Resist fire 5 (granted)", 12),
    "a creature can lack that DR": ("12 physFire", "Resist fire 5 (no DR)", 12),
    "physFire passes DR physFire": ("12 physFire", "DR 5/physFire", 12),
    "other physical damage does not": ("12 physIce", "DR 5/physFire", 7),
    "nor does it for riding with physFire": ("12 slashing + 3 physFire", "DR 5/physFire", 10),
    "the largest DR counts": ("18 physFire", "DR 10/silver; DR 5/physFire", 8),
    "two DRs on two parts of a hit do not add up": ("7 slashing + 4 physFire", "DR 5/—; DR 10/non physFire", 6),
    "each part is multiplied before DR comes off once": ("6 slashing + 6 physFire", "Weak fire; DR 10/—", 5),
    "immunity to all statuses stops poison damage": ("9 poison", "Immune all statuses", 0),
    "unless it has an entry for poison": ("10 poison", "Immune all statuses; Weak poison", 15),
    "absorbing the Poison status absorbs the damage": ("9 poison", "Absorb poison status", -9),
    "a weakness to the Poison status is not one to the damage": ("9 poison", "Weak poison status", 9),
}


@pytest.mark.parametrize(("damage", "target", "expected"), HITS.values(), ids=HITS)
def test_hit_points_lost(damage, target, expected):
    assert lost(damage, target) == expected


def test_the_other_order_subtracts_first():
    rules = ruleset("pathfinal", {"damage-order": "subtract-first"})
    assert lost("20 fire", "Weak fire; Resist fire 5", rules=rules) == 22
    assert lost("20 fire", "Absorb fire; Resist fire 5", rules=rules) == -20


def test_no_enhancement_bonus_beats_physelemental_dr():
    assert [lost("12 physIce", dr, "+6") for dr in ("DR 5/non physIce", "DR 5/physFire", "DR 5/silver")] == [7, 7, 12]


def test_the_two_notations_differ_for_a_silver_blade():
    assert [lost("18 physFire", f"DR 10/silver; DR 5/{dr}", "silver") for dr in ("physFire", "non physFire")] == [
        18,
        13,
    ]


def test_holy_damage_the_holy_property_and_good_are_three_things():
    target = "DR 10/good; Weak holy"
    assert lost("20 physHoly", target) == lost("20", target, "physHoly") == 30 - 10
    assert lost("20", target, "holy") == lost("20", target, "good") == 20
    assert lost("20 physHoly", target, "holy") == 30


def test_pathfinders_energies_are_mapped_and_the_reader_is_told():
    target = "Resist electricity 5; Weaknesses vulnerability to cold"
    assert lost("10 ice + 10 lightning", target) == lost("10 cold + 10 electricity", target) == 20
    notes = " ".join(read_defences(RULES, target).notes + read_damage(RULES, "3 force").notes)
    for mapping in ("cold is read as ice", "electricity is read as lightning", "as Weak", "as non-elemental"):
        assert mapping in notes


def test_there_is_no_physical_form_of_non_elemental_damage():
    with pytest.raises(ValueError, match="not a known damage type"):
        read_damage(RULES, "9 physNonElemental")


@pytest.mark.parametrize(
    ("damage", "target", "change"),
    [
        ("9 slashing", "Weak physical", -4),
        ("9 physFire", "Weak fire", -4),
        ("9 physFire", "Weak fire, physical", -4),
        ("9 physFire", "Weak fire; Strong physical", -4),
        ("9 slashing + 3 fire", "Weak fire", 0),
        ("9 fire", "Weak physical", 0),
        ("9 physFire", "Strong fire, physical", 0),
    ],
)
def test_a_weakness_to_a_blow_lowers_ac_once(damage, target, change):
    assert sum(each.amount for each in ac_modifiers(*meeting(damage, target))) == change


@pytest.mark.parametrize(
    ("target", "source", "save", "caster"),
    [
        ("Weak fire", "spell", -2, 2),
        ("Strong fire", "spell", 2, 0),
        ("Resist fire 5", "spell", 0, 0),
        ("Weak fire", "supernatural", 0, 0),
    ],
)
def test_weak_and_strong_shift_the_rolls_of_spells_alone(target, source, save, caster):
    met = meeting("9 fire", target, source=source)
    assert (sum(each.amount for each in save_modifiers(*met)), caster_level_bonus(*met)) == (save, caster)


@pytest.mark.parametrize(
    ("damage", "target", "expected", "stuns"),
    [
        ("11", "Weak critical hits", 33, True),
        ("11", "Strong critical hits", 16, False),
        ("12", "Strong critical hits; Protected", 12, False),
        ("12", "Strong critical hits; Weak physical", 18, False),
        ("12", "Weak critical hits; Strong physical", 12, False),
        ("12", "Weak critical hits, physical", 36, True),
        ("12 physFire", "Weak critical hits, physical, fire", 36, True),
        ("12", "Immune critical hits; Weak physical", 18, False),
        ("12", "Weak critical hits; Guard", 0, False),
    ],
)
def test_a_critical_uses_only_the_interaction_kinder_to_the_target(damage, target, expected, stuns):
    result = outcome(damage, target, critical=2)
    assert (result.taken, STUNNING in result.notes) == (expected, stuns)


def test_an_ordinary_hit_ignores_interactions_with_criticals():
    assert lost("11", "Weak critical hits") == lost("11", "Strong critical hits") == 11


@pytest.mark.parametrize("target", ["Absorb critical hits", "Absorb sleep", "Absorb all statuses", "Weak slashing"])
def test_an_interaction_that_the_rules_do_not_define_is_refused(target):
    with pytest.raises(ValueError, match=r"absorb|all physical"):
        read_defences(RULES, target)


@pytest.mark.parametrize(
    ("damage", "target", "allows_sr", "expected"),
    [
        ("16 physical", "Immune: Magic", True, 16),
        ("16 fire", "Immune: Magic", False, 0),
        ("16 physical", "golem", True, 0),
        ("16 physical", "Immune construct traits, magic", True, 0),
        ("16 physical", "golem", False, 16),
        ("16 physical", "DR 5/bludgeoning and piercing and slashing and magic", True, 16),
        ("16 physical", "DR 5/silver", True, 11),
        ("16 piercing", "DR 5/magic", True, 16),
        ("16 piercing", "DR 5/slashing", True, 11),
    ],
)
def test_a_physical_spell_lands_like_a_magic_weapon(damage, target, allows_sr, expected):
    assert lost(damage, target, source="spell", allows_sr=allows_sr) == expected


GUARDS = {
    "1 damage spends a charge": ("1", "Guard 2", 0, {"Guard": 1}),
    "so does 100": ("100", "Guard 2", 0, {"Guard": 1}),
    "guard comes before absorb": ("9 fire", "Guard; Absorb fire", 0, {}),
    "it is spent on what would have done nothing": ("9 fire", "Guard; Immune fire", 0, {}),
    "no damage spends none": ("0 fire", "Guard", 0, {"Guard": 1}),
    "nor does what never arrives": ("9 sonic", "Guard; silenced", 0, {"Guard": 1}),
    "fire guard stops fire": ("9 fire", "Fire Guard", 0, {}),
    "fire guard stops physFire": ("9 physFire", "Fire Guard", 0, {}),
    "fire guard waits through ice": ("9 ice", "Fire Guard", 9, {"Fire Guard": 1}),
    "physical guard stops physFire": ("9 physFire", "Physical Guard; Guard", 0, {"Guard": 1}),
    "the element's guard goes first": ("9 physFire", "Physical Guard; Fire Guard", 0, {"Physical Guard": 1}),
    "a typed guard cancels its own part": ("9 slashing + 4 fire", "Fire Guard", 9, {}),
    "one plain charge cancels the whole hit": ("9 + 4 fire", "Guard 2; Fire Guard", 0, {"Guard": 1, "Fire Guard": 1}),
    "only plain guard stops non-elemental": ("9 non-elemental", "Physical Guard; Guard", 0, {"Physical Guard": 1}),
}


@pytest.mark.parametrize(("damage", "target", "expected", "left"), GUARDS.values(), ids=GUARDS)
def test_guard(damage, target, expected, left):
    assert (lost(damage, target), guard_left(damage, target)) == (expected, left)


def test_a_save_that_leaves_nothing_spares_the_guard_but_a_feeble_blow_spends_it():
    plan = plan_hit(*meeting("1d4 fire", "Guard", source="spell", saved=True))
    assert [len(guards(resolve(plan, [total]).after)) for total in (1, 2)] == [1, 0]
    feeble = plan_hit(*meeting("1d4-3", "Guard"))
    assert [guards(resolve(feeble, [total]).after) for total in (-2, 1)] == [[], []]


def test_guard_capacity_by_hit_dice():
    assert [capacity(RULES, hit_dice).value for hit_dice in (1, 3, 4, 7, 8, 20)] == [1, 1, 2, 2, 3, 6]


def test_guards_share_one_pool_but_each_nul_spell_has_room_of_its_own():
    creature, overflow = Defences(), []
    nul = [Guard(1, element, nul=True) for element in ("fire", "ice", "water", "fire")]
    for new in (Guard(1, "ice"), Guard(2), *nul):
        creature, lost_charges = gain(creature, new, most=2)
        overflow.append(lost_charges)
    assert overflow == [0, 1, 0, 0, 0, 1]
    assert sum(guard.charges for guard in guards(creature)) == 5


def test_one_hit_meets_guard_then_a_weakness_then_house_dr():
    rules, hit, target = meeting("20 physFire", "Guard 1; Weak fire", rules=ruleset("pathfinal,three-action"), level=8)
    first = resolve(plan_hit(rules, hit, replace(target, level=9)))
    second = resolve(plan_hit(rules, hit, first.after))
    assert (first.taken, second.taken) == (0, (20 + 4) * 3 // 2 - 3)


def test_a_changed_weakness_multiplier_carries_into_stacking():
    doubled = HouseRule("ours", "Ours", "Ours.", WEAK.anchor, effects=(WEAK.set(Fraction(2)),))
    rules = ruleset("pathfinal", own=[Layer("ours", "Ours", (doubled,))])
    assert [lost("10 physFire", target, rules=rules) for target in ("Weak fire", "Weak fire, physical")] == [20, 30]


def test_without_the_stacking_rule_each_weakness_multiplies():
    rules = ruleset("pathfinal", left_out=["interaction-stacking"])
    assert lost("20 physFire", "Weak fire, physical", rules=rules) == 45


@pytest.mark.parametrize("id", [each.id for each in HOUSE_RULES])
def test_any_one_rule_can_be_left_out_and_pathfinders_defences_still_work(id):
    rules = ruleset("pathfinal", left_out=[id])
    assert lost("12 slashing + 20 fire", "DR 5/—; vulnerable to fire; Resist fire 10", rules=rules) == 27


def test_strong_to_criticals_halves_the_whole_extra_when_shared_dr_has_come_off_first():
    rules = ruleset("pathfinal", {"damage-order": "subtract-first"})
    assert lost("10 slashing + 4 physFire", "DR 5/—; Strong crits", rules=rules, critical=2) == 10 - 5 + 10 // 2 + 4


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Weak: —; Strong: none; Immune: fire", "Immune fire"),
        ("“Weak fire”", "Weak fire"),
        ("Guard (2)", "Guard 2"),
        ("2 charges of Fire Guard", "Fire Guard 2"),
        ("fire absorption", "Absorb fire"),
        ("Damage Reduction 5/non-physFire", "DR 5/non physFire"),
    ],
)
def test_defences_read_as_people_write_them(typed, clean):
    assert read_defences(RULES, typed) == read_defences(RULES, clean)


def test_immunity_to_being_scanned_stops_no_damage():
    assert lost("10 fire", "Immune Scanned; Weak fire") == 15
