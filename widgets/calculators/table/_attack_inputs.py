"""The inputs of `attack`, and the attacker, target and tactics that they describe."""

import re
from typing import NamedTuple

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import quoted, tidy
from rulespkg.pf1.combatant import WEAPON_FINESSE, Combatant
from rulespkg.pf1.condition_list import named, together
from rulespkg.pf1.conditions import Condition
from rulespkg.pf1.d20 import widened
from rulespkg.pf1.damage.reading import read_damage, read_qualities
from rulespkg.pf1.grips import GRIP_ALIASES, GRIPS, Grip
from rulespkg.pf1.modifiers import ability_modifier
from rulespkg.pf1.odds.attackers import armed_attacker, printed_attacker, with_extra_damage
from rulespkg.pf1.odds.recovery import NO_RECOVERY
from rulespkg.pf1.odds.sides import Attacker, Tactics, Target
from rulespkg.pf1.odds.targets import target_of
from rulespkg.pf1.situations import CHARGING, CONCEALMENTS, COVERS, FLANKING
from rulespkg.pf1.size import SIZES
from rulespkg.pf1.statblock.attack_line import read_attack_line
from rulespkg.pf1.statblock.cleaning import cleaned
from rulespkg.pf1.statblock.reading import read_stat_block
from rulespkg.pf1.statblock.record import StatBlock
from rulespkg.pf1.statblock.weapons import Weapon, weapon_in, weapons
from widgets.calculators.shared import levels
from widgets.calculators.shared.conditions import conditions_input
from widgets.calculators.shared.d20_inputs import MISS_CHANCE, MODIFIERS
from widgets.calculators.shared.ready_made import or_ready_made
from widgets.framework.calculator import Given
from widgets.framework.inputs import choice, folded, line, number, optional_number, paste, switch

_FORM, _WEAPON, _YOU, _FOE = (
    "No attack line? Build one",
    "Weapon and bonuses",
    "Your situation",
    "The target's situation",
)
_EXAMPLE = "Write it like greatsword +11/+6 (2d6+9/19-20 plus 1d6 fire)"

_A_STAT_BLOCK = (
    r"(?i)(?:^|[\n;.] ?)(?:melee|ranged)(?! ?(?:touch )?(?:attack )?(?:\(|[+-][0-9]+ ?\())"
    r"|\b(?:init|ac|hp|speed) \+?[0-9]"
)


def read_attacker(typed: str, rules: Ruleset) -> StatBlock | None:
    text = cleaned(typed)
    if not text:
        return None
    if re.search(_A_STAT_BLOCK, text):
        block = read_stat_block(text)
        if not block.routines:
            raise ValueError("That stat block has no Melee or Ranged line that reads as an attack.")
        return block
    if len(text) > 5_000:
        raise ValueError(f"That is neither a stat block nor an attack line. {_EXAMPLE}.")
    bab = re.search(r"(?i)[;,]?\s?\b(?:bab|base at(?:k|tack))[\s:+]{0,3}([0-9]{1,2})\b[;,]?", text)
    routines, unread = read_attack_line(text.replace(bab[0] if bab else "\n", " ").replace("\n", " ").strip())
    if unread:
        entry, _, cause = unread[0].partition("): ")
        form = f", or choose the weapon under “{_FORM}”" if weapon_in(text) else ""
        raise ValueError(
            f"{quoted(entry + ')')}: {cause}" if cause else f"{quoted(entry)} is not an attack. {_EXAMPLE}{form}."
        )
    return StatBlock({"bab": int(bab[1])} if bab else {}, routines=routines) if routines else None


def read_target(typed: str, rules: Ruleset) -> tuple[StatBlock, Target]:
    if not tidy(typed):
        raise ValueError("Paste a stat block, or type its figures like AC 24; hp 90; DR 5/—.")
    block = read_stat_block(re.sub(r"^\s*(?=[0-9]{1,3}\s*(?:$|[;,]))", "AC ", typed, count=1))
    return block, target_of(rules, block)


def _read_extra(typed: str, rules: Ruleset) -> str:
    return typed if tidy(typed) and read_damage(rules, typed) else ""


def _any_weapon(_: Ruleset) -> dict[str, Weapon | None]:
    return {"none": None, **weapons()}


def _one_of(situations: tuple[Condition, ...]) -> dict[str, tuple[Condition, ...]]:
    return {"none": (), **{each.name: (each,) for each in situations}}


