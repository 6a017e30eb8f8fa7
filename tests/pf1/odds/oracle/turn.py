"""Which attacks the oracle's attacker makes in a turn, and every figure of each."""

from dataclasses import dataclass, replace
from math import floor

from tests.pf1.odds.oracle.sheets import ENERGIES, OPPOSED, Weapon, modifier

RAGES = {"rage": 4, "greater rage": 6, "mighty rage": 8}
VITAL_STRIKES = {"vital strike": 1, "improved vital strike": 2, "greater vital strike": 3}
LIGHT = ("light", "natural")
WHOLE_TURN = ("whirlwind attack", "spring attack")
LARGE = {(1, 4): (1, 6), (1, 6): (1, 8), (1, 8): (2, 6), (1, 12): (3, 6), (2, 4): (2, 6), (2, 6): (3, 6)}
GIVES = {"holy": "good", "unholy": "evil", "axiomatic": "lawful", "anarchic": "chaotic"}
FAVORED = {"undead": "undead", "dragons": "dragon", "giants": "giant", "humans": "human", "constructs": "construct"}


@dataclass(frozen=True)
class Slot:
    """An attack's place in the turn."""

    weapon: Weapon
    bonus: int
    charge: bool = False
    vital: int = 0
    first: bool = False
    feints: bool = False  # the first in melee
    first_shot: bool = False  # the first that is not a Vital Strike


@dataclass(frozen=True)
class Swing:
    limb: str
    bonus: int
    confirm: int
    ac: int
    threat: int
    multiplier: int
    dice: tuple[int, int]
    flat: int
    extra_dice: tuple[tuple[int, int], ...]
    sneak_dice: int
    energy: str
    burst: bool
    qualities: frozenset[str]
    arrows: int
    pooled: bool
    smites: bool
    first_hit: int
    percent_missed: int
    sees: bool


def switched(case):
    on = set(case.attacker.switches)
    for pair in {"haste", "slow"}, {"bless", "bane"}:
        if pair <= on:
            on -= pair
    if case.attacker.kind == "undead":
        on -= {*RAGES, "bless", "heroism"}
    if case.attacker.kind != "humanoid":
        on -= {"enlarge person"}
    return on


def aligned(creature, side):
    """Whether it is "evil", "good", "lawful" or "chaotic"."""
    return side[0].upper() in creature.alignment


def scores(case):
    """Strength and Dexterity, as modifiers."""
    on, own = switched(case), case.attacker
    tired = 6 if "exhausted" in on else 2 * ("fatigued" in on)
    strength = own.strength + max(RAGES.get(each, 0) for each in [*on, ""]) + 4 * ("bull's strength" in on)
    dexterity = own.dexterity + 4 * ("cat's grace" in on) - 4 * ("entangled" in on)
    grown = 2 * ("enlarge person" in on)
    return modifier(strength + grown - tired), modifier(dexterity - grown - tired)


def strength_gain(case, share):
    def part(bonus):
        return floor(share * bonus) if bonus > 0 else bonus * bool(share)

    return part(scores(case)[0]) - part(modifier(case.attacker.strength))


def rend(case):
    """The two limbs that must hit, and the die and the bonus that they add."""
    own = case.attacker
    if own.rend is not None:
        return ("claw", "claw"), 6, own.rend + strength_gain(case, 1.5)
    if "two-weapon rend" in own.feats:
        strength = scores(case)[0]
        return ("main", "off"), 10, max(strength, floor(1.5 * strength)) if strength > 0 else strength
    return None


def slots(case):
    on, own = switched(case), case.attacker
    weapons = (own.flurry,) if "flurry of blows" in on else own.weapons
    lead = Slot(weapons[0], weapons[0].bonuses[0])
    rapid = lead.weapon.ranged and ("rapid shot" in on or own.printed_rapid_shot)
    extras = ("haste" in on or "speed" in lead.weapon.properties) + ({"flurry of blows", "ki attack"} <= on)
    vital = max(VITAL_STRIKES.get(each, 0) for each in [*on, ""])
    charging, pouncing = "charging" in on, {"charging", "pounce"} <= on
    raking = "rake" in on and (pouncing or {"grappled", "pinned"} & set(case.target.effects))
    rakes = [Slot(own.rake, own.rake.bonuses[0])] * 2 if raking else []
    whole = [Slot(each, bonus) for each in weapons for _ in range(each.count) for bonus in each.bonuses]

    paired = any(each.off_hand for each in weapons)
    alone = Slot(own.weapons[0], own.weapons[0].bonuses[0] + 2 * paired, vital=vital)
    if not case.three_action:
        if charging and not pouncing:
            return [replace(alone, charge=True)]
        if vital or case.moves or on & {"slow", "staggered", "cleave", "great cleave", *WHOLE_TURN}:
            return [alone]
        made = [lead] * (extras + rapid) + whole + rakes
        return [replace(each, bonus=each.bonus - 2 * rapid, charge=charging) for each in made]

    actions = 1 if on & {"slow", "staggered"} else 3 - (1 if charging else case.moves)
    apart = []
    if "whirlwind attack" in on and actions == 3:
        return [alone]
    if vital or on & {"cleave", "great cleave"}:
        apart, actions = [alone], actions - 1
    if "spring attack" in on and actions >= 2:
        apart, actions = [alone], actions - 2
    shots = [replace(lead, bonus=lead.bonus - 2)] * 2 * (rapid and actions >= 2)
    actions -= len(shots)
    if rakes and not pouncing and actions > charging:
        apart, actions = apart + rakes, actions - 1
    strike = [each for each in whole if each.bonus == each.weapon.bonuses[0]]
    first = [lead] * extras * bool(actions or shots) + strike * bool(actions) + rakes * pouncing
    first = [replace(each, charge=charging and (pouncing or not at)) for at, each in enumerate(first)]
    most = 2 if own.courage and "inspire courage" in on else None  # the singer's
    strikes = first[:most] + strike[:most] * (actions - 1)
    return strikes + apart if charging else apart + shots + strikes


