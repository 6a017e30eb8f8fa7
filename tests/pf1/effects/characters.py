"""Characters of our own, laid out as NPC books, Hero Lab and forum posts lay theirs out."""

BARBARIAN = """Hill Reaver CR 6
XP 2,400
Half-orc barbarian 7
CN Medium humanoid (human, orc)
Init +1; Senses darkvision 60 ft.; Perception +10
DEFENSE
AC 16, touch 9, flat-footed 15 (+7 armor, +1 Dex, –2 rage)
hp 86 (7d12+35)
Fort +10, Ref +4, Will +5
Defensive Abilities improved uncanny dodge, orc ferocity, trap sense +2; DR 1/—
OFFENSE
Speed 40 ft.
Melee +1 greataxe +16/+11 (1d12+11/×3) or mwk dagger +15/+10 (1d4+7/19–20)
Ranged mwk composite longbow +9/+4 (1d8+5/×3)
Special Attacks rage (18 rounds/day), rage powers (powerful blow +2, quick reflexes, scent)
TACTICS
Before Combat The reaver drinks her potion of bull's strength if she has the time.
During Combat She rages at once, and uses Power Attack on anyone without a shield.
Base Statistics When not raging, the barbarian's statistics are AC 18, touch 11, flat-footed 17; hp 72; Fort +8, \
Will +3; Melee +1 greataxe +14/+9 (1d12+8/×3) or mwk dagger +13/+8 (1d4+5/19–20); Str 20, Con 14; CMB +12; CMD 23.
STATISTICS
Str 24, Dex 13, Con 18, Int 8, Wis 10, Cha 10
Base Atk +7; CMB +14; CMD 23
Feats Furious Focus, Power Attack, Vital Strike, Weapon Focus (greataxe)
Skills Climb +12, Perception +10
SQ fast movement, weapon familiarity
Combat Gear potion of bull's strength; Other Gear +1 breastplate, +1 greataxe, belt of giant strength +2, 40 gp"""

DRUID = """Fen Warden CR 8
XP 4,800
Human druid 9
N Medium humanoid (human)
Init +1; Senses Perception +16
DEFENSE
AC 22, touch 12, flat-footed 21 (+4 armor, +1 deflection, +1 Dex, +4 natural, +2 shield)
hp 66 (9d8+22)
Fort +9, Ref +5, Will +11; +4 vs. fey and plant-targeted effects
Immune poison
OFFENSE
Speed 20 ft.
Melee +1 scimitar +11/+6 (1d6+5/18–20)
Special Attacks wild shape 3/day
Druid Spells Prepared (CL 9th; concentration +13)
5th—stoneskin
2nd—barkskin, bull's strength, cat's grace
TACTICS
Before Combat The warden casts barkskin and bull's strength.
Base Statistics Without barkskin and bull’s strength, the druid’s statistics are AC 18, touch 12, flat-footed 17; \
Melee +1 scimitar +9/+4 (1d6+3/18–20); Str 14; CMB +8; CMD 20.
STATISTICS
Str 18, Dex 12, Con 14, Int 10, Wis 19, Cha 8
Base Atk +6; CMB +10; CMD 22
Feats Combat Casting, Natural Spell, Power Attack
Other Gear hide armor, heavy wooden shield, ring of protection +1"""

WIZARD = """Tower Adept CR 8
XP 4,800
Elf evoker 9
LE Medium humanoid (elf)
Init +3; Senses low-light vision; Perception +5
DEFENSE
AC 19, touch 14, flat-footed 16 (+4 armor, +1 deflection, +3 Dex, +1 natural)
hp 58 (9d6+24)
Fort +5, Ref +7, Will +7; +2 vs. enchantments
DR 10/adamantine (90 points); Immune sleep
OFFENSE
Speed 30 ft.
Melee mwk rapier +4 (1d6–1/18–20)
Ranged longbow +7 (1d8–1/×3)
Wizard Spells Prepared (CL 9th; concentration +14)
4th—stoneskin
2nd—blur, mirror image
1st—mage armor, shield
TACTICS
Before Combat The adept casts mage armor and stoneskin.
During Combat He casts mirror image, then haste.
Base Statistics Without mage armor and stoneskin, the wizard's statistics are AC 15, touch 14, flat-footed 12; DR none.
STATISTICS
Str 8, Dex 16, Con 12, Int 20, Wis 10, Cha 10
Base Atk +4; CMB +3; CMD 17
Feats Arcane Strike, Scribe Scroll, Toughness
Combat Gear wand of magic missile (CL 5th, 20 charges); Other Gear amulet of natural armor +1, ring of protection +1"""

