"""The first fight's events in a beginner's words."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import capitalised, listed, printed, signed
from rulespkg.pf1.attack.planning import AttackRoll
from rulespkg.pf1.attack.routines import ITERATIVE_PENALTY
from rulespkg.pf1.damage.outcome import DamageDealt
from rulespkg.pf1.effects.situations import CHARGE_AC, CHARGE_BONUS
from rulespkg.pf1.fight.choices import trade_for
from rulespkg.pf1.fight.events import Acted, Event, Ordered, Refused, Suffered, Swung
from rulespkg.pf1.fight.fighters import Fighter
from rulespkg.pf1.injury.hit_points import explain_state
from rulespkg.pf1.turn.actions import CHARGE, MOVE, POWER_ATTACK, TOTAL_DEFENSE
from widgets.framework.answer import Working, bonus_working, total_working

_HERO_IS = {
    "disabled": "At 0 hit points you are disabled: you can still act, but an attack costs you a hit point.",
    "dying": "Below 0 hit points you are unconscious and dying. Each turn you roll a d20 to stop the bleeding.",
    "staggered": "Your nonlethal damage equals your hit points, so you are staggered.",
}


def name(who: Fighter) -> str:
    return "you" if who.is_hero else who.name


def headline(news: Sequence[Event]) -> str:
    """The gist of what has happened since the player's last choice."""
    swings = [each for each in news if isinstance(each, Swung)]
    if swings:
        return _blows(swings)
    match news[-1] if news else None:
        case Ordered(order):
            first = order[0].who.name
            return f"{capitalised(first)} goes first." if first.startswith("the ") else "You go first."
        case Refused():
            return "You can’t do that now."
        case Acted(who, action) if action == MOVE:
            return "You close in." if who.is_hero else f"{capitalised(who.name)} closes in."
        case Acted(_, action):
            return (
                f"You choose {'Power Attack' if action == POWER_ATTACK else action.name.replace('fight', 'to fight')}."
            )
        case Suffered(who) if not who.is_hero:
            return f"{capitalised(who.name)} is {who.health.state}."
        case Suffered(who):
            return f"You are {'still ' * (who.health.state == 'dying')}{who.health.state}."
    return ""


def told(rules: Ruleset, event: Event) -> Iterator[Step]:
    """An event as a few sentences, each with its rule."""
    match event:
        case Ordered(order):
            yield Step("For initiative, a d20 plus a bonus is your count. The highest goes first.", "core-initiative")
            for place in order:
                text, who = place.why.text, place.who.name
                text = text if who.startswith("the ") else text.replace(f"{who} rolls", "you roll", 1)
                yield replace(place.why, text=f"{capitalised(text)}.")
        case Refused(_, faults):
            yield from faults
        case Acted():
            yield Step(_deed(rules, event), event.action.anchor)
        case Swung():
            yield from _swing(event)
        case Suffered(who, change):
            yield from (Step(f"{capitalised(who.name)}: {_lower(step.text)}.", step.rule) for step in change.steps)


def in_brief(rules: Ruleset, news: Sequence[Event]) -> Iterator[str]:
    """The news as `told` has it, but short enough for a phone: a foe's run of attacks takes a line for each weapon."""
    for by_a_foe, events in groupby(news, _is_a_foes_roll):
        run = list(events)
        if by_a_foe and len(run) > 1:
            yield from _flurry([each for each in run if isinstance(each, Swung)])
        else:
            yield from (step.text for event in run for step in told(rules, event))


def workings(event: Event) -> Iterator[Working]:
    """The sums behind an attack."""
    if isinstance(event, Swung):
        who, target, roll, resolved = event
        yield bonus_working(f"{_whose(who)} attack bonus", roll.bonus)
        yield total_working(f"{_whose(target)} AC", roll.ac)
        if resolved.damage:
            yield total_working("Damage", resolved.damage.derivation)


def _is_a_foes_roll(event: Event) -> bool:
    return isinstance(event, Swung) and not event.who.is_hero and event.roll.swing.attack.rolled


def _flurry(swings: Sequence[Swung]) -> Iterator[str]:
    rolls: dict[str, list[str]] = {}
    for who, _, roll, resolved in swings:
        odds = f"with {signed(roll.bonus.value)} against AC {printed(roll.ac.value)}{_because(roll)}"
        outcome = "a critical hit" if resolved.result == "critical" else f"a {resolved.result}"
        damage = f" for {resolved.damage.taken}" if resolved.damage else ""
        weapon = rolls.setdefault(f"{_whose(who)} {roll.name}, {odds}", [])
        weapon.append(f"{resolved.throws[0]} ({outcome}{damage})")
    yield from (f"{weapon}, rolls {listed(faces)}." for weapon, faces in rolls.items())
    yield from (step.text for step in _aftermath(swings[-1].target))


