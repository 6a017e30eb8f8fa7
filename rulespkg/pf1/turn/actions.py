"""The action table: what each thing that a creature does takes of its turn, and whether it provokes."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from rulespkg.kernel.layers import Slot
from rulespkg.kernel.ruleset import Ruleset

# "unstated" is for an action whose source does not say; the table agrees on a cost.
Takes = Literal["standard", "move", "full-round", "swift", "immediate", "free", "none", "unstated"]
Provokes = Literal["yes", "no", "usually", "varies"]
Trait = Literal["moves", "attacks", "spell", "skill", "declared"]


class Action(NamedTuple):
    name: str
    takes: Takes
    provokes: Provokes = "no"
    anchor: str = "core-action-table"
    traits: tuple[Trait, ...] = ()
    aliases: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()  # the only classes that can take it
    cost: int | None = None  # under rules that count actions instead of sorting them by type
    feet: int | None = None  # how far it goes this time, if the player said


def _plain(takes: Takes, provokes: Provokes, names: str) -> tuple[Action, ...]:
    return tuple(Action(name, takes, provokes) for name in names.split(", "))


def maneuver(name: str) -> Action:
    """A combat maneuver made by itself. It provokes from its target, unless a feat says otherwise."""
    return Action(name, "standard", "varies", "core-maneuver-roll", ("attacks",))


STRIKE = Action("strike", "standard", "no", "core-attack-roll", ("attacks",), ("attack", "melee attack"))
SHOOT = Action("ranged attack", "standard", "yes", "core-range", ("attacks",), ("shoot", "ranged strike"))
UNARMED = Action("unarmed attack", "standard", "yes", "core-unarmed", ("attacks",), ("unarmed strike", "punch"))
FULL_ATTACK = Action("full attack", "full-round", "no", "core-full-attack", ("attacks",))
RAPID_SHOT = Action("rapid shot", "full-round", "yes", "core-full-attack", ("attacks",))
SPELLSTRIKE = Action("spellstrike", "standard", "yes", "core-touch-spells", ("attacks", "spell"), classes=("magus",))
MOVE = Action("move", "move", "yes", "core-speed", ("moves",), ("walk",))
CHARGE = Action("charge", "full-round", "no", "core-charge", ("moves", "attacks"))
RUN = Action("run", "full-round", "yes", "core-run", ("moves",))
WITHDRAW = Action("withdraw", "full-round", "no", "core-withdraw", ("moves",))
CRAWL = Action("crawl", "move", "yes", "core-crawl", ("moves",))
CLIMB = Action("climb", "move", "yes", "core-crawl", ("moves",))
SWIM = Action("swim", "move", "yes", "core-crawl", ("moves",))
STEP = Action("5-foot step", "none", "no", "core-five-foot-step", (), ("step", "five-foot step", "5 ft step"))
CAST = Action(
    "cast",
    "standard",
    "yes",
    "core-casting",
    ("spell",),
    ("spell", "cast spell", "cast a spell", "standard cast", "standard spell", "cast standard"),
)
LONG_CAST = Action(
    "full-round cast",
    "full-round",
    "yes",
    "core-casting",
    ("spell",),
    ("full-round spell", "cast full-round", "1-round spell", "summon", "summon monster"),
)
SWIFT_SPELL = Action(
    "swift spell", "swift", "no", "core-casting", ("spell",), ("swift cast", "cast swift", "quickened spell")
)
SKILL = Action("skill", "standard", "usually", traits=("skill",), aliases=("use skill", "use a skill"))
ABILITY = Action("special ability", "standard", aliases=("ability", "supernatural ability", "extraordinary ability"))
READY = Action("ready", "standard", "no", "core-delay-and-ready", aliases=("ready an action",))
STAND_UP = Action("stand up", "move", "yes", aliases=("stand", "get up"))
DROP_PRONE = Action("drop prone", "free")
DRAW = Action("draw weapon", "move", aliases=("draw", "draw a weapon"))
READY_SHIELD = Action("ready shield", "move")
DROP_SHIELD = Action("drop shield", "move")
TOTAL_DEFENSE = Action("total defense", "standard", "no", "core-total-defense", aliases=("total defence",))
POWER_ATTACK = Action("power attack", "none", "no", "core-power-attack", ("declared",))
DEFENSIVELY = Action(
    "fight defensively", "none", "no", "core-fighting-defensively", ("declared",), ("fighting defensively",)
)

ACTIONS: Slot[Action] = Slot(
    "actions",
    (
        STRIKE,
        SHOOT,
        UNARMED,
        CAST,
        SPELLSTRIKE,
        SKILL,
        Action("aid another", "standard", "varies", "core-aid-another", ("skill",), ("aid",)),
        Action("demoralize", "standard", "varies", "core-demoralize", ("skill",), ("demoralise", "intimidate")),
        Action("feint", "standard", "no", "core-feint", ("skill",)),
        ABILITY,
        READY,
        TOTAL_DEFENSE,
        *map(maneuver, ("bull rush", "dirty trick", "disarm", "drag", "grapple")),
        *map(maneuver, ("overrun", "reposition", "steal", "sunder", "trip")),
        Action("drink potion", "standard", "yes", aliases=("potion", "drink a potion", "apply oil")),
        *_plain("standard", "yes", "spell-like ability, read scroll, stabilise ally, light torch with tindertwig"),
        *_plain("standard", "no", "escape grapple, channel energy, maintain spell, dismiss spell, activate item"),
        *_plain("standard", "no", "draw hidden weapon, lower spell resistance"),
        Action("half of a full-round action", "standard", "varies", "core-actions"),
        Action("standard action", "standard", "varies", "core-actions", aliases=("standard",)),
        MOVE,
        CRAWL,
        CLIMB,
        SWIM,
        STAND_UP,
        *_plain("move", "yes", "sheathe weapon, pick up item, fetch stowed item, shift heavy object"),
        *_plain("move", "yes", "load light crossbow, load hand crossbow, control scared mount"),
        DRAW,
        READY_SHIELD,
        DROP_SHIELD,
        *_plain("move", "no", "open door, close door, mount, dismount, redirect spell"),
        Action("move action", "move", "varies", "core-actions"),
        FULL_ATTACK,
        RAPID_SHOT,
        CHARGE,
        RUN,
        WITHDRAW,
        LONG_CAST,
        Action("coup de grace", "full-round", "yes", "core-helpless"),
        Action("one-round skill", "full-round", "usually"),
        *_plain("full-round", "yes", "load heavy crossbow, load repeating crossbow, escape net, light torch"),
        *_plain("full-round", "yes", "work locked gauntlet, prepare splash weapon, touch six allies"),
        Action("put out flames", "full-round"),
        Action("full-round action", "full-round", "varies", "core-actions", aliases=("full-round",)),
        SWIFT_SPELL,
        Action("swift action", "swift", "no", "core-swift-and-immediate", aliases=("swift",)),
        Action("feather fall", "immediate", traits=("spell",)),
        Action("immediate action", "immediate", "no", "core-swift-and-immediate", aliases=("immediate",)),
        Action("drop item", "free"),
        DROP_PRONE,
        *_plain("free", "no", "speak, end concentration, prepare components"),
        Action("free action", "free", "no", "core-actions", aliases=("free",)),
        STEP,
        Action("delay", "none", "no", "core-delay-and-ready"),
        POWER_ATTACK,
        DEFENSIVELY,
    ),
)


@lru_cache(maxsize=16)
def actions(rules: Ruleset) -> Mapping[str, Action]:
    """Every action by name. One that a house rule adds under an old name takes the old one's place."""
    return {action.name: action for action in rules.all(ACTIONS)}


def as_played(rules: Ruleset, plan: Iterable[Action]) -> list[Action]:
    """The constants of this module, each as a house rule may have restated it."""
    known = actions(rules)
    return [known.get(action.name, action)._replace(feet=action.feet) for action in plan]