MONK = """Gate Keeper CR 7
XP 3,200
Dwarf monk 8
LN Medium humanoid (dwarf)
Init +2; Senses darkvision 60 ft.; Perception +14
DEFENSE
AC 19, touch 18, flat-footed 16 (+1 armor, +2 Dex, +1 dodge, +2 monk, +3 Wis)
hp 55 (8d8+16)
Fort +8, Ref +8, Will +9
Defensive Abilities defensive training (+4 dodge bonus to AC vs. giants), evasion; Immune disease
OFFENSE
Speed 40 ft.
Melee unarmed strike +11/+6 (1d10+4) or unarmed strike flurry of blows +11/+11/+6/+6 (1d10+4)
Ranged shuriken flurry of blows +8/+8/+3/+3 (1d2+4)
Special Attacks +1 on attack rolls against goblinoid and orc humanoids, flurry of blows, stunning fist (8/day, DC 17)
STATISTICS
Str 18, Dex 14, Con 14, Int 10, Wis 16, Cha 6
Base Atk +6; CMB +12; CMD 28
Feats Deflect Arrows, Dodge, Improved Unarmed Strike, Power Attack, Stunning Fist, Weapon Focus (unarmed strike)
SQ fast movement, high jump, ki pool (7 points, cold iron/magic/silver), maneuver training, slow fall 40 ft.
Gear bracers of armor +1"""

ARCHER = """Wall Archer CR 8
XP 4,800
Human fighter 9
LN Medium humanoid (human)
Init +5; Senses Perception +9
DEFENSE
AC 21, touch 15, flat-footed 16 (+6 armor, +5 Dex)
hp 72 (9d10+18)
Fort +7, Ref +8, Will +4; +2 vs. fear
Defensive Abilities bravery +2
OFFENSE
Speed 30 ft.
Melee mwk longsword +13/+8 (1d8+3/19–20)
Ranged +3 composite longbow +20/+15 (1d8+9/×3) or
+3 composite longbow +18/+18/+13 (1d8+9/×3)
Special Attacks weapon training (bows +2, heavy blades +1)
STATISTICS
Str 14, Dex 20, Con 12, Int 10, Wis 12, Cha 8
Base Atk +9; CMB +11; CMD 26
Feats Clustered ShotsUC, Deadly Aim, Manyshot, Point-Blank Shot, Precise Shot, Rapid Shot, Vital Strike, \
Weapon Focus (longbow), Weapon Specialization (longbow)
SQ armor training 2
Other Gear mwk breastplate, +3 composite longbow (+2 Str) with 40 arrows, belt of incredible dexterity +2"""

PALADIN = """Ser Ilvane
Female human paladin 8
LG Medium humanoid (human)
Init +0; Senses Perception +1
Aura courage (10 ft.), resolve (10 ft.)
--------------------
Defense
--------------------
AC 23, touch 11, flat-footed 23 (+10 armor, +1 deflection, +2 shield)
hp 68 (8d10+16)
Fort +11, Ref +6, Will +10
Immune charm, disease, fear
--------------------
Offense
--------------------
Speed 30 ft. (20 ft. in armor)
Melee +1 holy longsword +14/+9 (1d8+5/19-20 plus 2d6 vs. evil) or
   lance +12/+7 (1d8+6/×3)
Special Attacks channel positive energy 4/day (DC 18, 4d6), smite evil 3/day (+4 attack and AC, +8 damage)
Paladin Spell-Like Abilities (CL 8th; concentration +12)
   At will—detect evil
Paladin Spells Prepared (CL 5th; concentration +9)
   2nd—eagle's splendor
   1st—bless, divine favor
--------------------
Statistics
--------------------
Str 18, Dex 10, Con 12, Int 10, Wis 10, Cha 18
Base Atk +8; CMB +12; CMD 23
Feats Cleave, Power Attack, Toughness, Weapon Focus (longsword)
SQ divine bond (weapon +2, 1/day), lay on hands 8/day (4d6), mercies (fatigued, staggered)
Other Gear +1 full plate, heavy steel shield, +1 holy longsword, headband of alluring charisma +2
--------------------
Special Abilities
--------------------
Power Attack -3/+6 Trade accuracy for damage.
Smite Evil (3/day) (Su) +4 to hit, +8 to damage, +4 deflection to AC."""

