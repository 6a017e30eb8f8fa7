"""What the player sees of the first fight: everyone's health, their own numbers, and what to do next."""

from collections.abc import Iterator

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import capitalised, counted, listed, printed, signed
from rulespkg.pf1.armor_class import armor_class
from rulespkg.pf1.attack.rolled import (
    ATTACK,
    BLIND_FIGHT,
    CONCEALMENT,
    CONFIRMATION,
    FORTIFICATION,
    IMAGES,
    WHICH_IMAGE,
)
from rulespkg.pf1.d20 import die_needed
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.target import left_out_as_target
from rulespkg.pf1.effects.in_force import has_effect
from rulespkg.pf1.effects.owned import abilities_of, left_out_as_attacker
from rulespkg.pf1.fight.choices import plainest, turn_so_far
from rulespkg.pf1.fight.events import Wanted
from rulespkg.pf1.fight.fighters import Fighter, roll_for
from rulespkg.pf1.fight.play import FORTITUDE, INITIATIVE, STABILISING, Fight
from rulespkg.pf1.turn.actions import MOVE
from widgets.calculators.learn._fight_telling import name
from widgets.framework.figures import Meter, Meters, Tone

_PURPOSES = {
    INITIATIVE: "for initiative, to see who goes first",
    ATTACK: "to attack",
    CONFIRMATION: "to confirm the critical hit",
    CONCEALMENT: "against the miss chance",
    BLIND_FIGHT: "against the miss chance again, for Blind-Fight",
    IMAGES: "for the number of mirror images",
    WHICH_IMAGE: "to find the real foe among its images",
    FORTIFICATION: "against its fortification",
    STABILISING: "to stop the bleeding",
    FORTITUDE: "for a Fortitude save",
}
_DEFENCES = {
    "Weak ": "What it is Weak to hurts it more.",
    "ulnerab": "What it is vulnerable to hurts it more.",
    "Absorb": "What it absorbs heals it.",
    "Guard": "Each Guard cancels one hit.",
    "DR": "DR comes off your weapon’s damage.",
}


def meters(fight: Fight) -> Meters:
    return Meters("", [_meter(fight, at, each) for at, each in enumerate(fight.fighters)])


def introduction(rules: Ruleset, hero: Fighter, foes: list[Fighter]) -> Iterator[Step]:
    attack, ac = roll_for(rules, hero), armor_class(rules, hero.creature).value
    portions = plan_hit(rules, attack.hit, Defences()).portions
    damage = " plus ".join(f"{each.dice} {each.type}" for each in portions) or "no"
    yield Step(f"You have {counted(hero.health.maximum, 'hit point')}. Damage takes them away.", "core-hit-points")
    yield Step(f"Your Armor Class (AC) is {ac}: a foe’s roll must reach that to hit you.", "core-ac")
    bonus = signed(attack.bonus.value)
    yield Step(
        f"You attack by rolling a d20 with {bonus}. Your {attack.name} deals {damage} damage.", "core-attack-roll"
    )
    for foe in foes:
        unread = " ".join(left_out_as_target(rules, foe.creature)).casefold()
        defences = [each for each in foe.creature.defences if each.casefold() not in unread]
        ac = armor_class(rules, foe.creature).value
        figures = listed((f"AC {ac}", counted(foe.health.maximum, "hit point"), *defences))
        meanings = (words for sign, words in _DEFENCES.items() if any(sign in each for each in defences))
        yield Step(" ".join((f"{capitalised(foe.name)} has {figures}.", *meanings)), "")


def left_out(rules: Ruleset, fighters: list[Fighter]) -> Iterator[str]:
    for each in fighters:
        creature, owned = each.creature, abilities_of(rules, each.creature).values()
        idle = [one.name for one in owned if one.kind != "feat" and not has_effect(rules, creature, one.name)]
        unplayed = ["orc ferocity"] if has_effect(rules, creature, "orc ferocity") else []
        unread = (*creature.unread, *left_out_as_attacker(rules, creature), *left_out_as_target(rules, creature))
        if names := dict.fromkeys((*idle, *unplayed, *unread)):
            yield f"Not counted for {name(each)} in this fight: {listed(names)}."


def request(wanted: Wanted) -> str:
    dice = str(wanted.dice - wanted.dice.flat)
    purpose = _PURPOSES.get(wanted.purpose, f"for {wanted.purpose} damage")
    return f"Roll {dice.replace('1d', 'a d', 1) if dice.startswith('1d') else dice} {purpose}."


def advice(fight: Fight) -> Step | None:
    """What the player can do now."""
    if isinstance(fight.prompt, Wanted):
        return _about_the_roll(fight.prompt)
    if fight.prompt != "act":
        return None
    turn = turn_so_far(fight.rules, fight.hero, fight.plan)
    allowance, used = turn.allowance, listed(each.price.words for each in turn.spent if each.price.amount)
    if fight.rules.has("three-actions"):
        used = f"{turn.cost} of your {allowance.words}"
    best = plainest(fight.rules, fight.hero, fight.plan, bool(fight.in_reach))
    if not best:
        return Step(f"You have used {used or 'nothing'}. No further attack fits, so end your turn.", allowance.anchor)
    hint = "No foe is in reach yet, so move up." if best == MOVE else "You can attack."
    budget = f"You have used {used}." if turn.cost else f"Your turn. You get {allowance.words}."
    return Step(f"{budget} {hint}", allowance.anchor)


def _about_the_roll(wanted: Wanted) -> Step | None:
    if not wanted.roll:
        return None
    bonus, ac = wanted.roll.bonus.value, wanted.roll.ac.value
    bonus += wanted.roll.confirming.value if wanted.purpose == CONFIRMATION else 0
    needs = f"With {signed(bonus)} against AC {printed(ac)}, you need {die_needed(bonus, ac)} or more on the die."
    if wanted.purpose == ATTACK:
        return Step(needs, "core-attack-roll")
    if wanted.purpose == CONFIRMATION:
        return Step(f"Your {wanted.earlier[0]} hits, and may be a critical hit. {needs}", "core-criticals")
    if wanted.purpose in _PURPOSES:
        return None
    return Step("That is a hit. Type what the dice show, and the book adds your bonuses.", "core-damage")


def _meter(fight: Fight, at: int, who: Fighter) -> Meter:
    health = who.health
    facts = [f"{printed(health.current)} of {health.maximum} hp"]
    facts += [f"{health.nonlethal} nonlethal"] * bool(health.nonlethal)
    if who.is_hero:
        facts += [health.state] * (health.state != "active")
    elif not who.fights_on:
        facts.append("out")
    elif fight.is_on:
        facts += _guards(fight, who)
        facts += ["out of reach"] if not who.near else ["your target"] * (at == fight.aim)
    tone: Tone = "faint" if not who.fights_on else "good" if who.is_hero else "bad"
    return Meter(capitalised(name(who).removeprefix("the ")), health.current, health.maximum, ", ".join(facts), tone)


def _guards(fight: Fight, who: Fighter) -> list[str]:
    if not fight.rules.has("guard"):
        return []
    from rulespkg.pathfinal.damage.guard import guards

    return [f"{each.name} {each.charges}" for each in guards(who.defences)]
