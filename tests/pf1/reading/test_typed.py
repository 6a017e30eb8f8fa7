"""A few figures as a player types them. Whatever could change an answer is read, or asked about."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

from rulespkg import Creature
from rulespkg.games import ruleset
from rulespkg.kernel.doubts import Unclear, spans_of
from rulespkg.pf1.damage.target import defences_of, doubts_about, left_out_as_target, unread_defences
from rulespkg.pf1.reading.blocks import blocks_in
from tests.pf1.reading.layouts import LAYOUTS, generated

CORE = ruleset()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("AC - 18, hp 50", {"ac": 18, "hp": 50}),
        ("AC - 18, touch - 12, Fort - +5, Will - -1", {"ac": 18, "touch": 12, "fortitude": 5, "will": -1}),
        ("Ogre 17 AC 30 HP", {"name": "Ogre", "ac": 17, "hp": 30}),
        ("AC 17 30 hp", {"ac": 17, "hp": 30}),
        ("Goblin 2, AC 16", {"name": "Goblin 2", "ac": 16}),
        ("Troll (CR 5, AC 16, hp 63)", {"name": "Troll", "cr": "5", "ac": 16, "hp": 63}),
        ("Str 16/20, Dex 14 (+2)", {"strength": 20, "dexterity": 14}),
        ("HP 31/38", {"hp": 38, "unread": ("hp (currently 31)",)}),
        ("AC 16 (touch 12, flat-footed 14)", {"ac": 16, "touch": 12, "flat_footed": 14}),
        ("AC 16 (12 touch, 14 FF)", {"ac": 16, "touch": 12, "flat_footed": 14}),
        ("AC/T/FF 16/12/14", {"ac": 16, "touch": 12, "flat_footed": 14}),
        ("AC 18 (10 + 6 armor + 2 Dex)", {"ac": 18, "ac_parts": (("armor", 6), ("dex", 2))}),
        ("Saves +5/+3/-1", {"fortitude": 5, "reflex": 3, "will": -1}),
        ("CMB/CMD +6/19", {"cmb": 6, "cmd": 19}),
        ("HP/AC: 50/18", {"hp": 50, "ac": 18}),
        ("STR DEX CON\n18 12 14", {"strength": 18, "dexterity": 12, "constitution": 14}),
        ("AC 10+6+2 = 18", {"ac": 18}),
        ("AC 18 = 10 + 6 armor + 2 Dex", {"ac": 18, "ac_parts": (("armor", 6), ("dex", 2))}),
        ("AC 18 flat 16 touch 12", {"ac": 18, "touch": 12, "flat_footed": 16}),
        ("AC 18 FF 16 T 12", {"ac": 18, "touch": 12, "flat_footed": 16}),
        ("Str +4 (18), Cha -1 (8)", {"strength": 18, "charisma": 8}),
        ("AC 18, 50hp", {"ac": 18, "hp": 50}),
        ("hp 6d10+12 (50)", {"hp": 50, "hit_dice": 6}),
        ("18 Str, 12 Dex", {"strength": 18, "dexterity": 12}),
        ("+5 Fort, +2 Ref", {"fortitude": 5, "reflex": 2}),
        ("AC 15\nTraits: +1 Fort, +1 Will", {"ac": 15}),
        ("BAB +6/+1", {"bab": 6}),
        ("Base Atk + +10", {"bab": 10}),
        ("AC: 18; HD: 5d10+10; HP: 42", {"ac": 18, "hit_dice": 5, "hp": 42}),
        ("__AC__ 18", {"ac": 18}),
        ("AC 18\nIt rises at full hit points 1 hour after death.", {"ac": 18}),
        (
            "Ogre\nAC 17\nOwes the ferryman 3 gp.\nGear: ring of fire resistance\nDeity: none",
            {"name": "Ogre", "ac": 17},
        ),
    ],
)
def test_these_figures_are_read_and_nothing_else(text, expected):
    assert Creature.read(text) == Creature(**expected)


@pytest.mark.parametrize(
    ("text", "defences"),
    [
        ("Troll, vulnerable to fire, AC 18, hp 50", ("vulnerable to fire",)),
        ("Troll vulnerable to fire AC 18", ("vulnerable to fire",)),
        ("Wraith, incorporeal, AC 18", ("incorporeal",)),
        ("fire immunity, AC 15", ("fire immunity",)),
        ("Immune cold, fire resistance 5", ("Immune cold", "fire resistance 5")),
        ("DR 5", ("DR 5",)),
        ("AC 18 5 DR", ("5 DR",)),
        ("Imune fire, AC 18", ("Imune fire",)),
        ("AC 18 (DR 5/magic)", ("DR 5/magic",)),
        ("Goblin (prone), AC 18", ("prone",)),
        ("DR 5/magic\n--------------------\nOffense", ("DR 5/magic",)),
        ("DR: 5/silver\ndefensive_abilities: ferocity", ("DR 5/silver", "ferocity")),
        ("[DR](https://example.org) 10/good", ("DR 10/good",)),
        ("Special Qualities: Damage reduction 5/magic", ("Damage reduction 5/magic",)),
        ("AC 18; Speed 30 ft. DR 5/magic", ("DR 5/magic",)),
        ("AC 18; Senses darkvision 60 ft., immune to fire", ("immune to fire",)),
        ("AC 18; Gear club; incorporeal", ("incorporeal",)),
        ("AC 18\nFeats Dodge\nAbsorb Spirit\nImune fire", ("Imune fire",)),
        ("AC 18\nNotes: likes cheese, DR 5/magic", ("DR 5/magic",)),
        ("AC 18; bite +5 (1d6) fire resistance 5", ("fire resistance 5",)),
        ("AC 18, bite +5 (1d6), incorporeal, prone", ("incorporeal", "prone")),
        ("AC 18\nProne\nEvasion\nDR 2/-", ("Prone", "Evasion", "DR 2/-")),
        ("Ogre: DR 2/-\nAC 18", ("DR 2/-",)),
        ("AC 18\nRacial traits: resist fire 5", ("resist fire 5",)),
        ("AC 18\n- **Resistances**\n  - Fire 10\n  - Cold: 5", ("Resistances Fire 10", "Resistances Cold 5")),
        ("AC 18\n- **DR**\n  - 5/magic\n  - 10/evil", ("DR 5/magic", "DR 10/evil")),
        ("AC 18; Immune none; Weaknesses: none", ()),
        ("AC 18; Perception +5, Stealth +2, darkvision 60 ft.", ()),
    ],
)
def test_a_defence_reaches_the_defences_wherever_it_is_typed(text, defences):
    assert Creature.read(text).defences == defences


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("AC 18 7", "AC 18"),
        ("AC 18 +2", "AC 18"),
        ("AC -18", "AC 18"),
        ("AC 18/12/16", "AC 18, touch 12, flat-footed 16"),
        ("AC 24; hp 90; AC 26", "AC 24; hp 90"),
        ("AC 18; 5/magic", "AC 18; DR 5/magic"),
        ("AC 18, 5d8+4", "AC 18; HD 5"),
        ("AC 18, 50", "AC 18; hp 50"),
        ("AC 18, tuch 12", "AC 18, touch 12"),
        ("AC about 18", "AC 18"),
        ("AC 18 (prone)", "AC 18; prone"),
        ("Str +3", "Str 16"),
        ("AC 10+6+2", "AC 18"),
        ("AC 15\nThick hide: DR 2/-", "AC 15; DR 2/-"),
        ("Ogre, 18 Str", "Ogre, Str 18"),
        ("hp 30, flat 16", "hp 30, flat-footed 16"),
        ("Fire-immune troll, AC 15", "Name: Fire-immune troll; fire-immune; AC 15"),
        ("Prone goblin, AC 15", "Name: Prone goblin; prone; AC 15"),
        ("The ogre has AC 17 and 30 hp", "AC 17; hp 30"),
        ("AC 18. It is immune to fire.", "AC 18; immune to fire"),
    ],
)
def test_what_is_unclear_is_asked_about_with_its_likeliest_reading_first(text, meant):
    with pytest.raises(Unclear) as raised:
        Creature.read(text)
    assert Creature.read(raised.value.doubt.readings[0].applied_to(text)) == Creature.read(meant)


@pytest.mark.parametrize(
    ("title", "name", "classes"),
    [
        ("Elf ranger 7", "Elf ranger 7", {"ranger": 7}),
        ("Valeros, fighter 6", "Valeros", {"fighter": 6}),
        ("Torvald, human barbarian 11", "Torvald", {"barbarian": 11}),
        ("Kyra (cleric of the dawn 5)", "Kyra", {"cleric": 5}),
        ("Ezra\nLevel 4 human wizard", "Ezra", {"wizard": 4}),
        ("Mira, rogue (scout) 3/arcane trickster 2", "Mira", {"rogue": 3, "trickster": 2}),
    ],
)
def test_a_first_line_gives_a_name_and_class_levels(title, name, classes):
    creature = Creature.read(f"{title}\nlongsword +9 (1d8+4)")
    assert (creature.name, dict(creature.classes), creature.defences, len(creature.routines)) == (name, classes, (), 1)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("longsword +9 (1d8+5)\nlongbow +7 (1d8/x3)", [["longsword"], ["longbow"]]),
        ("Melee greatsword +6 (2d6+4)\ndagger +5 (1d4+3)", [["greatsword"], ["dagger"]]),
        ("Melee club +6 (1d6) or mwk heavy\nmace +5 (1d8)", [["club"], ["mwk heavy mace"]]),
        ("Melee Scimitar +9 (1d6+2 18-20), Dagger +8 (1d4+2 19-20),", [["Scimitar"], ["Dagger"]]),
        ("Melee scimitar +9 (1d6+2), dagger +8 (1d4+2),\nAC 18", [["scimitar", "dagger"]]),
        ("Greatsword\n+9/+4 (2d6+6)", [["Greatsword"]]),
        ("Ogre: AC 17, hp 30, club +7 (2d8+7)", [["club"]]),
        ("AC 17\nSkills Climb +7\nclub +7 (2d8+7)", [["club"]]),
    ],
)
def test_attacks_are_found_and_keep_their_line_breaks(text, names):
    assert [[each.name for each in routine] for routine in Creature.read(text).routines] == names


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("## Melee\n- bite +8 (1d6+2)\n- 2 claws +8 (1d4+2)", "bite +8 (1d6+2), 2 claws +8 (1d4+2)"),
        ("Flurry +8, +8, +3, +3 (1d10+3)", "Flurry +8/+8/+3/+3 (1d10+3)"),
        ("flurry (+8/+8/+3/+3) 1d10+3", "flurry +8/+8/+3/+3 (1d10+3)"),
        ("Weapon: Greatsword\nAttack: +9/+4\nDamage: 2d6+6\nCrit: 19-20", "Greatsword +9/+4 (2d6+6/19-20)"),
        ("Greatsword\nAttack: +9\nDamage: 2d6+6", "Greatsword +9 (2d6+6)"),
        ("Attack: +9\nDamage: 1d8+4", "+9 (1d8+4)"),
        ("AC 15\nAttack: +9\nDamage: 1d8+4", "AC 15; Melee +9 (1d8+4)"),
        ("sword +9; 1d8+4", "sword +9 (1d8+4)"),
        ("sword +9\n1d8+4", "sword +9 (1d8+4)"),
        ("AC 15; +11/+6 longsword (1d8+4)", "AC 15; longsword +11/+6 (1d8+4)"),
        ("Melee sword +9 (1d8+4)\nRacial traits: hardy, stonecunning", "sword +9 (1d8+4)"),
    ],
)
def test_an_attack_reads_the_same_however_it_is_laid_out(text, meant):
    assert Creature.read(text) == Creature.read(meant)


def test_a_star_between_figures_multiplies():
    [[axe]] = Creature.read("greataxe +9 (1d12+6*3)").routines
    assert (str(axe.damage[0].dice), axe.multiplier) == ("1d12+6", 3)


def test_a_ranged_touch_attack_meets_the_touch_ac_in_brackets():
    odds = Creature.read("Ranged Touch Attack +9 (10/x1)").full_attack(
        Creature.read("AC 16 (touch 12, flat-footed 14)")
    )
    assert float(odds.mean) == pytest.approx(0.9 * 10)


def test_an_attack_in_doubt_stops_a_bare_line_but_not_a_target():
    with pytest.raises(Unclear):
        Creature.read("club +7 (2d)")
    target = Creature.read("AC 17; hp 30; Melee club +7 (2d)")
    assert (target.ac, bool(target.routines[0][0].doubt)) == (17, True)


def test_another_set_of_figures_is_named_and_not_merged():
    creature = Creature.read("AC 17, hp 52\nWhen raging:\nAC 15, hp 62\nDR 2/-\nMelee club +9 (1d6)")
    assert (creature.ac, creature.hp, creature.defences, len(creature.routines)) == (17, 52, (), 1)
    assert "When raging" in left_out_as_target(CORE, creature)[0]


@pytest.mark.parametrize(
    "aside",
    [
        "Rage: DR 2/-",
        "rage: DR 2/-",
        "Rage - DR 2/-",
        "## Rage\nDR 2/-",
        "## Rage\n+4 Str\nDR 2/-",
        "## Rage\nclub +7 (1d6+3)",
        "[spoiler=Rage]DR 2/-[/spoiler]",
        "Stoneskin: DR 10/adamantine",
        "## Stoneskin\nAC 15\nDR 10/adamantine",
        "Feats Dodge\nSmite: ignores DR 5/evil",
        "With Stubborn stance: resist fire 5",
    ],
)
def test_what_stands_under_an_effects_name_is_named_and_not_counted(aside):
    creature = Creature.read(f"AC 15\nclub +5 (1d6)\n{aside}")
    assert (creature.ac, creature.defences, len(creature.routines)) == (15, (), 1)
    assert aside.removesuffix("[/spoiler]")[-4:] in left_out_as_target(CORE, creature)[0]


@pytest.mark.parametrize("line", ["Mage Armor AC 17", "Mage Armor: AC 17", "## Mage Armor\nAC 17", "AC 17 mage armor"])
def test_a_spell_that_names_an_ac_is_not_added_to_it(line):
    creature = Creature.read(f"Ezren\nhp 20\n{line}")
    assert (creature.ac, creature.defences) == (17, ())


@pytest.mark.parametrize(
    ("short", "meant"),
    [
        ("Imm fire", "Immune fire"),
        ("vuln fire", "Weaknesses vulnerability to fire"),
        ("susceptible to fire", "Weaknesses vulnerability to fire"),
        ("Fire Res 10", "Resist fire 10"),
        ("Energy Resistance, Fire (10)", "Resist fire 10"),
        ("DR 5 magic", "DR 5/magic"),
        ("cold and fire resistance 10", "Resist cold 10, fire 10"),
        ("acid, cold and fire resistance 10", "Resist acid 10, cold 10, fire 10"),
    ],
)
@pytest.mark.parametrize(
    "around",
    [
        "{}, AC 15",
        "AC 15\nFeats Dodge\n{}",
        "Ogre CR 3\nInit +1\nAC 15\nhp 30\nFort +1, Ref +1, Will +1\n{}\nMelee club +1 (1d6)\nStr 10",
        "Ogre CR 3\nInit +1\nAC 15\nhp 30\nFort +1, Ref +1, Will +1\nMelee club +1 (1d6)\n{}\nStr 10",
    ],
)
def test_a_defence_in_other_words_counts_wherever_it_stands(short, meant, around):
    assert meaning(Creature.read(around.format(short))) == meaning(Creature.read(around.format(meant)))


def doubt_in(text):
    try:
        Creature.read(text)
    except ValueError as error:
        return getattr(error, "doubt", None)
    return None


def test_an_offered_reading_changes_the_text_and_settles_its_doubt():
    rng, offered = random.Random(0), 0
    labels = (
        "AC|hp|touch|flat|FF|T|tch|Str|Dex|CMB/CMD|Fort|Will|Init|BAB|HD|tuch|AC about|Prone orc|Mage Armor|Hide: DR|"
    )
    figures = "18|+4|-3|18 12|18/12/16|+4 (18)|+4 (12)|10+6+2|5d8+4|5/magic|17 (prone)|9 or 11|50hp|14 Con|"
    for _ in range(1500):
        pairs = zip(rng.sample(labels.split("|"), 3), rng.sample(figures.split("|"), 3), strict=True)
        text = rng.choice([", ", "; ", "\n", " "]).join(map(" ".join, list(pairs)[: rng.randint(1, 3)]))
        doubt = doubt_in(text)
        for reading in doubt.readings if doubt else ():
            offered += 1
            changed = reading.applied_to(text)
            assert changed not in (None, text), (text, reading)
            assert doubt_in(changed) != doubt or len(spans_of(doubt.words, text)) > 1, (text, reading)
    assert offered > 1000


TARGETS = (
    "AC 18, touch 12, flat-footed 16; hp 50; DR 5/magic; Immune fire, cold; Resist acid 10",
    "Troll, vulnerable to fire, AC 16, hp 63 (6d8+36), Fort +11, Ref +4, Will +3",
    "Wraith\nundead, incorporeal\nAC 18 (touch 18, flat-footed 14)\n47 hp\nDR 5/silver",
    "Ogre 17 AC 30 HP hardness 5",
    "prone, fire immunity, AC: 15, HP: 20/31, CMD 19, Str 16",
)


def meaning(creature):
    """It raises if any answer would stop."""
    defences = defences_of(CORE, creature)
    for _, doubt in defences.unsure:
        raise Unclear(doubt)
    return replace(creature, name="", subtypes=(), defences=(), unread=()), defences


@pytest.mark.parametrize("text", TARGETS)
@pytest.mark.parametrize("word", ["zorp", "Zorp", "7", "+2", "-3", "1d6", "(7)", "(zorp)", "not"])
def test_an_unknown_word_or_figure_never_changes_a_target_silently(text, word):
    before = meaning(Creature.read(text))
    for gap in re.finditer(r"^|$|(?=[\s,;)])|(?<=[\n(])", text):
        changed = f"{text[: gap.start()]} {word} {text[gap.start() :]}"
        with suppress(ValueError):
            creature = Creature.read(changed)
            figures, defences = meaning(creature)
            # Brackets may make a defence one for some occasion, which is named beside the answer.
            is_named = word[0] == "(" and bool(unread_defences(CORE, creature))
            assert figures == before[0], changed
            assert defences == before[1] or is_named, changed


def test_fuzzed_text_in_any_layout_is_read_or_refused_with_a_sentence():
    rng, read = random.Random(0), 0
    extras = [*"()/+-—;,.:|*\n\t", "İ", "ß", "\0", "999999999", "0", "When raging:", "AC", "hp", "DR", "Name:", "CR"]
    for _ in range(500):
        tokens = re.findall(r"\w+|\W", rng.choice(LAYOUTS)(generated(rng)))
        start = rng.choice([0, rng.randrange(len(tokens))])
        text = tokens[start : start + rng.choice([6, 40, 2000])]
        for _ in range(rng.randint(1, 10)):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.choice([0, 1, 5])] = rng.choices(rng.choice([tokens, extras]), k=rng.randint(0, 3))
        try:
            for block in blocks_in("".join(text)):
                doubts_about(CORE, Creature.read(block))
        except ValueError as error:
            assert str(error).endswith((".", "?"))  # noqa: PT017
        else:
            read += 1
    assert read > 150


@pytest.mark.parametrize("joint", ["; ", "\n"])
@pytest.mark.parametrize(
    "attack", ["greatsword +26/+21 (2d6+30/17-20)", "Greatsword +26/+21 2d6+30", "+1 greatsword +26/+21 (2d6+30)"]
)
def test_an_attack_at_the_top_of_a_whole_block_is_not_its_name(attack, joint):
    creature = Creature.read(joint.join([attack, "BAB 16", "Init +6", "AC 33", "hp 350", "DR 10/—"]))
    assert creature.name == ""
    assert len(creature.full_attack(Creature.read("AC 20")).rolls) == 2