CAVALIER = """Banner Rider CR 6
XP 2,400
Human cavalier (order of the lion) 7
LN Medium humanoid (human)
Init +1; Senses Perception +0
DEFENSE
AC 22, touch 11, flat-footed 21 (+9 armor, +1 Dex, +2 shield)
hp 57 (7d10+14)
Fort +7, Ref +3, Will +2
OFFENSE
Speed 20 ft.
Melee +1 lance +13/+8 (1d8+5/×3) or mwk longsword +12/+7 (1d8+4/19–20)
Ranged light crossbow +8 (1d8/19–20)
Special Attacks banner +2, cavalier's charge, challenge 3/day (+7 damage, +2 dodge AC), tactician 2/day (6 rounds)
STATISTICS
Str 18, Dex 12, Con 14, Int 10, Wis 10, Cha 12
Base Atk +7; CMB +11; CMD 22
Feats Mounted Combat, Power Attack, Ride-By Attack, Spirited Charge, Weapon Focus (lance)
SQ expert trainer +3, mount (horse)"""

BARD = """Road Singer CR 7
XP 3,200
Half-elf bard 8
CG Medium humanoid (elf, human)
Init +3; Senses low-light vision; Perception +12
DEFENSE
AC 18, touch 13, flat-footed 15 (+5 armor, +3 Dex)
hp 47 (8d8+8)
Fort +3, Ref +9, Will +6
OFFENSE
Speed 30 ft.
Melee +1 rapier +10/+5 (1d6+2/18–20), mwk dagger +10 (1d4/19–20)
Special Attacks bardic performance 21 rounds/day (move action; countersong, dirge of doom, distraction, \
fascinate [DC 17], inspire competence +3, inspire courage +2, suggestion [DC 17])
Bard Spells Known (CL 8th; concentration +11)
3rd (3/day)—good hope, haste
2nd (5/day)—heroism, mirror image
TACTICS
Before Combat The singer casts heroism.
Base Statistics Without heroism, the bard's statistics are Senses Perception +10; Fort +1, Ref +7, Will +4; \
Melee +1 rapier +8/+3 (1d6+2/18–20), mwk dagger +8 (1d4/19–20).
STATISTICS
Str 12, Dex 16, Con 12, Int 10, Wis 10, Cha 17
Base Atk +6; CMB +9; CMD 20
Feats Arcane Strike, Skill Focus (Perform), Two-Weapon Fighting, Weapon Finesse
SQ bardic knowledge +4, lore master 1/day"""

RANGER = """Barrow Hunter CR 10
XP 9,600
Human ranger 11
NG Medium humanoid (human)
Init +2; Senses Perception +15
DEFENSE
AC 20, touch 13, flat-footed 18 (+7 armor, +1 deflection, +2 Dex)
hp 87 (11d10+22)
Fort +9, Ref +9, Will +4
Defensive Abilities evasion
OFFENSE
Speed 30 ft.
Melee +1 undead-bane longsword +16/+11/+6 (1d8+6/17–20), +1 short sword +15/+10 (1d6+6/19–20) or \
+1 undead-bane longsword +18/+13/+8 (1d8+8/17–20)
Ranged mwk composite longbow +14/+9/+4 (1d8+5/×3)
Special Attacks favored enemy (evil outsiders +2, goblinoids +2, undead +6)
Ranger Spells Prepared (CL 8th; concentration +9)
2nd—barkskin
STATISTICS
Str 20, Dex 14, Con 14, Int 10, Wis 13, Cha 8
Base Atk +11; CMB +16; CMD 29
Feats Double Slice, Improved Critical (longsword), Improved Two-Weapon Fighting, Power Attack, Two-Weapon Fighting, \
Two-Weapon Rend, Weapon Focus (longsword)
SQ favored terrain (underground +4), quarry, track +5
Other Gear +1 breastplate, belt of physical might +2 (Str, Con)"""