def denied_dex(case, melee, feints):
    on, target = set(case.target.effects), case.target
    uncanny = any("uncanny dodge" in each for each in target.abilities)
    unseen = "invisible" in case.attacker.switches and not uncanny and not (melee and "blind-fight" in on)
    unseen = (unseen and "true seeing" not in on) or (feints and "feinted" in on)
    return unseen or ("flat-footed" in on and not uncanny) or bool(on & {"stunned", "blinded", "helpless", "pinned"})


def armor_class(case, melee, feints):
    on, target = set(case.target.effects), case.target
    level = target.caster_level
    dex = target.dexterity + 4 * ("cat's grace" in on) - 2 * ("enlarge person" in on)
    dex = -5 if "helpless" in on else modifier(dex - 4 * len(on & {"entangled", "grappled"}))
    dodge = target.dodge + ("haste" in on) + 2 * ("fighting defensively" in on)
    ac = 10 + (min(dex, 0) if denied_dex(case, melee, feints) else dex + dodge)
    ac += max(target.armor, 4 * ("mage armor" in on)) + max(target.shield, 4 * ("shield" in on))
    ac += target.natural + ("barkskin" in on) * min(max(1 + level // 3, 2), 5)
    warded = "protection from evil" in on and aligned(case.attacker, "evil")
    ac += max(target.deflection, ("shield of faith" in on) * min(2 + level // 6, 5), 2 * warded)
    ac -= len(on & {"slow", "enlarge person"}) + (case.pathfinal and "scanned" in on)
    ac -= 2 * len(on & {"rage", "cleave", "lunge", "charging", "stunned", "blinded"})
    ac -= 4 * (("pinned" in on) + (melee and "helpless" in on) + (target.physical == "Weak"))
    ac += ("prone" in on) * (-4 if melee else 4)
    return ac + 4 * ("cover" in on and (melee or "improved precise shot" not in case.attacker.feats))


def flanked(case):
    """Whether a flank gives its +2, and whether it opens a sneak attack."""
    target = case.target
    if "flanking" not in case.attacker.switches or "all-around vision" in target.abilities:
        return False, False
    if target.kind == "ooze" or target.subtype in ("elemental", "swarm"):
        return False, False
    if "improved uncanny dodge" in target.abilities:
        return False, case.attacker.level >= target.level + 4
    return True, True


def shapeless(target):
    """Immune to criticals and to precision damage."""
    return target.kind == "ooze" or target.subtype in ("elemental", "incorporeal") or "amorphous" in target.abilities


def trade(case, slot):
    """What Power Attack and its kin take from the attack roll and add to the damage."""
    on, own, weapon = switched(case), case.attacker, slot.weapon
    steps = 1 + (own.level if weapon is own.flurry else own.bab) // 4
    if case.pathfinal:
        traded = bool(on & {"power attack", "deadly aim", "piranha strike"})
    elif weapon.ranged:
        traded = "deadly aim" in on
    else:
        traded = "power attack" in on or ("piranha strike" in on and weapon.held in LIGHT)
    if not traded:
        return 0, 0
    each = 2 if weapon.ranged else {0.5: 1, 1: 2, 1.5: 3}[weapon.share]
    if "piranha strike" in on and not case.pathfinal:
        each = min(each, 2)
    focused = slot.first and "furious focus" in own.feats and weapon.held == "two hands"
    return (0 if focused else steps), each * steps


def swing(case, slot, full):
    on, own, target, weapon = switched(case), case.attacker, case.target, slot.weapon
    melee, sort = not weapon.ranged, {target.kind, target.subtype}
    nimble = ("weapon finesse" in own.feats or case.pathfinal) and (weapon.held in LIGHT or weapon.name == "rapier")
    ability = (lambda _, dex: dex) if weapon.ranged else max if nimble else (lambda strong, _: strong)
    penalty, traded = trade(case, slot)
    smites = bool(own.smite) and f"smite {own.smite[0]}" in on and aligned(target, own.smite[0])
    doubled = smites and (
        target.kind == "dragon"
        or sort == {"outsider", own.smite[0]}
        or (target.kind == "undead" and own.smite[0] == "evil")
    )
    baned = weapon.bane and weapon.bane in sort

    both = max(("divine favor" in on) * min(max(own.caster_level // 3, 1), 3), "prayer" in on)
    both += max([0, *(bonus for foe, bonus in own.favored if FAVORED[foe] in sort)])
    both += own.courage * ("inspire courage" in on) + 2 * bool(baned) - 2 * ("sickened" in on) - ("foe's prayer" in on)
    both += weapon.ranged and "point-blank shot" in on

    bonus = slot.bonus + both - penalty + max("bless" in on, 2 * ("heroism" in on)) + ("haste" in on)
    bonus += ability(*scores(case)) - ability(modifier(own.strength), modifier(own.dexterity))
    bonus += 2 * slot.charge + (own.smite[1] if smites else 0) - len(on & {"bane", "slow", "enlarge person", "dazzled"})
    bonus -= 2 * len(on & {"shaken", "entangled"}) + 4 * ("fighting defensively" in on)
    bonus += 2 * (
        "invisible" in on
        and not {"blinded", "true seeing"} & set(target.effects)
        and not (melee and "blind-fight" in target.effects)
    )
    if melee:
        bonus += 2 * flanked(case)[0] + ("higher ground" in on) - 4 * ("prone" in on)
        bonus -= ("combat expertise" in on) * (1 + own.bab // 4)
    elif "shooting into melee" in on and "precise shot" not in own.feats:
        bonus -= 4

    dice, flat, share = weapon.dice, weapon.flat, weapon.share
    if slot.charge and weapon.name == "gore" and own.powerful_charge is not None:
        dice, flat = (2, 6), own.powerful_charge
    if melee and "enlarge person" in on:
        dice = LARGE[dice]
    flat += both + traded + strength_gain(case, share) + (own.smite[2] if smites else 0)
    flat += ("arcane strike" in on) * min(1 + own.caster_level // 5, 5) + case.three_action * (own.level // 2)
    flat += own.challenge * (melee and "challenge" in on)
    opposed = sum(aligned(target, OPPOSED[each]) for each in weapon.properties if each in OPPOSED)

    veils = set(target.effects) - ({"blur", "displacement", "invisible"} if "true seeing" in on else set())
    sees = "blinded" not in on and not {"invisible", "total concealment"} & veils
    missed = 20 * bool({"blur", "concealment"} & veils or (weapon.ranged and "wind stance" in veils))
    if weapon.ranged and "improved precise shot" in own.feats:
        missed = 0
    if not sees or veils & {"displacement", "lightning stance"}:
        missed = 50
    exposed = denied_dex(case, melee, slot.feints) or (melee and flanked(case)[1])

    plus = weapon.plus + 2 * bool(baned)
    qualities = {*weapon.types, weapon.material, own.subtype, *(GIVES.get(each) for each in weapon.properties)}
    qualities |= {"magic"} if plus or "arcane strike" in on else set()
    if melee or weapon.held == "thrown":
        for needs, names in (3, ["silver", "cold iron"]), (4, ["adamantine"]), (5, GIVES.values()):
            qualities |= set(names) if plus >= needs else set()

    return Swing(
        limb=weapon.name if weapon.held == "natural" else "off" if weapon.off_hand else "main",
        bonus=bonus,
        confirm=bonus + 4 * ("critical focus" in own.feats),
        ac=armor_class(case, melee, slot.feints),
        threat=weapon.threat,
        multiplier=weapon.multiplier,
        dice=dice,
        flat=flat,
        extra_dice=(dice,) * slot.vital + ((2, 6),) * (opposed + bool(baned)),
        sneak_dice=own.sneak_dice * (exposed and not missed and not shapeless(target)),
        energy=next((ENERGIES[each] for each in weapon.properties if each in ENERGIES), ""),
        burst=any("burst" in each for each in weapon.properties),
        qualities=frozenset(qualities),
        arrows=1 + (slot.first_shot and full and weapon.held == "bow" and "manyshot" in on),
        pooled=weapon.ranged and full and "clustered shots" in own.feats,
        smites=smites,
        first_hit=own.smite[2] if doubled else 0,
        percent_missed=missed * missed // 100 if melee and "blind-fight" in own.feats else missed,
        sees=sees and "true seeing" not in on,
    )


def swings(case):
    on = switched(case)
    full = case.three_action or not (case.moves or on & {"slow", "staggered", *VITAL_STRIKES})
    made = slots(case)
    shot = bool(made[0].vital)
    return [
        swing(case, replace(slot, first=not at, first_shot=at == shot, feints=not (at or slot.weapon.ranged)), full)
        for at, slot in enumerate(made)
    ]
