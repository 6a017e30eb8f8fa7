"""Cases for the oracle, each made from a seed."""

import random
from dataclasses import replace
from math import floor

from tests.pf1.odds.oracle.sheets import ENERGIES, OPPOSED, WEAPONS, Attacker, Case, Target, Weapon, modifier
from tests.pf1.odds.oracle.turn import FAVORED, RAGES, VITAL_STRIKES, WHOLE_TURN

RULES = ["core", "pathfinal", "three-action", "pathfinal,three-action"]
STYLES = ["one weapon", "one weapon", "two weapons", "bow", "bow", "missile", "claws", "horns", "fists"]
SPELLS = ["bless", "bane", "prayer", "heroism", "divine favor", "enlarge person", "bull's strength", "cat's grace"]
CONDITIONS = ["shaken", "sickened", "dazzled", "invisible", "blinded", "fighting defensively"]
CONDITIONS += ["true seeing", "foe's prayer"]
WARDS = ["mage armor", "shield", "shield of faith", "barkskin", "protection from evil", "cat's grace", "cover"]
WARDS += ["resist energy (fire)", "blind-fight", "true seeing"]
STANCES = ["flat-footed"] * 4 + ["stunned", "blinded", "helpless", "pinned", "prone", "entangled", "grappled"]
STANCES += ["feinted", "haste", "slow", "cleave", "lunge", "charging", "fighting defensively"]
VEILS = ["blur", "blur", "concealment", "displacement", "total concealment", "invisible"]
VEILS += ["wind stance", "lightning stance"]
BYPASSES = ["—", "—", "magic", "silver", "cold iron", "adamantine", "good", "evil", "lawful", "slashing"]
BYPASSES += ["bludgeoning", "good and silver", "cold iron or good"]
SORTS = [("humanoid", "human")] * 3 + [("humanoid", "giant"), ("undead", ""), ("undead", ""), ("dragon", "")]
SORTS += [("outsider", "evil"), ("outsider", "good"), ("outsider", "elemental"), ("ooze", ""), ("construct", "")]
SORTS += [("undead", "incorporeal")]


class Draw(random.Random):
    def some(self, chance, *options):
        """Each of them, with that chance."""
        return [each for each in options if self.random() < chance]

    def maybe(self, chance, options, otherwise=0):
        """One of them, with that chance."""
        return self.choice(list(options)) if self.random() < chance else otherwise

    def one(self, chance, options):
        return self.some(chance, self.choice(list(options)))