_ANY_GRIP: dict[str, Grip | None] = {"usual": None, **GRIPS}

ATTACK = or_ready_made(
    paste("attack", "Your attack", read_attacker, saved="character", hint="An attack line, or a whole stat block")
)
ROUTINE = number("routine", "Which of its routines", 1, 100, 1)
TARGET = or_ready_made(
    paste("target", "The target", read_target, saved="monster", hint="A stat block, or AC 24; hp 90; DR 5/—")
)
BAB = optional_number("bab", "Base attack bonus", 0, 100, hint="For Power Attack, or to build an attack")
POWER_ATTACK = switch("power_attack", "Power Attack")
DEFENSIVELY = switch("fighting_defensively", "Fighting defensively")
IS_FLANKING = switch("flanking", "Flanking")
IS_CHARGING = switch("charging", "Charging")
POUNCE = switch("pounce", "Pounce: a full attack on the charge")
SCANNED = switch("scanned", "Scanned", only_with="scanned", hint="For a round it is also flat-footed: mark that below")

WEAPON = choice(
    "weapon",
    "Weapon",
    _any_weapon,
    "none",
    labels={"none": "None: use the attack line"},
    hint="Give your base attack bonus above, and any +1 in the weapon's qualities",
    fold=_FORM,
)
SIZE = choice("size", "Your size", SIZES, "medium", fold=_FORM)
STRENGTH = number("str_score", "Strength score", 1, 100, 10, fold=_FORM)
DEXTERITY = number("dex_score", "Dexterity score", 1, 100, 10, fold=_FORM)
FINESSE = switch("weapon_finesse", "Weapon Finesse feat", fold=_FORM)

QUALITIES = line(
    "qualities",
    "Weapon qualities",
    lambda typed, rules: read_qualities(rules, typed),
    fold=_WEAPON,
    hint="Such as +3, silver",
)
GRIP = choice(
    "grip",
    "Grip",
    _ANY_GRIP,
    "usual",
    GRIP_ALIASES,
    labels={"usual": "As the weapon suggests", **{name: grip.words for name, grip in GRIPS.items()}},
    fold=_WEAPON,
)
MODIFIER = folded(MODIFIERS, _WEAPON)._replace(label="Other modifiers to hit")
EXTRA = line("extra_damage", "Extra damage on each hit", _read_extra, fold=_WEAPON, hint="Such as +2, or 3d6 precision")
LEVEL = folded(levels.ATTACKER_LEVEL, _WEAPON)

MOVES = number("moves", "Moves before attacking", 0, 3, fold=_YOU)
EXPERTISE = switch("expertise", "Combat Expertise", fold=_YOU)
CONDITIONS = conditions_input("attack", "melee", "ranged", "damage", "str", fold=_YOU)._replace(label="You are")

COVER = choice(
    "cover",
    "Cover",
    _one_of(COVERS),
    "none",
    {
        "yes": "cover",
        "no": "none",
        "normal": "cover",
        "partial": "partial cover",
        "soft": "soft cover",
        "improved": "improved cover",
    },
    fold=_FOE,
)
CONCEALMENT = choice(
    "concealment",
    "Concealment",
    _one_of(CONCEALMENTS),
    "none",
    {"yes": "concealment", "no": "none", "total": "total concealment"},
    fold=_FOE,
)
MISSES = folded(MISS_CHANCE, _FOE)._replace(label="Other miss chance (%)")
TARGET_CONDITIONS = conditions_input("ac", "melee-ac", "ranged-ac", "dex", fold=_FOE)._replace(
    name="target_conditions", label="The target is"
)
NO_HEALING = switch("no_healing", "Leave out its fast healing and regeneration", fold=_FOE)
# A pasted monster gains no house DR until the reader says that it matters to the story.
TIER = folded(levels.TIER, _FOE)._replace(default="minion")
TARGET_LEVEL, CLASS_DR = folded(levels.TARGET_LEVEL, _FOE), folded(levels.CLASS_DR, _FOE)

