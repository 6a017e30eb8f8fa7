"""An attacker from a printed routine, or from a weapon and its wielder."""

import re

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed
from rulespkg.pf1 import grips
from rulespkg.pf1.attack import attack_bonus
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.damage.hit import ALIGNMENTS, COUNTS_AS, Hit, Part, Qualities
from rulespkg.pf1.damage.reading import QUALITIES, quality_named, read_damage, read_qualities
from rulespkg.pf1.damage.types import FORMS, DamageType, physical, type_named
from rulespkg.pf1.damage.weapons import dice_for_size, grip_that_counts, strength_to_damage
from rulespkg.pf1.grips import Grip
from rulespkg.pf1.modifiers import Modifier
from rulespkg.pf1.odds.sides import Attack, Attacker
from rulespkg.pf1.routines import iteratives, two_weapon_penalties
from rulespkg.pf1.statblock.attack_line import Listed, Routine
from rulespkg.pf1.statblock.derived import modifier_of
from rulespkg.pf1.statblock.record import StatBlock
from rulespkg.pf1.statblock.weapons import NONLETHAL, Weapon, forms_in, strength_rating, weapon_in

MOST_ATTACKS = 40

_NO_QUALITIES = Qualities()
_FIREARM = r"(?i)pistol|musket|rifle|gun\b|revolver|blunderbuss|pepperbox|culverin|hackbut"
# What these do depends on the target or on a critical, so a printed line leaves it out.
_UNPRINTED = r"(?i)\b(?:(?:un)?holy|axiomatic|anarchic|[\w-]*bane|\w+ burst|thundering|vorpal|wounding|disruption)\b"
_BORN_TO_TWO_WEAPONS = r"(?i)(?:multi|two-)weapon mastery|superior (?:multi|two-)weapon|dual wielder"
_PRINTED = r"(?i)\b(?:flaming|frost|shock(?= )|corrosive|vicious|merciful)\b"


def printed_attacker(
    rules: Ruleset, routine: Routine, block: StatBlock, qualities: Qualities = _NO_QUALITIES, grip: Grip | None = None
) -> Attacker:
    """`qualities` go to every weapon of the routine, besides those in its name; `grip` goes to the first."""
    count = sum(each.number * max(len(each.bonuses), 1) for each in routine.attacks)
    if count > MOST_ATTACKS:
        raise ValueError(f"That is {count:,} attacks in a round: the limit is {MOST_ATTACKS}.")
    attacks: list[Attack] = []
    unread: list[str] = []
    notes: list[str] = []
    for at, entry in enumerate(routine.attacks):
        weapon = weapon_in(entry.name)
        own = _combined(_named_qualities(rules, entry.name, unread), qualities)
        own = own._replace(named=own.named | _lent_by(block, weapon))
        hit = Hit(_parts(rules, entry, _usual_type(entry, weapon, qualities), block, unread, notes), own)
        if weapon and weapon.name in NONLETHAL and not block.has_feat("Improved Unarmed Strike") and not entry.effects:
            notes.append(f"The {weapon.name} is taken to deal lethal damage unless its line says “nonlethal”.")
        held = grip if grip and not at else _likely_grip(routine, at, block, own.enhancement)
        held = grip_that_counts(weapon, held) if weapon and not entry.touch else held
        held = held._replace(touch=held.touch or entry.touch)
        paired = 0 if at else _paired(routine, block)
        for bonus in entry.bonuses or (None,):
            later = bonus is not None and entry.bonuses[0] - bonus >= 5
            attacks += [
                Attack(entry.name, bonus, hit, entry.threat, entry.multiplier, held, later, paired)
            ] * entry.number
        extra = re.findall(_UNPRINTED, entry.name) + (re.findall(_PRINTED, entry.name) if len(entry.damage) < 2 else [])
        unread += [*(f"the {each} property" for each in extra), *entry.effects]
        notes += own.notes
    strength = modifier_of(block, "str") if "str" in block.figures else None
    working = tuple(Step(note, "core-damage") for note in dict.fromkeys(notes))
    return Attacker(tuple(attacks), block.figures.get("bab"), strength, working, tuple(dict.fromkeys(unread)))


