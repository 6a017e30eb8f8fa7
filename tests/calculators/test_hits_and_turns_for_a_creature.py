"""The calculators for hits, turns and injury, under an edition's modifiers and for chosen creatures."""

import pytest

from rulespkg.games import ruleset
from rulespkg.kernel.dice import Dice
from rulespkg.kernel.layers import HouseRule, Layer, Stage
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.multiplying import explain_dice
from rulespkg.pf1.damage.procedure import STAGES, plan_hit
from rulespkg.pf1.damage.reading import read_damage
from rulespkg.pf1.ready_made import CHARACTERS, MONSTERS
from tests.published import PUBLISHED
from widgets import calculate
from widgets.framework.running import press

PALADIN, STALKER = "Enlarged paladin", "Gloom stalker"  # +14 (3d6+10/19–20); AC 24, DR 10/silver, bite 1d8+6
TAKING_PART = """critical damage turn stabilise attacks-of-opportunity charge-and-run concentration grid guard
    status-save average-damage level-bonus house-dr"""


def values(id, project=PUBLISHED, **inputs):
    return calculate(id, inputs, project=project)["values"]


@pytest.fixture
def table(play):
    def with_modifier(to, amount):
        return play(f'[[house-rule]]\nname = "Ours"\ntext = "So."\nmodifier = {{ to = "{to}", amount = {amount} }}')

    return with_modifier


@pytest.mark.parametrize("to", ["damage", "str"])
def test_a_tables_modifier_joins_a_weapons_dice_everywhere(table, to):
    ours = table(to, 3)
    critical = values("critical", ours, damage="1d8+4")
    assert (critical["dice"], critical["ordinary_mean"]) == ("2d8+14", 11.5)
    assert values("damage", ours, damage="1d8+4")["taken"] == 11.5
    assert values("damage", ours, damage="1d8+4", critical="x2")["taken"] == critical["mean"] == 23
    assert values("average-damage", ours, damage="1d8+4", level=6) == {"damage": 15, "critical": "2d8+20", "mean": 14.5}
    assert values("level-bonus", ours, damage="1d8+4", level=6)["roll"] == "1d8+10"
    assert values("house-dr", ours, damage="2d6+4", level=9)["taken"] == 14 - 3


def test_a_total_and_a_spell_gain_nothing_from_the_attackers_effects(table):
    ours = table("damage", 3)
    assert values("damage", ours, damage="12", effects="sickened")["taken"] == 12
    assert values("damage", ours, damage="2d6 fire", source="spell")["taken"] == 7
    assert values("level-bonus", ours, damage="12", level=6)["taken"] == 15
    assert values("house-dr", ours, damage="12", level=9)["taken"] == 9
    assert values("guard", ours, hits="12")["taken"] == 12


def test_qualities_add_no_damage():
    assert values("damage", damage="1d8", qualities="+3, flaming")["taken"] == 4.5


@pytest.mark.parametrize(("to", "amount"), [("attack", 2), ("ac", -2)])
def test_a_tables_modifier_changes_how_often_a_critical_comes(table, to, amount):
    assert values("critical", table(to, amount), damage="1d8", bonus=9, ac=20)["chance"] == pytest.approx(0.05 * 0.6)


@pytest.mark.parametrize("to", ["initiative", "dex"])
def test_a_tables_modifier_joins_initiative_wherever_the_book_adds_the_modifier(table, to):
    ours = table(to, 2)
    found = values("initiative", ours, combatants="Rogue: 12\nMage: 8+3")
    assert (found["order"], found["counts"]) == (["Mage", "Rogue"], [13, 12])
    tied = press(ours.run("initiative", {"combatants": "A: 9+1; B: 9+1"}), "roll-off").typed["combatants"]
    assert tied.count("9+1, roll-off") == 2


def test_a_tables_modifier_reaches_saves_and_combat_reflexes(table):
    assert values("status-save", table("will", 2), save="will", bonus=4, dc=17)["chance"] == 0.5
    assert values("status-save", table("will", 2), save="reflex", bonus=4, dc=17)["chance"] == 0.6
    assert values("attacks-of-opportunity", table("dex", 1), combat_reflexes="yes", dex=2)["left"] == 4


def test_the_working_of_a_critical_follows_a_layer_that_changes_criticals():
    def at_their_highest(rules, plan):
        for portion in plan.portions:
            portion.extra = Dice((), portion.extra.highest)

    stage = Stage("brutal", at_their_highest, after=("portions",), before=("minimum",))
    brutal = HouseRule("brutal", "Brutal", "", "core-criticals", effects=(STAGES.add(stage),))
    rules = ruleset("core", own=[Layer("own", "Ours", (brutal,))])
    plan = plan_hit(rules, Hit(read_damage(rules, "1d8+4 plus 1d6 fire").parts, critical=2), Defences())
    assert [step.text for step in explain_dice(plan)] == [
        "At this table, 1d8+4 physical becomes 1d8+16",
        "1d6 fire is extra damage: once only",
    ]


