"""The first fight's map, its two sides, and who is still in it."""

from collections.abc import Sequence

from rulespkg.kernel.fight import Play
from rulespkg.kernel.records import replace
from rulespkg.pf1.attack.planning import attack_roll
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.board.board import Board, square_name
from rulespkg.pf1.board.grid import Miniature, Square, distance
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.encounter import joining, turns
from rulespkg.pf1.encounter.battlefield import Battlefield
from rulespkg.pf1.encounter.combatant import Combatant
from rulespkg.pf1.encounter.encounter import Encounter
from rulespkg.pf1.encounter.positions import board_of
from rulespkg.pf1.encounter.state import EncounterState, Lesson
from rulespkg.pf1.turn.opportunity import FLAT_FOOTED

HERO, HEROS_NAME = "1", "your hero"
MAP = (
    "........",
    "....#...",
    "....#...",
    "........",
    "...~~...",
    "...~~...",
)
HEROS_SQUARE, ALLYS_SQUARE = (1, 3), (2, 2)
FOES_SQUARES = ((6, 3), (7, 1), (7, 5))

_NEVER = 10**6  # the round after which one that has given up takes another turn


def hand_to_hand(creature: Creature) -> Creature:
    """With its first melee routine."""
    melee = (at for at, routine in enumerate(creature.routines, 1) if not any(each.ranged for each in routine))
    number = next(melee, None)
    if not number or not creature.hp or creature.ac is None:
        raise ValueError(f"This fight is hand to hand, so {creature.name} needs an AC, hit points and a Melee line.")
    return replace(creature, routine_number=number)


def cleared(fight: Encounter, lesson: Lesson | None = None) -> Encounter:
    """With nobody in it, as one step that Undo takes back."""
    return fight.after(Play(fight.rules, EncounterState(lesson=lesson)), "New fight")


def arrivals(foes: Sequence[Creature], own_dice: bool) -> list[joining.Arrival]:
    """The hero's, and then each foe's."""
    theirs = (joining.Arrival(f"the {each.name.lower()}", initiative=0, tier="regular") for each in foes)
    return [joining.Arrival(HEROS_NAME, initiative=0, party=True, own_dice=own_dice), *theirs]


def muster(field: Battlefield, creatures: Sequence[Creature], ally: Creature, own_dice: bool) -> str:
    """`creatures` are the hero and then the foes."""
    for creature, arrival in zip(creatures, arrivals(creatures[1:], own_dice), strict=True):
        joining.add(field, creature, arrival)
    joining.add(field, ally, joining.Arrival(initiative=0, party=True))
    field.set(map=MAP)
    squares = (HEROS_SQUARE, *FOES_SQUARES[: len(creatures) - 1], ALLYS_SQUARE)
    for id, square in zip(field.state.members, squares, strict=True):
        place(field, id, Miniature(square))
        field.change(id, flat_footed=has_flat_footed_ac(field[id]))
    field.story.clear()
    return "The sides are drawn up"


def has_flat_footed_ac(who: Combatant) -> bool:
    """One whose block gives none is on its guard from the start, so that the first blow does not stop the fight."""
    try:
        attack_roll(who.rules, who.printed, who.printed.with_effects(FLAT_FOOTED), wield(who.rules, who.printed)[0])
    except ValueError:
        return False
    return True


def place(field: Battlefield, id: str, near: Miniature) -> None:
    """On the nearest square that has room for it."""
    who = field.change(id, square="a1")
    ground = board(field)
    token = ground[who.name]
    free = ground.free_squares(token)
    if not free:
        raise ValueError(f"There is no room for {who.name} on this small map.")
    nearest = min(free, key=lambda each: (distance(token.at(each), near).value, _apart(each, near.corner)))
    field.change(id, square=square_name(nearest))


def board(field: Battlefield, mover: Combatant | None = None) -> Board:
    return board_of(field, mover) or Board(MAP)


def fights_on(who: Combatant) -> bool:
    """The party fights for as long as it can act. A foe gives up at 0 hit points, unless it fights below that."""
    able = not who.is_down and who.member.last_round < _NEVER
    return able and (who.member.party or who.health.current > 0 or bool(who.health.fights_on))


def standing(field: Battlefield, *, party: bool) -> list[Combatant]:
    """In the order in which they joined."""
    side = (field[id] for id, member in sorted(field.state.members.items()) if member.party == party)
    return list(filter(fights_on, side))


def is_on(field: Battlefield) -> bool:
    return bool(standing(field, party=True) and standing(field, party=False))


def settle(field: Battlefield) -> None:
    """After each action. A foe that has given up leaves the board."""
    turns.settle(field)
    field.strained = ""
    for foe in field.everyone:
        if not foe.member.party and not fights_on(foe) and foe.member.last_round < _NEVER:
            field.change(foe.id, last_round=_NEVER, square="")
            field.tell(f"{foe.name} is out of the fight.", "core-hit-points", kind="out", who=foe.name)


def _apart(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])