def armed_attacker(
    rules: Ruleset, wielder: Combatant, weapon: Weapon, qualities: Qualities = _NO_QUALITIES, grip: Grip | None = None
) -> Attacker:
    """Here the enhancement bonus in `qualities` adds to the attack and the damage."""
    grip = grip_that_counts(weapon, grip or usual_grip(weapon))
    magic = Modifier("Enhancement bonus", qualities.enhancement, "enhancement", "core-attack-roll")
    bonus = attack_bonus(rules, wielder._replace(finesse=weapon.finesse), ranged=grip.ranged, modifiers=[magic])
    dice = dice_for_size(weapon.dice, wielder.size)
    strength = (
        strength_to_damage(rules, wielder.strength, grip, rating=strength_rating(weapon, wielder.strength)).amount or 0
    )
    kind = physical(*(qualities.named.intersection(FORMS) or weapon.types))
    hit = Hit((Part(dice.plus(strength + magic.amount), kind, nonlethal=weapon.name in NONLETHAL),), qualities)
    attacks = tuple(
        Attack(weapon.name, bonus.value + each.amount, hit, weapon.threat, weapon.multiplier, grip, later=bool(at))
        for at, each in enumerate(iteratives(rules, wielder.bab))
    )
    shares = [f"{dice} for a {wielder.size.name} {weapon.name}", f"{strength:+} from Strength"]
    shares += [f"{magic.amount:+} from its enhancement"] if magic.amount else []
    damage = Step(f"Its damage is {hit.parts[0].dice}: {listed(shares)}", "core-weapon-dice")
    notes = (Step(note, "core-damage") for note in qualities.notes)
    return Attacker(attacks, wielder.bab, wielder.strength, (*bonus.steps, damage, *notes))


def with_extra_damage(rules: Ruleset, attacker: Attacker, typed: str) -> Attacker:
    """More damage on every hit: "+2", or "2d6 precision". A critical multiplies a plain number alone."""

    def added(hit: Hit) -> Hit:
        main = hit.parts[0].type
        extras = [
            part._replace(multiplies=part.type == main and not (part.dice.pools or part.precision))
            for part in read_damage(rules, typed, main).parts
        ]
        return hit._replace(parts=(*hit.parts, *extras))

    hits = {attack.hit: added(attack.hit) if attack.hit.parts else attack.hit for attack in attacker.attacks}
    return attacker._replace(attacks=tuple(attack._replace(hit=hits[attack.hit]) for attack in attacker.attacks))


def usual_grip(weapon: Weapon) -> Grip:
    by_category = {"light": grips.LIGHT, "two-handed": grips.TWO_HANDED, "thrown": grips.THROWN}
    return by_category.get(weapon.category, grips.RANGED if weapon.ranged else grips.ONE_HANDED)


def _likely_grip(routine: Routine, at: int, block: StatBlock, enhancement: int) -> Grip:
    """A line does not say how a weapon is held, but its name, its company and its damage usually tell."""
    entry, weapons = routine.attacks[at], [weapon_in(each.name) for each in routine.attacks]
    weapon, held = weapons[at], [each for each in weapons if each and not each.natural]
    if entry.ranged or (weapon and weapon.ranged):
        return (
            grips.RANGED_TOUCH if entry.touch else grips.RANGED if weapon and "bow" in weapon.category else grips.THROWN
        )
    if entry.touch:
        return grips.TOUCH
    strength = modifier_of(block, "str")
    mighty = strength > 1 and bool(entry.damage) and entry.damage[0].dice.flat - enhancement == strength * 3 // 2
    if weapon.natural if weapon else bool(block.kind) and len(entry.bonuses) == 1 and block.kind != "humanoid":
        behind = max(max(each.bonuses, default=0) for each in routine.attacks) - max(entry.bonuses, default=0)
        if held or behind >= (2 if weapon and weapon.category == "secondary" else 5):
            return grips.SECONDARY_NATURAL
        return grips.SOLE_NATURAL if mighty or len(weapons) == entry.number == 1 else grips.PRIMARY_NATURAL
    if any(each and not each.natural for each in weapons[:at]):
        return grips.OFF_HAND
    free_hand = len(held) < 2 and entry.number == 1 and "shield" not in dict(block.ac_parts)
    if (
        mighty
        and free_hand
        and not block.has_feat("Weapon Specialization")
        and not (weapon and weapon.category == "light")
    ):
        return grips.TWO_HANDED
    return usual_grip(weapon) if weapon else grips.ONE_HANDED


