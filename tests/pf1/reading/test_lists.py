"""Feats and abilities as players list them."""

import pytest

from rulespkg import Creature

ROGUE = "Melee rapier +9 (1d6+2/18-20)\nBAB 3\n"
FEATS = ("Furious Focus", "Weapon Focus (greatsword)", "Power Attack")


@pytest.mark.parametrize(
    "typed",
    [
        "Feats: Furious Focus, Weapon Focus (greatsword), Power Attack\nTraits: Reactionary",
        "Feats Furious Focus, Weapon Focus (greatsword), Power Attack\nEquipment: rope, rations",
        "Feats Furious Focus, Weapon Focus (greatsword), Power Attack\nSpells: Haste, Rage",
        "Feats:\nFurious Focus\nWeapon Focus (greatsword)\nPower Attack",
        "Feats\n- Furious Focus\n- Weapon Focus (greatsword)\n- Power Attack",
        "Feats\n• Furious Focus\n• Weapon Focus (greatsword)\n• Power Attack",
        "Feats Furious\nFocus, Weapon Focus\n(greatsword), Power\nAttack",
    ],
)
def test_feats_end_where_the_player_ended_them(typed):
    creature = Creature.read(ROGUE + typed)
    assert (creature.feats, creature.special_qualities) == (FEATS, ())


@pytest.mark.parametrize("feat", ["Greater\nVital Strike", "Extra\nRage", "Improved\nPrecise Shot"])
def test_a_wrapped_feat_stays_whole(feat):
    assert Creature.read(f"{ROGUE}Feats Dodge, {feat}").feats == ("Dodge", feat.replace("\n", " "))


@pytest.mark.parametrize("before", ["", "Feats Weapon Finesse\n", "Feats Dodge, Toughness\n", "Skills Bluff +9\n"])
@pytest.mark.parametrize(
    "typed",
    [
        "Sneak attack +3d6",
        "Sneak attack: 3d6",
        "Abilities: sneak attack +3d6",
        "Special Abilities trapfinding, sneak attack +3d6",
        "Class features: Evasion, Sneak attack +3d6",
    ],
)
def test_a_class_feature_counts_wherever_it_is_listed(before, typed):
    rogue = Creature.read(ROGUE + before + typed).with_effects("flanking")
    assert float(rogue.full_attack(Creature.read("AC 16")).mean) == pytest.approx(0.8 * (1.15 * 5.5 + 10.5))


def test_a_wrapped_ability_stays_whole():
    text = "Special Attacks rage, powerful\ncharge (gore +13, 2d6+9)"
    assert Creature.read(ROGUE + text).special_attacks == ("rage", "powerful charge (gore +13, 2d6+9)")


def test_a_potion_or_a_spell_is_no_class_feature():
    text = "Spells Known (CL 9)\n3rd—haste,\nrage (DC 16)\nBase Atk +3\nGear potion of\nrage, rope"
    assert Creature.read(ROGUE + text).special_qualities == ()
