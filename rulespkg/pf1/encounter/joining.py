"""Who is in the fight."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rulespkg.kernel.derivation import Working
from rulespkg.kernel.fight import checked_name
from rulespkg.kernel.plain import from_plain, to_plain
from rulespkg.kernel.records import replace
from rulespkg.kernel.roster import names_for
from rulespkg.kernel.words import key, listed, printed, signed, unknown, whole_number
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.d20 import D20
from rulespkg.pf1.effects.catalogue import effect_in
from rulespkg.pf1.effects.in_force import RAGES, counting
from rulespkg.pf1.encounter import order, turns
from rulespkg.pf1.encounter.battlefield import Battlefield
from rulespkg.pf1.encounter.blocks import as_creature, forget_unused, keep_block
from rulespkg.pf1.encounter.combatant import FOR_ONE_FOE, Combatant
from rulespkg.pf1.encounter.lasting import HOLDS, SUMMONED, put, release
from rulespkg.pf1.encounter.state import Lasting, Member, Tier
from rulespkg.pf1.turn.initiative import Kind, initiative_bonus

INITIATIVE = "initiative"
_POOLS = ("legendary_actions", "legendary_resistances")
_EDITABLE = ("name", "party", "tier", "aware", "own_dice", "routine", "resists", *_POOLS)
_LASTING_WOUNDS = ("lost", "temporary", "nonlethal", "stable", "awake", "slain", "ability_damage", "ailments")
_OF_THE_MOMENT = (*RAGES, *FOR_ONE_FOE, *HOLDS, "prone", "flat-footed", "total defense")
_BRIEF = 10  # the rounds that are taken to pass between two fights


class Arrival(NamedTuple):
    name: str = ""
    copies: int = 1
    initiative: int | None = None
    party: bool = False
    tier: Tier | None = None
    aware: bool = True
    role: Kind = "creature"
    master: str = ""
    own_dice: bool = False


def add(field: Battlefield, given: Creature | str, arrival: Arrival) -> str:
    creature, role = as_creature(given), arrival.role
    if bool(arrival.master) != (role in ("pet", "summon")):
        raise ValueError("A pet or a summoned creature has a master, and no other creature does.")
    master = field.named(arrival.master) if arrival.master else None
    party = master.member.party if master else arrival.party or "pc" in (creature.tier, arrival.tier)
    member = Member(
        name="",
        block=keep_block(field, creature),
        party=party,
        tier=arrival.tier or ("pc" if party and not master else creature.tier),  # type: ignore[arg-type]
        own_dice=arrival.own_dice,
        routine=creature.routine_number,
        role=role,
        master=master.id if master else "",
        aware=arrival.aware,
        flat_footed=role in ("creature", "pet"),
        lasting=tuple(Lasting(each, since=1) for each in creature.effects if isinstance(each, str)),
    )
    names = names_for(arrival.name or creature.name, arrival.copies, [each.name for each in field.everyone])
    ids = _enter(field, [replace(member, name=name) for name in names], arrival.initiative)
    if role == "summon" and master and (rounds := master.printed.caster_level):  # a round for each level
        for id in ids:
            put(field, field[id], Lasting(SUMMONED, "note"), rounds, quietly=True)
    return f"{listed(names) if len(names) < 4 else f'{names[0]} to {names[-1]}'} join{'s' if len(names) == 1 else ''}"


def remove(field: Battlefield, name: str) -> str:
    who = field.named(name)
    for each in field.everyone:
        if each.member.holding and who.id in (each.id, each.member.holding):
            release(field, each)
    order.leave_count(field, who.id)
    for each in field.everyone:
        member = each.member
        if member.master == who.id:
            field.change(each.id, master="", role="creature")
        if member.scanning == who.id:
            field.change(each.id, scanning="")
    members = {id: each for id, each in field.state.members.items() if id != who.id}
    reminders = tuple(each for each in field.state.reminders if who.id not in (each.who, each.target))
    field.set(members=members, reminders=reminders, current="" if who.is_current else field.state.current)
    forget_unused(field)
    field.tell(f"{who.name} leaves the fight.", who=who.name)
    if not members:
        field.set(begun=False)
    elif who.is_current and field.state.begun:
        turns.pass_on(field)
    return f"{who.name} leaves"


def edit(field: Battlefield, name: str, changed: Mapping[str, Any]) -> str:
    who, changed = field.named(name), dict(changed)
    for each in changed.keys() - set(_EDITABLE):
        raise unknown(each, "thing to change", _EDITABLE)
    if "name" in changed:
        changed["name"] = new = checked_name(changed["name"])
        if not new or any(key(each.name) == key(new) and each.id != who.id for each in field.everyone):
            raise ValueError(f"{who.name} needs a name that no other creature has.")
    if "party" in changed and not who.member.master and changed["party"] != who.member.party:
        changed.setdefault("tier", "pc" if changed["party"] else "minion")
    for pool in changed.keys() & set(_POOLS):
        whole_number(str(changed[pool]), 0, 100)
    _checked(field.change(who.id, **changed))
    return f"{who.name} is {'renamed ' + changed['name'] if changed.get('name', who.name) != who.name else 'edited'}"


def restate(field: Battlefield, name: str, given: Creature | str) -> str:
    who, creature = field.named(name), as_creature(given)
    routine = who.member.routine if who.member.routine <= len(creature.routines) else 1
    _checked(field.change(who.id, block=keep_block(field, creature), routine=routine))
    forget_unused(field)
    return f"{who.name}’s stat block is corrected"


def set_initiative(field: Battlefield, name: str, count: int) -> str:
    who = field.named(name)
    if order.is_placed(field, who.member.role):
        raise ValueError(f"These rules give {who.name} its place in the order, so it has no count of its own.")
    if field.state.begun and _count(count) != who.initiative:
        order.hand_on_effects(field, who.id)
    _reseat(field, who.id, _count(count))
    return f"{who.name} acts on count {printed(count)}"


def roll_initiative(field: Battlefield, names: Sequence[str]) -> str:
    """Copies of one foe share a roll, and so keep their numbered order."""
    counts: dict[str, int] = {}
    rollers = [field.named(name) for name in names] or field.everyone
    for who in sorted(rollers, key=lambda each: int(each.id)):
        if not order.is_placed(field, who.member.role):
            group = who.id if who.member.party else who.member.block
            if group not in counts:
                counts[group] = _rolled(field, who, who.name, "rolls")
            _reseat(field, who.id, counts[group])
    return "Initiative is rolled"


def put_before(field: Battlefield, name: str, other: str) -> str:
    who, rival = field.named(name), field.named(other)
    if who.id == rival.id:
        raise ValueError(f"{who.name} cannot go ahead of itself.")
    behind = order.followers(field, who.id)
    order.move_beside(field, who.id, rival.id, after=False)
    _follow(field, behind)
    return f"{who.name} goes ahead of {rival.name}"


def bring_party(field: Battlefield, earlier: Battlefield) -> str:
    """What has a minute or less to run has run out by then, as has whatever belonged to that fight."""
    party = [each for each in earlier.everyone if each.member.party and each.member.role != "summon"]
    if not party:
        raise ValueError("That encounter has nobody in the party.")
    ids: dict[str, str] = {}
    for who in sorted(party, key=lambda each: int(each.id)):
        here_before = (each for each in field.everyone if each.id not in ids.values())
        twin = next((each for each in here_before if key(each.name) == key(who.name)), None)
        if twin:
            remove(field, twin.name)
        names_for(who.name, 1, field.state.members)
        old, master = who.member, ids.get(who.member.master, "")
        kept = {name: getattr(old, name) for name in (*_EDITABLE, *_LASTING_WOUNDS, "resistances_spent")}
        block = keep_block(field, replace(who.printed, text=who.block))
        member = Member(**{**kept, "aware": True}, block=block, master=master, role="pet" if master else "creature")
        (ids[who.id],) = _enter(field, [member], twin.initiative if twin else None)
        _carry_effects(field, who, field[ids[who.id]])
    return "The party arrives"


def _carry_effects(field: Battlefield, was: Combatant, who: Combatant) -> None:
    ended = set()
    for each in was.member.lasting:
        left = was.rounds_left(each)
        effect = effect_in(was.rules, each.text) if each.kind == "effect" else None
        passing = each.kind == "stance" or (effect and effect.kind == "situation")
        if passing or was.name_of(each) in _OF_THE_MOMENT or (left is not None and left <= _BRIEF):
            ended.add(was.name_of(each))
        else:
            put(field, who, replace(each, source=""), left and left - _BRIEF)
    field.change(who.id, charges={name: left for name, left in was.member.charges.items() if name not in ended})


def _enter(field: Battlefield, members: Sequence[Member], initiative: int | None) -> list[str]:
    """One that arrives after its count has gone by waits for the next round."""
    ids = [str(field.state.last_id + number) for number in range(1, len(members) + 1)]
    field.set(members={**field.state.members, **dict(zip(ids, members, strict=True))}, last_id=int(ids[-1]))
    first, role = _checked(field[ids[0]]), members[0].role
    names, join = listed(each.name for each in members), "joins" if len(ids) == 1 else "join"
    if initiative is None and not order.is_placed(field, role):
        initiative = _rolled(field, first, names, f"{join} the fight")
    else:
        count = "" if order.is_placed(field, role) else f" on count {printed(initiative or 0)}"
        field.tell(f"{names} {join} the fight{count}.", "core-initiative")
    placing, state = order.placing_of(field, role), field.state
    ahead = 0
    for id in ids:
        field.change(id, initiative=_count(initiative or 0))
        order.seat(field, id, ahead)
        seats = field.state.order
        ahead = seats.index(id) + 1
        if state.begun and (seats.index(id) < seats.index(state.current) or (placing and placing.next_round)):
            field.change(id, last_round=state.round)
    return ids


def _rolled(field: Battlefield, who: Combatant, names: str, deed: str) -> int:
    bonus = initiative_bonus(field.rules, who.creature)
    face = field.throw(who.name, INITIATIVE, D20)
    text = f"{names} {deed}: initiative {printed(face + bonus.value)} ({face} on the die, {signed(bonus.value)})."
    field.tell(text, "core-initiative", Working("Initiative modifier", bonus.steps, signed(bonus.value)), who=who.name)
    return face + bonus.value


def _reseat(field: Battlefield, id: str, count: int) -> None:
    behind = order.followers(field, id)
    for each in (*behind, id):
        order.unseat(field, each)
    field.change(id, initiative=count)
    for each in (id, *behind):
        order.seat(field, each)


def _follow(field: Battlefield, behind: Sequence[str]) -> None:
    for each in behind:
        order.unseat(field, each)
    for each in behind:
        order.seat(field, each)


def _count(count: int) -> int:
    return whole_number(str(count), -100, 300)


def _checked(who: Combatant) -> Combatant:
    """Whatever could not be saved or shown is refused now."""
    from_plain(Member, to_plain(who.member))
    counting(who.rules, who.creature)
    return who