def weapon(draw, own, name, share, penalty=0, attacks=None):
    """With the figures that a stat block would print for its owner."""
    made = Weapon(name, (), 0, share, spelled_out=draw.random() < 0.6)
    if made.held != "natural" and name != "unarmed strike" and draw.random() < 0.6:
        properties = draw.one(0.4, ENERGIES) + draw.one(0.25, OPPOSED) + draw.some(0.15, "speed") * (share != 0.5)
        made = replace(
            made,
            plus=draw.choice([1, 1, 2, 3, 4, 5]),
            properties=(*properties, *draw.some(0.15 * (not made.ranged), "keen")),
            bane=draw.maybe(0.2, ["undead", "human", "dragon", "giant"], ""),
            material=draw.maybe(0.2 * (not made.ranged), ["silver", "cold iron", "adamantine"], ""),
        )
    nimble = made.ranged or "weapon finesse" in own.feats
    top = own.bab + modifier(own.dexterity if nimble else own.strength) + made.plus - penalty
    attacks = attacks or (1 if made.held in ("natural", "crossbow", "thrown") else (own.bab + 4) // 5)
    bonuses = tuple(top - 5 * at for at in range(attacks))
    return replace(made, bonuses=bonuses, flat=floor(share * modifier(own.strength)) + made.plus)


def armed(draw, own, style):
    """Its weapons, with the feats and the switches that go with them."""
    feats, switches = [], []
    if style == "one weapon":
        name = draw.choice([name for name, (held, *_) in WEAPONS.items() if "hand" in held] + ["dagger"])
        if name in ("rapier", "dagger") and own.dexterity > own.strength:
            own = replace(own, feats=("weapon finesse",))
        own = replace(own, weapons=(weapon(draw, own, name, 1.5 if WEAPONS[name][0] == "two hands" else 1),))
        feats = draw.some(0.5, "furious focus")
        own = replace(own, weapons=(*own.weapons, *draw.some(0.15, weapon(draw, own, "bite", 0.5, 5))))
    elif style == "two weapons":
        main = weapon(draw, own, draw.choice(["longsword", "scimitar", "dagger"]), 1, 2)
        off = weapon(draw, own, draw.choice(["kukri", "light mace"]), 0.5, 2, draw.randint(1, len(main.bonuses)))
        own = replace(own, weapons=(main, replace(off, off_hand=True)))
        feats = ["two-weapon fighting", *draw.some(0.6, "two-weapon rend")]
    elif style == "bow":
        own = replace(own, weapons=(weapon(draw, own, draw.choice(["shortbow", "longbow"]), 0),))
        switches = draw.some(0.5, "rapid shot", "manyshot")
        plain = "speed" not in own.weapons[0].properties  # or else the repeated bonus would be taken for that
        own = replace(own, printed_rapid_shot=plain and "rapid shot" in switches and draw.random() < 0.3)
        feats = draw.some(0.5, "clustered shots")
    elif style == "missile":
        name, share = draw.choice([("light crossbow", 0), ("javelin", 1)])
        own = replace(own, weapons=(weapon(draw, own, name, share),))
        switches = draw.some(0.3, "manyshot")
    elif style == "claws":
        claws = replace(weapon(draw, own, "claw", 1), count=2)
        limbs = [claws, *draw.some(0.7, weapon(draw, own, "bite", 1))]
        draw.shuffle(limbs)
        own = replace(own, weapons=(*limbs, *draw.some(0.2, weapon(draw, own, "wing", 0.5, 5))))
        if draw.random() < 0.6:
            own = replace(own, rend=floor(1.5 * modifier(own.strength)))
        else:
            own, switches = replace(own, rake=claws), draw.some(0.8, "pounce", "rake")
    elif style == "horns":
        own = replace(own, weapons=(weapon(draw, own, "gore", 1.5),))
        own = replace(own, powerful_charge=draw.maybe(0.7, [own.weapons[0].flat + 2], None))
    else:
        own = replace(own, bab=max(own.level * 3 // 4, 1))
        fist = weapon(draw, own, "unarmed strike", 1)
        top = own.level - 2 + modifier(own.strength)
        flurry = replace(fist, bonuses=(top, top, top - 5, top - 5)[: 2 + (own.level > 5) + (own.level > 7)])
        own, switches = replace(own, weapons=(fist,), flurry=flurry), draw.some(0.7, "flurry of blows", "ki attack")
    return replace(own, feats=(*own.feats, *feats), switches=tuple(switches))


def attacker(draw, style):
    level = draw.randint(2, 10)
    own = Attacker((), bab=level, level=level, caster_level=draw.randint(4, 12), strength=draw.randint(15, 21))
    own = replace(own, dexterity=draw.randint(15, own.strength if style != "one weapon" else 22))
    kind, subtype = draw.maybe(0.15, [("undead", ""), ("outsider", "evil")], ("humanoid", "human"))
    alignment = draw.choice(["LG", "N", "CE"]) if kind == "humanoid" else "NE"
    own = armed(draw, replace(own, kind=kind, subtype=subtype, alignment=alignment), style)
    own = replace(
        own,
        sneak_dice=draw.maybe(0.35 * (style != "fists"), [1, 2, 3]),
        smite=draw.maybe(0.25, [("evil", 3, level), ("evil", 1, level), ("good", 2, level)], None),
        favored=draw.maybe(0.15, [tuple(zip(draw.sample(list(FAVORED), 2), (4, 2), strict=True))], ()),
        courage=draw.maybe(0.1, [1, 2, 3]),
        challenge=draw.maybe(0.1, [level]),
    )
    feats = draw.some(0.25, "critical focus", "blind-fight")
    switches = [*own.switches, *draw.some(0.08, *SPELLS), *draw.some(0.04, *CONDITIONS), *draw.some(0.25, "haste")]
    switches += draw.one(0.25, [*RAGES, "fatigued"]) + draw.some(0.1, "arcane strike")
    switches += [f"smite {own.smite[0]}"] if own.smite else []
    switches += ["inspire courage"] * bool(own.courage) + ["challenge"] * bool(own.challenge)
    if "smite" in " ".join(switches) or own.challenge or "ki attack" in switches:  # each takes the turn's swift action
        switches = [each for each in switches if each != "arcane strike"]
    ways, fleet = ["slow", *VITAL_STRIKES], not {"fatigued", "blinded"} & set(switches)
    if own.weapons[0].ranged:
        switches += draw.some(0.35, "deadly aim", "point-blank shot", "shooting into melee")
        feats += draw.choice([[], ["precise shot"], ["precise shot", "improved precise shot"]])
    else:
        light = all(each.held in ("light", "natural") for each in own.weapons)
        switches += draw.one(0.4, ["power attack", "piranha strike" if light else "power attack"])
        switches += draw.some(0.8 if own.sneak_dice else 0.2, "flanking") + draw.some(0.05, "higher ground", "lunge")
        switches += draw.some(0.05 * (style != "fists"), "combat expertise")
        ways += ["cleave", "great cleave", *WHOLE_TURN] + ["charging"] * 2 * fleet
    if "pounce" in switches or own.powerful_charge:
        switches += draw.some(0.7 * fleet, "charging")
    else:
        switches += draw.one(0.3, ways)
    switches += draw.some(0.2, *feats)  # to name an automatic feat changes nothing
    return replace(own, feats=(*own.feats, *feats), switches=tuple(switches))


def target(draw, pathfinal):
    kind, subtype = draw.choice(SORTS)
    alignment = "LG" if subtype == "good" else "NE" if subtype == "evil" or kind == "undead" else ""
    effects = draw.some(0.06, *WARDS) + draw.one(0.4, STANCES) + draw.one(0.25, VEILS) + draw.some(0.12, "stoneskin")
    if kind == "humanoid":
        effects += draw.some(0.1, "rage", "bear's endurance", "enlarge person")
    elif kind not in ("dragon", "outsider") or subtype == "elemental":
        effects = [each for each in effects if each != "stunned"]
    images = draw.maybe(0.25, [1, 2, 3, "mirror image"])
    foe = Target(
        armor=draw.maybe(0.5, [2, 6]),
        shield=draw.maybe(0.2, [1, 2]),
        natural=draw.maybe(0.6, [1, 4, 8]),
        deflection=draw.maybe(0.3, [1, 3]),
        dodge=draw.maybe(0.2, [1]),
        dexterity=draw.randint(7, 18),
        hp=draw.randint(8, 45),
        level=draw.randint(2, 11),
        alignment=alignment or draw.choice(["CE", "LE", "N", "CG", "LG"]),
        kind=kind,
        subtype=subtype,
        boss=draw.random() < 0.4,
        effects=(*effects, images) if images == "mirror image" else tuple(effects),
        caster_level=draw.choice([1, 2, 2]) if "stoneskin" in effects else draw.randint(1, 14),
        abilities=tuple(draw.one(0.3, ["uncanny dodge", "improved uncanny dodge", "amorphous", "all-around vision"])),
        dr=draw.maybe(0.5, [2, 5, 10]),
        bypass=draw.choice(BYPASSES),
        energy=(draw.maybe(0.4, ["Resist", "Immune"], ""), draw.choice(["fire", "fire", "cold", "electricity"])),
        images=0 if images == "mirror image" else images,
        fortification=draw.maybe(0.15, [25, 50, 75]),
        fast_healing=draw.maybe(0.07, [2, 5]),
    )
    if not foe.fast_healing and not foe.lifeless:
        foe = replace(foe, regeneration=draw.maybe(0.1, [5]))
    if not pathfinal:
        return foe
    return replace(
        foe,
        effects=(*foe.effects, *draw.some(0.1, "scanned")),
        energy=(draw.maybe(0.4, ["Weak", "Strong", "Absorb"], foe.energy[0]), foe.energy[1]),
        physical=draw.maybe(0.15, ["Weak", "Strong"], ""),
        guard=draw.maybe(0.4, [1, 2]) if foe.level > 3 else 0,
        guard_type=draw.choice(["", "", "physical", "fire"]),
    )


def seeded_case(seed):
    draw, rules = Draw(seed), RULES[seed % 4]
    own = attacker(draw, draw.choice(STYLES))
    moves = 0 if {"charging", "slow", *WHOLE_TURN} & set(own.switches) else draw.maybe(0.1, [1])
    return Case(own, target(draw, "pathfinal" in rules), rules, moves)