ROGUE = """Roof Runner CR 8
XP 4,800
Halfling rogue 9
NE Small humanoid (halfling)
Init +9; Senses Perception +14
DEFENSE
AC 22, touch 17, flat-footed 16 (+4 armor, +5 Dex, +1 dodge, +1 natural, +1 size)
hp 53 (9d8+9)
Fort +5, Ref +12, Will +4; +2 vs. fear
Defensive Abilities evasion, improved uncanny dodge, trap sense +3
OFFENSE
Speed 20 ft.
Melee +1 short sword +13/+8 (1d4+1/19–20)
Ranged mwk shortbow +13/+8 (1d4/×3)
Special Attacks sneak attack +5d6 plus 5 bleed
STATISTICS
Str 10, Dex 20, Con 12, Int 12, Wis 10, Cha 12
Base Atk +6; CMB +5; CMD 21
Feats Dodge, Improved Feint, Improved Initiative, Piranha Strike, Weapon Finesse
SQ rogue talents (bleeding attack +5, finesse rogue, surprise attack), trapfinding +4
Other Gear +1 studded leather, amulet of natural armor +1, belt of incredible dexterity +2"""

CLERIC = """War Priest CR 11
XP 12,800
Human cleric of the forge 12
LE Large humanoid (human)
Init +0; Senses Perception +4
DEFENSE
AC 23, touch 14, flat-footed 22 (+9 armor, +4 deflection, +1 dodge, –1 size)
hp 93 (12d8+36)
Fort +10, Ref +5, Will +12
OFFENSE
Speed 40 ft.
Melee +1 flaming heavy mace +17/+17/+12 (2d6+8 plus 1d6 fire)
Special Attacks channel negative energy 3/day (DC 16, 6d6)
Cleric Spells Prepared (CL 12th; concentration +16)
TACTICS
Base Statistics Without divine favor, enlarge person, haste, and shield of faith, the cleric's statistics are \
Medium humanoid; AC 20, touch 11, flat-footed 19; Melee +1 flaming heavy mace +13/+8 (1d8+4 plus 1d6 fire); Str 16.
STATISTICS
Str 18, Dex 10, Con 14, Int 10, Wis 19, Cha 10
Base Atk +9; CMB +18; CMD 29
Feats Power Attack, Vital Strike"""

FORUM_BARBARIAN = """Torvald
Human barbarian 11
CN Medium humanoid (human)
AC 19, touch 12, flat-footed 17; HP 115; Fort +10, Ref +5, Will +4
Melee: +2 keen falchion +19/+14/+9 (2d4+9/15-20)
Special Attacks: greater rage (27 rounds/day)
Str 20, Dex 14, Con 16, Int 8, Wis 12, Cha 8
BAB +11
Feats: Power Attack, Furious Focus, Critical Focus, Cleave"""

LION = """Crag Lion CR 5
XP 1,600
N Large animal
Init +6; Senses low-light vision, scent; Perception +9
DEFENSE
AC 16, touch 11, flat-footed 14 (+2 Dex, +5 natural, –1 size)
hp 60 (8d8+24)
Fort +9, Ref +8, Will +3
OFFENSE
Speed 40 ft.
Melee bite +11 (1d8+6 plus grab), 2 claws +11 (1d6+6)
Special Attacks pounce, rake (2 claws +11, 1d6+6)
STATISTICS
Str 23, Dex 15, Con 17, Int 2, Wis 12, Cha 10
Base Atk +6; CMB +13 (+17 grapple); CMD 25 (29 vs. trip)
Feats Improved Initiative, Power Attack, Run"""
