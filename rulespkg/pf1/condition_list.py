"""Pathfinder's conditions, and what remains when several meet."""

from collections.abc import Iterable

from rulespkg.kernel.layers import Slot
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import pick
from rulespkg.pf1.conditions import Condition, number_in
from rulespkg.pf1.situations import SITUATIONS, TOTAL_MISS_CHANCE

_FEAR = ("shaken", "frightened", "panicked")
_FATIGUE = ("fatigued", "exhausted")
_RATTLED = {"attack": -2, "saves": -2, "checks": -2}
_HURRYING = ("run", "charge")
_WHILE_PINNED = (
    *("escape grapple", "speak", "delay", "special ability", "spell-like ability"),
    *("maintain spell", "dismiss spell", "redirect spell", "end concentration", "lower spell resistance"),
)

CONDITIONS = Slot(
    "conditions",
    (
        Condition(
            "bleed",
            "Takes the listed damage at the start of each turn, until a DC 15 Heal check or a curing spell stops it. "
            "Of two bleeds of one kind, only the worse counts.",
        ),
        Condition(
            "blinded",
            "Takes −4 on opposed Perception checks and on most Strength and Dexterity skills. Going above half speed "
            "takes a DC 10 Acrobatics check, or it falls prone.",
            modifiers={"ac": -2},
            denies_dex=True,
            own_miss_chance=TOTAL_MISS_CHANCE,
            bars=("run", "charge", "withdraw", "aoo"),
        ),
        Condition(
            "broken weapon",
            "The weapon's critical becomes 20/×2.",
            "core-broken",
            modifiers={"attack": -2, "damage": -2},
            spares=("bull rush", "grapple", "overrun"),
            spoils_criticals=True,
        ),
        Condition(
            "confused",
            "Rolls d% each turn: 1–25, acts normally; 26–50, babbles; 51–75, deals itself 1d8 + Strength; 76–100, "
            "attacks the nearest creature. If attacked, it strikes back.",
        ),
        Condition("cowering", modifiers={"ac": -2}, denies_dex=True, actions="none"),
        Condition("dazed", "Its AC is unchanged.", actions="none"),
        Condition("dazzled", "Takes −1 on Perception checks that rely on sight.", modifiers={"attack": -1}),
        Condition("dead", "Beyond ordinary healing.", "core-hit-points", implies=("helpless",)),
        Condition(
            "deafened",
            "Takes −4 on opposed Perception checks. A spell with a verbal component fails 20% of the time.",
            modifiers={"initiative": -4},
        ),
        Condition(
            "disabled",
            "Loses 1 hit point after a standard action or anything strenuous.",
            "core-hit-points",
            implies=("staggered",),
            speed="half",
        ),
        Condition("dying", "Tries to stabilise each turn.", "core-stabilising", implies=("unconscious",)),
        Condition(
            "energy drained",
            "Each negative level counts separately, and also costs a level and 5 current and maximum hit points. "
            "It dies when they equal its Hit Dice.",
            modifiers={"attack": -1, "cmd": -1, "saves": -1, "checks": -1},
            repeats=True,
        ),
        Condition(
            "entangled",
            "Cannot move at all if its bonds are anchored. Casting takes a concentration check.",
            modifiers={"attack": -2, "dex": -2},
            speed="half",
            bars=_HURRYING,
        ),
        Condition(
            "exhausted",
            "After an hour's rest it is only fatigued.",
            modifiers={"str": -3, "dex": -3},
            worsens=_FATIGUE,
            speed="half",
            bars=_HURRYING,
        ),
        Condition(
            "fascinated",
            "Takes −4 on skill checks made as a reaction. A possible threat allows a new save; an obvious one ends "
            "it, as does an ally's standard action.",
            actions="none",
        ),
        Condition(
            "fatigued",
            "Eight hours' rest ends it.",
            modifiers={"str": -1, "dex": -1},
            worsens=_FATIGUE,
            bars=_HURRYING,
        ),
        Condition(
            "flat-footed",
            "No immediate actions. Combat Reflexes restores its attacks of opportunity.",
            "core-flat-footed",
            denies_dex=True,
            bars=("aoo",),
        ),
        Condition("frightened", "Flees if it can, and may fight if it cannot.", modifiers=_RATTLED, worsens=_FEAR),
        Condition(
            "grappled",
            "The attack penalty spares checks to grapple or escape. Can do nothing that takes two hands, and casting "
            "takes a concentration check.",
            "core-grapple",
            {"attack": -2, "dex": -2},
            spares=("grapple",),
            speed="none",
            bars=("aoo",),
        ),
        Condition(
            "helpless",
            "Open to a coup de grace.",
            "core-helpless",
            {"melee-ac": -4},
            denies_dex=True,
            zeroes=("dex",),
            actions="none",
        ),
        Condition(
            "incorporeal",
            "Immune to whatever is not magical, and takes half damage from magic weapons and most spells.",
            "core-incorporeal",
        ),
        Condition(
            "invisible",
            "Its bonus counts against foes that rely on sight. Gains +20 on Stealth, or +40 while still.",
            "core-concealment",
            {"attack": 2},
            denies_target_dex=True,
            miss_chance=TOTAL_MISS_CHANCE,
        ),
        Condition("nauseated", actions="move"),
        Condition(
            "panicked",
            "Lets go of whatever it holds, and runs any which way. With nowhere to run, it cowers.",
            modifiers={"saves": -2, "checks": -2},
            worsens=_FEAR,
            bars=("attack", "charge", "aoo"),
        ),
        Condition(
            "paralyzed",
            "Can still take purely mental actions. Falls if it flies on wings. Its square costs double to cross.",
            zeroes=("str",),
            implies=("helpless",),
        ),
        Condition("petrified", "Turned to stone.", implies=("unconscious",)),
        Condition(
            "pinned",
            "May only try to escape, speak or take mental actions. A spell must need no gestures or materials, and "
            "takes a concentration check.",
            "core-pinned",
            {"ac": -4},
            denies_dex=True,
            replaces=("grappled",),
            only=_WHILE_PINNED,
            speed="none",
            bars=("attack", "aoo"),
        ),
        Condition(
            "prone",
            "Its only ranged weapons are crossbows and shuriken. Standing up is a move action that provokes.",
            "core-situations",
            {"melee": -4, "melee-ac": -4, "ranged-ac": 4},
            replaces=("kneeling",),
        ),
        Condition("shaken", modifiers=_RATTLED, worsens=_FEAR),
        Condition("sickened", modifiers=_RATTLED | {"damage": -2}),
        Condition("stable", "No longer loses hit points each turn.", "core-stabilising", implies=("unconscious",)),
        Condition("staggered", "Keeps its free, swift and immediate actions.", actions="one"),
        Condition(
            "stunned",
            "Drops what it holds. Maneuvers against it gain +4.",
            modifiers={"ac": -2},
            denies_dex=True,
            actions="none",
        ),
        Condition("unconscious", implies=("helpless",)),
    ),
)

