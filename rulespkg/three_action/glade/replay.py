"""The sample fight, worked out from its dice by the rules in force."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import printed
from rulespkg.pf1.armor_class import armor_class
from rulespkg.pf1.attack.planning import attack_roll
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.d20 import succeeds
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.target import defences_of
from rulespkg.pf1.effects.in_force import switched
from rulespkg.pf1.injury.hit_points import Health, take_damage
from rulespkg.pf1.injury.recovery import health_of
from rulespkg.pf1.saves import SAVES, save_bonus
from rulespkg.pf1.skill_attacks import skill_bonus
from rulespkg.pf1.turn.actions import as_played
from rulespkg.pf1.turn.check import check_turn
from rulespkg.pf1.turn.initiative import Entrant, Place, initiative_bonus, still_lasts, turn_order
from rulespkg.pf1.turn.record import Turn
from rulespkg.three_action.glade.script import (
    CAST_OF_THE_FIGHT,
    INITIATIVE_DICE,
    INTIMIDATE,
    ROUNDS,
    SHIELD,
    Beat,
    ScriptedRoll,
)
from rulespkg.three_action.rulings import AVERAGE_DAMAGE

Time = tuple[int, int]  # the round and the initiative count


class GladeState(NamedTuple):
    """How one of the cast is doing."""

    creature: Creature  # with what has befallen it
    health: Health | None
    shaken_since: Time | None = None

    @property
    def down(self) -> bool:
        return bool(self.health and not self.health.can_act)


class Moment(NamedTuple):
    """One beat of the fight, and how things stand after it."""

    round: int
    beat: Beat
    turn: Turn  # the acting creature's turn so far
    states: Mapping[Creature, GladeState]
    roll: Derivation = Derivation()
    damage: Derivation = Derivation()
    result: str = ""


def glade_order(rules: Ruleset) -> list[Place]:
    entrants = [Entrant(who.name, die, initiative_bonus(rules, who).value) for who, die in INITIATIVE_DICE.items()]
    return turn_order(rules, entrants)


def at_the_start(rules: Ruleset) -> dict[Creature, GladeState]:
    return {who: GladeState(who, health_of(rules, who) if who.hp else None) for who in CAST_OF_THE_FIGHT}


def replay(rules: Ruleset) -> list[Moment]:
    # The source rolls no damage dice, so there is nothing else to replay them with.
    rules = rules.with_ruling(AVERAGE_DAMAGE, "on")
    counts = {place.who.name: place.total for place in glade_order(rules)}
    states: Mapping[Creature, GladeState] = at_the_start(rules)
    moments = []
    for round, beats in enumerate(ROUNDS, 1):
        for who, turn in groupby(beats, lambda beat: beat.who):
            now, plan = (round, counts[who.name]), []
            states = {each: _recovered(rules, state, now) for each, state in states.items()}
            for beat in turn:
                # Under a table's own numbers, a creature may fall sooner than it did for the author.
                down = states[who].down
                plan += [beat.action] if beat.action and not down else []
                moment = Moment(round, beat, check_turn(rules, as_played(rules, plan), states[who].creature), states)
                moments.append(moment._replace(result="but it is already down") if down else _play(rules, moment, now))
                states = moments[-1].states
    return moments


def finished_turns(moments: list[Moment]) -> list[Moment]:
    """The last moment of each turn."""
    return list({(moment.round, moment.beat.who): moment for moment in moments}.values())


def _recovered(rules: Ruleset, state: GladeState, now: Time) -> GladeState:
    if state.shaken_since and still_lasts(state.shaken_since, 1, now):
        return state
    return state._replace(creature=switched(rules, state.creature, off=["shaken"]), shaken_since=None)


def _play(rules: Ruleset, moment: Moment, now: Time) -> Moment:
    beat = moment.beat
    if not beat.target:
        return moment
    target, passed, results = moment.states[beat.target], True, []
    if beat.roll:
        total, passed, verdict = _rolled(rules, beat.roll, moment.states[beat.who].creature, target.creature)
        moment, results = moment._replace(roll=total), [verdict]
    is_save = bool(beat.roll and beat.roll.kind in SAVES)
    if beat.damage and (passed or is_save):
        damage = _damage(rules, beat, beat.damage, beat.target, saved=passed and is_save)
        target = target._replace(health=target.health and take_damage(target.health, damage.value).health)
        moment = moment._replace(damage=damage)
        results.append(f"{damage.value} damage" + ", and down it goes" * target.down)
    if beat.effect == "shaken" and passed:
        target = target._replace(creature=target.creature.with_effects("shaken"), shaken_since=now)
        results.append("shaken for a round")
    elif beat.effect == "poison" and not passed and target.creature.strength:
        target = target._replace(creature=replace(target.creature, strength=target.creature.strength - 1))
        results.append("1 Strength damage")
    elif beat.effect == "shield":
        target = target._replace(creature=target.creature.with_modifiers("ac", SHIELD))
        results.append(f"AC {armor_class(rules, target.creature).value}")
    return moment._replace(states={**moment.states, beat.target: target}, result=", ".join(results))


def _rolled(rules: Ruleset, roll: ScriptedRoll, actor: Creature, target: Creature) -> tuple[Derivation, bool, str]:
    """The total, whether it succeeds, and that in words."""
    if roll.kind in ("attack", "touch"):
        attack = attack_roll(rules, actor, target)
        bonus, known = attack.bonus, target.touch if roll.kind == "touch" else target.ac
        needed, against, words = attack.ac.value if known else None, "AC", ("a miss", "a hit")
    else:
        bonus = (
            save_bonus(rules, target, roll.kind) if roll.kind in SAVES else skill_bonus(rules, actor, INTIMIDATE, ())
        )
        needed, against, words = roll.dc, "DC", ("failed", "passed")
    total = derive(Step("The d20", bonus.steps[0].rule, roll.face), *bonus.steps)
    if needed is None:
        return total, True, f"{printed(total.value)}, a hit as printed"
    passed = succeeds(roll.face, bonus.value, needed)
    return total, passed, f"{printed(total.value)} against {against} {needed}, {words[passed]}"


def _damage(rules: Ruleset, beat: Beat, part: Part, target: Creature, saved: bool) -> Derivation:
    hit = Hit((part,), source=beat.source, saved=saved, level=beat.who.level)
    return resolve(plan_hit(rules, hit, defences_of(rules, target))).derivation