def _paired(routine: Routine, block: StatBlock) -> int | None:
    """What a routine's first attack gives up for the others. Best of all, the block also prints that attack alone."""
    first, hands = routine.attacks[0], _in_hand(routine)
    weapon = weapon_in(first.name)
    if len(hands) < 2 or not weapon or weapon.natural:
        return 0 if weapon or len(routine.attacks) == 1 else None
    for other in block.routines:
        alone = other.attacks[0]
        same = (weapon_in(alone.name), alone.ranged, alone.damage[1:]) == (weapon, first.ranged, first.damage[1:])
        if same and len(_in_hand(other)) == 1:
            return min(first.bonuses[0] - alone.bonuses[0], 0)
    by_feat = block.has_feat("Two-Weapon Fighting") or block.has_feat("Multiweapon Fighting")
    # Without such a feat, a creature has a gift that spares it the penalty. A bare line is taken to have the feat.
    if (block.size and not by_feat) or re.search(_BORN_TO_TWO_WEAPONS, " ".join(block.unread)):
        return None
    # Two equal bonuses with one name may as well be haste as two weapons.
    if weapon.ranged or first.number == len({each.name for each in routine.attacks}) == 1:
        return None
    light = all(each.category == "light" for each in hands[1:])
    return two_weapon_penalties(trained=True, light=light)[0]


def _in_hand(routine: Routine) -> list[Weapon]:
    """A manufactured weapon for each attack at its entry's best bonus."""
    return [
        weapon
        for entry in routine.attacks
        if entry.bonuses and (weapon := weapon_in(entry.name)) and not weapon.natural
        for _ in range(entry.number * entry.bonuses.count(entry.bonuses[0]))
    ]


def _usual_type(entry: Listed, weapon: Weapon | None, typed: Qualities) -> DamageType:
    if entry.touch and not re.search(_FIREARM, entry.name) and (not weapon or weapon.natural):
        return DamageType("untyped")  # DR does not stop a touch
    return physical(*(typed.named.intersection(FORMS) or forms_in(entry.name)))


def _parts(
    rules: Ruleset, entry: Listed, usual: DamageType, block: StatBlock, unread: list[str], notes: list[str]
) -> tuple[Part, ...]:
    parts: list[Part] = []
    for dose in entry.damage:
        try:
            (part, *_), said = read_damage(rules, str(dose), parts[0].type if parts else usual)
        except ValueError:
            if not block.size:
                raise  # in a line that the reader typed, it is more likely a slip than an odd kind of damage
            unread.append(str(dose))
            continue
        parts.append(part._replace(multiplies=part.multiplies and not parts))
        notes += said
    return tuple(parts)


def _named_qualities(rules: Ruleset, name: str, unread: list[str]) -> Qualities:
    """Those that a name such as "+1 holy cold iron greatsword" gives."""
    plain = re.sub(r"\([^()]*\)", "", name.lower()).replace("phys ", "phys")
    known = re.findall(r"\+ ?[0-9]{1,2}\b", plain)[:1]
    for word in re.findall(r"cold[ -]iron|ghost[ -]touch|[a-z]+", plain):
        if quality_named(word.replace("-", " ")) in QUALITIES or (word.startswith("phys") and type_named(rules, word)):
            known.append(word)
        elif word.startswith("phys"):
            unread.append(f"{word}, which is plain physical damage under these rules")
    return read_qualities(rules, " ".join(known)) if known else _NO_QUALITIES


def _combined(printed: Qualities, typed: Qualities) -> Qualities:
    return Qualities(
        typed.enhancement or printed.enhancement,
        printed.named | typed.named,
        typed.deals or printed.deals,
        printed.notes + typed.notes,
    )


def _lent_by(block: StatBlock, weapon: Weapon | None) -> set[str]:
    """An alignment subtype aligns every weapon; DR/magic or epic passes to natural weapons, and ki to fists."""
    lent = {each for each in block.subtypes if each in (*ALIGNMENTS, "incorporeal")}
    if weapon and weapon.name == "unarmed strike" and (ki := re.search(r"ki pool \([^()]*", " ".join(block.unread))):
        lent |= {each for each in COUNTS_AS if each in ki[0]}
    natural = not weapon or weapon.natural
    reductions = " ".join(clause.lower() for clause in block.defences if clause.startswith("DR")) if natural else ""
    return lent | {each for each in ("magic", "epic") if each in reductions or "epic" in reductions}