def test_a_chosen_characters_critical_meets_the_chosen_foe():
    found = values(
        "critical", damage="1d4", ac=5, as_character=f"{PALADIN}\nEffects: sickened", against="AC 24; DR 5/—"
    )
    assert (found["dice"], found["mean"], found["ordinary_mean"]) == ("6d6+16 slashing", 32, 13.5)
    assert found["chance"] == pytest.approx(0.1 * 0.45)


def test_a_foe_immune_to_criticals_suffers_none():
    found = values("critical", as_character=PALADIN, against="AC 15; Immune critical hits")
    assert (found["chance"], found["mean"]) == (0, 20.5)


def test_a_chosen_foe_has_house_dr_only_once_it_is_marked_as_important():
    pair = {"as_character": PALADIN, "against": "CR 9; AC 20", "rules": "three-action"}
    assert [values("damage", tier=tier, **pair)["taken"] for tier in ("pc", "major")] == [24.5, 24.5 - 3]


def test_house_dr_is_the_chosen_characters_own_and_the_foe_deals_the_hit():
    assert values("house-dr", level=20, tier="minion", as_character=PALADIN)["dr"] == 2
    assert values("house-dr", as_character=PALADIN, against=STALKER)["taken"] == 10 + 5 - 2


def test_the_level_bonus_and_average_damage_of_a_chosen_character():
    assert values("level-bonus", level=2, as_character=PALADIN) == {"bonus": 4, "roll": "3d6+14 slashing"}
    assert values("average-damage", as_character=PALADIN)["damage"] == 11 + 10 + 4


def test_a_chosen_character_brings_its_speed_class_attacks_and_effects_to_the_turn():
    def turn(actions, who=PALADIN):
        return values("turn", rules="core", actions=actions, speed=60, bab=20, as_character=who)

    assert turn("full attack")["penalties"] == [0, -5]
    assert turn("full attack", "longsword +9/+4 (1d8+4), dagger +9 (1d4+2)")["penalties"] == [-2, -7, -2]
    assert [turn(each)["legal"] for each in ("move 20 ft", "move 25 ft", "spellstrike")] == [True, False, False]
    assert not turn("move, strike", f"{PALADIN}\nEffects: staggered")["legal"]


@pytest.mark.parametrize(
    ("effects", "feet"),
    [("", (40, 80, 40)), ("staggered", (20, 0, 20)), ("entangled", (0, 0, 20)), ("stunned", (0, 0, 0))],
)
def test_how_far_a_chosen_character_gets(effects, feet):
    found = values("charge-and-run", as_character=PALADIN, effects=effects)
    assert (found["charge"], found["run"], found["withdraw"]) == feet


@pytest.mark.parametrize(("effects", "left"), [("", 5), ("flat-footed", 5), ("fatigued", 4), ("stunned", 0)])
def test_a_chosen_characters_attacks_of_opportunity(effects, left):
    quick = "AC 15; Dex 18\nFeats Combat Reflexes"
    assert values("attacks-of-opportunity", as_character=quick, effects=effects)["left"] == left


def test_a_chosen_character_stabilises_with_its_own_constitution():
    assert values("stabilise", hp=-6, constitution=30, as_character=PALADIN)["die_needed"] == 14
    assert values("stabilise", as_character="Barrow sentry")["stabilises"] == 0
    assert values("stabilise", as_character="AC 16; hp 63; regeneration 5 (fire)")["stabilises"] == 1


def test_a_chosen_foe_gives_its_cmb_size_saves_and_guard():
    assert values("concentration", cause="grappled", spell_level=3, against=STALKER)["dc"] == 10 + 17 + 3
    assert values("grid", attacker="a1", target="d1", as_character=PALADIN, against=STALKER)["feet"] == 10
    assert values("status-save", save="will", dc=17, against=f"{STALKER}\nEffects: shaken")["chance"] == 0.65
    found = values("guard", hits="9; 9; 9", against="Warded statue")
    assert (found["taken"], found["capacity"]) == (9 - 5, 2)


@pytest.mark.parametrize("id", ["hit-points", "initiative", "legendary"])
def test_a_stored_log_is_never_read_as_someone_elses(id):
    assert "as_character" not in [field.name for field in PUBLISHED.calculator(id).inputs]


@pytest.mark.parametrize("id", TAKING_PART.split())
def test_any_chosen_creature_gets_an_answer(id):
    calculator = PUBLISHED.calculator(id)
    names = {"as_character", "against"}.intersection(field.name for field in calculator.inputs)
    assert names
    for creature in (*CHARACTERS, *MONSTERS, "AC 15", "longsword +9/+4 (1d8+4)"):
        result = PUBLISHED.run(id, {**calculator.example, **dict.fromkeys(names, creature)})
        assert result.answer, (creature, result.errors)