SIDES = (ATTACK, ROUTINE, BAB, TARGET)
TOGGLES = (POWER_ATTACK, DEFENSIVELY, IS_FLANKING, IS_CHARGING, POUNCE, SCANNED)
SHORT_FORM = (WEAPON, SIZE, STRENGTH, DEXTERITY, FINESSE)
DETAILS = (
    *(QUALITIES, GRIP, MODIFIER, EXTRA, LEVEL),
    *(MOVES, EXPERTISE, CONDITIONS),
    *(COVER, CONCEALMENT, MISSES, TARGET_CONDITIONS, NO_HEALING, TIER, TARGET_LEVEL, CLASS_DR),
)


class AttackSetup(NamedTuple):
    attacker: Attacker
    target: Target
    tactics: Tactics
    own_block: StatBlock
    target_block: StatBlock
    hidden: tuple[str, ...]


def scene(given: Given) -> AttackSetup:
    block = (None if given[WEAPON] else given[ATTACK]) or StatBlock({})
    target_block, target = given[TARGET]
    tier = given[TIER]
    level = given[TARGET_LEVEL] or (target_block.figures.get("hd") or 0 if tier == "pc" else target_block.whole_cr)
    target = target._replace(defences=target.defences._replace(level=level, tier=tier, class_dr=given[CLASS_DR]))
    hidden = [
        *([ATTACK] if given[WEAPON] else SHORT_FORM[1:]),
        *([ROUTINE] if len(block.routines) < 2 else []),
        *([BAB] if given[BAB] is None and block.figures.get("bab") is not None else []),
        MOVES if given[IS_CHARGING] else POUNCE,
        *([] if target.recovery.clauses else [NO_HEALING]),
    ]
    target = target._replace(recovery=NO_RECOVERY) if given[NO_HEALING] else target
    attacker = _attacker(given, block)
    if attacker.bab is None and (given[POWER_ATTACK] or given[EXPERTISE]):
        raise BAB.error("Enter the base attack bonus, which sets the size of the trade.")
    unused = [] if any(each.grip.ranged for each in attacker.attacks) else ["ranged-power-attack"]
    return AttackSetup(
        attacker, target, _tactics(given), block, target_block, (*unused, *(field.name for field in hidden))
    )


def is_keen(given: Given) -> bool:
    return "keen" in given.typed.get(QUALITIES.name, "").lower()


def _attacker(given: Given, block: StatBlock) -> Attacker:
    rules, weapon, bab = given.rules, given[WEAPON], given[BAB]
    if weapon:
        weapon = weapon._replace(threat=widened(weapon.threat)) if is_keen(given) else weapon
        strength, dexterity = ability_modifier(given[STRENGTH]), ability_modifier(given[DEXTERITY])
        wielder = Combatant(bab or 0, strength, dexterity, given[SIZE], frozenset([WEAPON_FINESSE] * given[FINESSE]))
        try:
            attacker = armed_attacker(rules, wielder, weapon, given[QUALITIES], given[GRIP])
        except ValueError as error:
            raise WEAPON.error(str(error)) from None
    elif not block.routines:
        raise ATTACK.error(f"Enter an attack, or paste a stat block. {_EXAMPLE}.")
    elif 1 < len(block.routines) < given[ROUTINE]:
        raise ROUTINE.error(f"It has {len(block.routines)} routines.")
    else:
        routine = block.routines[min(given[ROUTINE], len(block.routines)) - 1]
        attacker = printed_attacker(rules, routine, block, given[QUALITIES], given[GRIP])
        attacker = attacker if bab is None else attacker._replace(bab=bab)
    if level := given[LEVEL] or block.figures.get("hd"):
        attacks = tuple(each._replace(hit=each.hit._replace(level=level)) for each in attacker.attacks)
        attacker = attacker._replace(attacks=attacks)
    return with_extra_damage(rules, attacker, given[EXTRA]) if given[EXTRA] else attacker


def _tactics(given: Given) -> Tactics:
    rules = given.rules
    own = [*given[CONDITIONS], *[FLANKING] * given[IS_FLANKING], *[CHARGING] * given[IS_CHARGING]]
    scanned = named(rules, "scanned") if given[SCANNED] and SCANNED.offered(rules) else ()
    return Tactics(
        given[POWER_ATTACK],
        given[DEFENSIVELY],
        given[EXPERTISE],
        given[MOVES],
        given[POUNCE],
        together(rules, own) if own else (),
        together(rules, [*given[TARGET_CONDITIONS], *given[COVER], *given[CONCEALMENT], *scanned]),
        given[MODIFIER],
        given[MISSES],
    )