CONDITION_ALIASES = {
    "blind": "blinded",
    "deaf": "deafened",
    "bleeding": "bleed",
    "broken": "broken weapon",
    "paralysed": "paralyzed",
    "negative level": "energy drained",
    "asleep": "helpless",
    "sitting": "kneeling",
    "charge": "charging",
    "high ground": "higher ground",
}


def by_name(rules: Ruleset) -> dict[str, Condition]:
    """Every condition and situation at this table."""
    return {each.name: each for each in rules.all(CONDITIONS) + rules.all(SITUATIONS)}


def named(rules: Ruleset, *names: str) -> tuple[Condition, ...]:
    """The conditions and situations called `names`, taken `together`."""
    known = by_name(rules)
    known = {alias: known[meant] for alias, meant in CONDITION_ALIASES.items()} | known
    return together(rules, [pick(name, "condition", known) for name in names])


def together(rules: Ruleset, conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """What is in force once fear and fatigue have worsened, and implied or replaced conditions are settled."""
    known, listed = by_name(rules), list(conditions)
    held: dict[str, Condition] = {}
    for condition in listed:
        if ladder := condition.worsens:
            rungs = sum(ladder.index(each.name) + 1 for each in listed if each.name in ladder)
            condition = known[ladder[min(rungs, len(ladder)) - 1]]
        elif condition.repeats and (times := sum(each.name == condition.name for each in listed)) > 1:
            amounts = {to: times * number_in(rules, amount) for to, amount in condition.modifiers.items()}
            condition = condition._replace(name=f"{condition.name} ×{times}", modifiers=amounts)
        held[condition.name] = condition
        listed += [known[name] for name in condition.implies if known[name] not in listed]
    replaced = {name for each in held.values() for name in each.replaces}
    return tuple(each for each in held.values() if each.name not in replaced)
