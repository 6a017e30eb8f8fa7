"""Places in the order of turns."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.records import replace
from rulespkg.pf1.encounter.battlefield import Battlefield
from rulespkg.pf1.encounter.combatant import Combatant
from rulespkg.pf1.encounter.state import Lasting
from rulespkg.pf1.turn.initiative import PLACINGS, Entrant, Place, Placing, initiative_bonus


def placing_of(field: Battlefield, role: str) -> Placing | None:
    """The table's rule that seats such a creature without a roll, if it has one."""
    return next((each for each in field.rules.all(PLACINGS) if each.kind == role), None)


def is_placed(field: Battlefield, role: str) -> bool:
    """In Pathfinder a summoned creature acts on its summoner's count."""
    return role == "summon" or placing_of(field, role) is not None


def seat(field: Battlefield, id: str, ahead: int = 0) -> None:
    """Put one that is out of the order into it. It goes after all whose count and modifier are as high.

    So many are known to be `ahead` of it, which spares a horde the comparing of every copy with every other.
    """
    who, others = field[id], field.everyone
    if placing := placing_of(field, who.member.role):
        places = [Place(_entrant(field, each), each.initiative, Step("", "")) for each in others]
        at, place = placing.at(field.rules, places, _entrant(field, who))
        field.change(id, initiative=place.total)
    elif who.member.role == "summon":
        behind = [who.member.master, *followers(field, who.member.master)]
        at = max(field.state.order.index(each) for each in behind) + 1
        field.change(id, initiative=field[who.member.master].initiative)
    else:
        rivals = (at for at, each in enumerate(others[ahead:], ahead) if each.initiative <= who.initiative)
        at = next((at for at in rivals if _rank(field, others[at]) < _rank(field, who)), len(others))
    insert(field, id, at)


def followers(field: Battlefield, master: str) -> list[str]:
    """Those that go wherever it goes in the order."""
    found: list[str] = []
    for id in field.state.order:
        member = field.state.members[id]
        if member.master in (master, *found) and is_placed(field, member.role):
            found.append(id)
    return found


def insert(field: Battlefield, id: str, at: int) -> None:
    order = field.state.order
    field.set(order=(*order[:at], id, *order[at:]))


def unseat(field: Battlefield, id: str) -> None:
    field.set(order=tuple(each for each in field.state.order if each != id))


def leave_count(field: Battlefield, id: str) -> None:
    hand_on_effects(field, id)
    unseat(field, id)


def hand_on_effects(field: Battlefield, id: str) -> None:
    """What ran on its count keeps that count, and so ends ahead of whoever came next."""
    members, order = field.state.members, field.state.order
    later = order[order.index(id) + 1 :]
    reached = max(members[id].last_round, field.state.round - 1)
    heir = next((each for each in later if members[each].last_round <= reached), "")
    for key, member in members.items():
        if any(each.before == id for each in member.lasting):
            field.change(key, lasting=tuple(_handed_on(each, id, heir) for each in member.lasting))


def _handed_on(lasting: Lasting, id: str, heir: str) -> Lasting:
    """With no heir it lasts out the round."""
    if lasting.before != id or lasting.until is None:
        return lasting
    return replace(lasting, before=heir, until=lasting.until if heir else lasting.until + 1)


def move_beside(field: Battlefield, id: str, other: str, *, after: bool) -> None:
    leave_count(field, id)
    insert(field, id, field.state.order.index(other) + after)
    field.change(id, initiative=field.state.members[other].initiative)


def line_up(field: Battlefield) -> None:
    """Until the fight begins, the round and the turn follow from who is in it."""
    members = [field.state.members[id] for id in field.state.order]
    awareness = {each.aware for each in members if each.role != "lair"}
    round = 0 if len(awareness) > 1 else 1
    first = (id for id in field.state.order if has_turn(field, id, round) and not field[id].is_dead)
    field.set(round=round, current=next(first, "".join(field.state.order[:1])))


def has_turn(field: Battlefield, id: str, round: int) -> bool:
    """Whether one is still to come to it in that round. Only the aware have one in a surprise round."""
    member = field.state.members[id]
    takes_part = round > 0 or (member.aware and member.role != "lair")
    return takes_part and (member.last_round < round or member.waiting == "paused")


def _rank(field: Battlefield, who: Combatant) -> tuple[int, float]:
    if who.member.role == "lair":
        return who.initiative, float("-inf")
    if who.member.master and is_placed(field, who.member.role):
        return _rank(field, field[who.member.master])
    return who.initiative, initiative_bonus(field.rules, who.creature).value


def _entrant(field: Battlefield, who: Combatant) -> Entrant:
    follows = who.member.master and is_placed(field, who.member.role)
    return Entrant(who.name, kind=who.member.role, master=field[who.member.master].name if follows else "")