def _blows(swings: Sequence[Swung]) -> str:
    who, landed = swings[0].who, [each for each in swings if each.resolved.result != "miss"]
    if not landed:
        return "You miss." if who.is_hero else f"{capitalised(who.name)} misses you."
    damage = sum(each.resolved.damage.taken for each in landed if each.resolved.damage)
    targets = listed(dict.fromkeys(name(each.target) for each in landed))
    critical = "Critical hit! " * any(each.resolved.result == "critical" for each in landed)
    times = {1: "", 2: " twice"}.get(len(landed), f" {len(landed)} times")
    hits = f"{capitalised(name(who))} hit{'s' * (not who.is_hero)}"
    return f"{critical}{hits} {targets}{times} for {damage or 'no'} damage."


def _deed(rules: Ruleset, event: Acted) -> str:
    who, action = event
    if action == MOVE:
        return "You move up, and can now attack." if who.is_hero else f"{capitalised(who.name)} moves up to you."
    if action == CHARGE:
        bonus, penalty = signed(rules.value(CHARGE_BONUS)), signed(rules.value(CHARGE_AC))
        return f"You charge: {bonus} on this attack, and {penalty} to your AC until your next turn."
    trade = trade_for(rules, who, action)
    gain, penalty = signed(trade.gain.value), signed(trade.penalty.value)
    if action == TOTAL_DEFENSE:
        return f"You give up attacking, for {gain} to your AC until your next turn."
    gained = "damage on each hit" if action == POWER_ATTACK else "to your AC once you have attacked"
    return f"Until your next turn you take {penalty} on attack rolls, for {gain} {gained}. This uses no action."


def _swing(event: Swung) -> Iterator[Step]:
    who, target, roll, resolved = event
    first, *rest = resolved.steps
    yield Step(f"{_whose(who)} {roll.name}: {first.text}{_because(roll)}.", first.rule)
    yield from (Step(f"{step.text}.", step.rule) for step in rest)
    if not resolved.damage:
        return
    yield _damage(resolved.damage, briefly=not who.is_hero)
    yield from (Step(note, "core-damage") for note in resolved.damage.notes)
    yield from _aftermath(target)


def _aftermath(target: Fighter) -> Iterator[Step]:
    if target.health.current < 0 and target.fights_on:
        why = explain_state(target.health)
        yield Step(f"{capitalised(target.name)} is below 0 hit points. {why.text}.", why.rule)
    elif target.is_hero and target.health.state in _HERO_IS:
        yield Step(_HERO_IS[target.health.state], "core-hit-points")
    elif not target.is_hero and not target.fights_on:
        hit_points = printed(target.health.current)
        yield Step(
            f"{capitalised(target.name)} is down to {hit_points} hit points, and out of the fight.", "core-hit-points"
        )


def _because(roll: AttackRoll) -> str:
    changes = [*_changes(roll.bonus, "to hit"), *_changes(roll.ac, "AC")]
    return f" ({'; '.join(changes)})" if changes else ""


def _changes(figure: Derivation, what: str) -> Iterator[str]:
    """Whatever makes a figure differ from the one on the character sheet."""
    for step in figure.steps[1:]:
        if step.amount and step.counts and step.rule != ITERATIVE_PENALTY.anchor:
            cause = "flat-footed before a first turn" if step.rule == "core-denied-dex" else step.text
            yield f"{signed(step.amount)} {what}: {cause}"


def _damage(damage: DamageDealt, briefly: bool) -> Step:
    """Only what adds to the sum, since the working has the rest. It links to the last rule that did."""
    sums: dict[str, int] = {}
    steps = [step for step in damage.derivation.steps if step.amount is not None and step.counts]
    for step in steps:
        # What happens to each kind of damage alike is said once, after them all.
        words = step.text.partition(":")[0] if briefly else step.text
        sums[words] = sums.pop(words, 0) + (step.amount or 0)
    parts = (f"{words}: {(signed if at else printed)(amount)}" for at, (words, amount) in enumerate(sums.items()))
    total = f". That makes {damage.taken} damage." if len(sums) > 1 else " damage."
    healed = f" It heals {damage.healed}." if damage.healed else ""
    return Step(f"{'. '.join(parts) or 'No'}{total}{healed}", steps[-1].rule if steps else "core-damage")


def _whose(who: Fighter) -> str:
    return "Your" if who.is_hero else f"{capitalised(who.name)}’s"


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:]
