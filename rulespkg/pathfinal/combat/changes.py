"""These rules as changes to the base game."""

from rulespkg.kernel.layers import HouseRule, Ruling
from rulespkg.pathfinal import actions
from rulespkg.pathfinal.combat import maneuvers, options
from rulespkg.pathfinal.combat.scanned import SCANNED
from rulespkg.pathfinal.combat.throw import THROW
from rulespkg.pf1.attack import melee_ability
from rulespkg.pf1.attack.trades import expertise, power_attack
from rulespkg.pf1.effects.catalogue import EFFECTS
from rulespkg.pf1.maneuvers.bonus import chosen_ability
from rulespkg.pf1.maneuvers.catalogue import MANEUVERS
from rulespkg.pf1.turn.actions import ACTIONS

HOUSE_RULES: tuple[HouseRule, ...] = (
    HouseRule(
        "hamstring",
        "Hamstring",
        "A new maneuver, made in place of a melee attack, that leaves its target entangled.",
        "pathfinal-hamstring",
        ("core-maneuver-list",),
        (MANEUVERS.add(maneuvers.HAMSTRING), ACTIONS.add(actions.HAMSTRING)),
    ),
    HouseRule(
        "throw",
        "Throw",
        "A new maneuver that flings a creature no larger than you in any direction, and often leaves it prone.",
        "pathfinal-throw",
        ("core-maneuver-list",),
        (MANEUVERS.add(THROW), ACTIONS.add(actions.THROW)),
    ),
    HouseRule(
        "dexterity-maneuvers",
        "Dexterity for maneuvers",
        "With a light or finesse weapon or an empty hand, anyone may use Dexterity to disarm, trip, steal, reposition "
        "or play a dirty trick.",
        "pathfinal-cmb",
        ("core-cmb",),
        (chosen_ability.replace(maneuvers.chosen_ability),),
    ),
    HouseRule(
        "free-power-attack",
        "Power Attack for everyone",
        "Power Attack needs no feat and works at range too, so Deadly Aim is gone.",
        "pathfinal-power-attack",
        ("core-power-attack", "core-deadly-aim"),
        (power_attack.replace(options.power_attack),),
    ),
    HouseRule(
        "free-expertise",
        "Combat Expertise for everyone",
        "Combat Expertise is no longer a feat. Its trade is part of fighting defensively, alone or on top of the "
        "basic one.",
        "pathfinal-fighting-defensively",
        ("core-fighting-defensively", "core-combat-expertise"),
        (expertise.replace(options.expertise),),
    ),
    HouseRule(
        "free-finesse",
        "Finesse for everyone",
        "Anyone may attack with Dexterity when using a light or finesse weapon. The Weapon Finesse feat is gone.",
        "pathfinal-finesse",
        ("core-weapon-finesse",),
        (melee_ability.replace(options.melee_ability),),
    ),
    HouseRule(
        "weapon-groups",
        "Weapon groups",
        "Weapons fall into eighteen groups, among them a new Samurai group.",
        "pathfinal-weapon-groups",
    ),
    HouseRule(
        "scanned",
        "Scanned",
        "Identifying a creature leaves it flat-footed for a round, and lowers its AC and saves against you until you "
        "scan another.",
        "pathfinal-scanned",
        ("core-conditions",),
        (EFFECTS.add(SCANNED), ACTIONS.add(actions.SCAN)),
    ),
)
RULINGS: tuple[Ruling, ...] = (options.RANGED_POWER_ATTACK,)
