"""The sample fight, worked out from its dice by the rules in force."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import printed
from rulespkg.pf1.attack import adjusted_attack
from rulespkg.pf1.condition_list import named
from rulespkg.pf1.d20 import succeeds
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit, Part
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.injury.hit_points import Health, take_damage
from rulespkg.pf1.turn.actions import as_played
from rulespkg.pf1.turn.check import check_turn
from rulespkg.pf1.turn.initiative import Combatant, Place, still_lasts, turn_order
from rulespkg.pf1.turn.record import Actor, Turn
from rulespkg.three_action.glade.script import CAST_OF_THE_FIGHT, ROUNDS, SHIELD_BONUS, Beat, Creature, Roll
from rulespkg.three_action.rulings import AVERAGE_DAMAGE

Time = tuple[int, int]  # the round and the initiative count


class Shape(NamedTuple):
    """How a creature is doing."""

    health: Health | None
    ac: int | None
    strength_lost: int = 0
    shaken_since: Time | None = None

    @property
    def down(self) -> bool:
        return bool(self.health and not self.health.can_act)


class Moment(NamedTuple):
    """One beat of the fight, and how things stand after it."""

    round: int
    beat: Beat
    turn: Turn  # the acting creature's turn so far
    shapes: Mapping[Creature, Shape]
    roll: Derivation = Derivation()
    damage: Derivation = Derivation()
    result: str = ""


def glade_order(rules: Ruleset) -> list[Place]:
    return turn_order(rules, [Combatant(who.name, who.initiative_die, who.initiative) for who in CAST_OF_THE_FIGHT])


def at_the_start() -> dict[Creature, Shape]:
    return {
        who: Shape(Health(who.hit_points, who.hit_points) if who.hit_points else None, who.ac)
        for who in CAST_OF_THE_FIGHT
    }


def replay(rules: Ruleset) -> list[Moment]:
    # The source rolls no damage dice, so there is nothing else to replay them with.
    rules = rules.with_ruling(AVERAGE_DAMAGE, "on")
    counts = {place.who.name: place.total for place in glade_order(rules)}
    shapes: Mapping[Creature, Shape] = at_the_start()
    moments = []
    for round, beats in enumerate(ROUNDS, 1):
        for who, turn in groupby(beats, lambda beat: beat.who):
            now, plan = (round, counts[who.name]), []
            shapes = {each: _recovered(shape, now) for each, shape in shapes.items()}
            for beat in turn:
                # Under a table's own numbers, a creature may fall sooner than it did for the author.
                down = shapes[who].down
                plan += [beat.action] if beat.action and not down else []
                moment = Moment(round, beat, check_turn(rules, as_played(rules, plan), Actor()), shapes)
                moments.append(moment._replace(result="but it is already down") if down else _play(rules, moment, now))
                shapes = moments[-1].shapes
    return moments


def finished_turns(moments: list[Moment]) -> list[Moment]:
    """The last moment of each turn."""
    return list({(moment.round, moment.beat.who): moment for moment in moments}.values())


def _recovered(shape: Shape, now: Time) -> Shape:
    return (
        shape if shape.shaken_since and still_lasts(shape.shaken_since, 1, now) else shape._replace(shaken_since=None)
    )


def _play(rules: Ruleset, moment: Moment, now: Time) -> Moment:
    beat = moment.beat
    if not beat.target:
        return moment
    target, passed, results = moment.shapes[beat.target], True, []
    if beat.roll:
        total, passed, verdict = _rolled(rules, beat.roll, moment.shapes[beat.who], target)
        moment, results = moment._replace(roll=total), [verdict]
    is_save = bool(beat.roll and beat.roll.kind in ("fortitude", "reflex"))
    if beat.damage and (passed or is_save):
        damage = _damage(rules, beat, beat.damage, beat.target, saved=passed and is_save)
        target = target._replace(health=target.health and take_damage(target.health, damage.value).health)
        moment = moment._replace(damage=damage)
        results.append(f"{damage.value} damage" + ", and down it goes" * target.down)
    if beat.effect == "shaken" and passed:
        target = target._replace(shaken_since=now)
        results.append("shaken for a round")
    elif beat.effect == "poison" and not passed:
        target = target._replace(strength_lost=target.strength_lost + 1)
        results.append("1 Strength damage")
    elif beat.effect == "shield" and target.ac:
        target = target._replace(ac=target.ac + SHIELD_BONUS)
        results.append(f"AC {target.ac}")
    return moment._replace(shapes={**moment.shapes, beat.target: target}, result=", ".join(results))


def _rolled(rules: Ruleset, roll: Roll, actor: Shape, target: Shape) -> tuple[Derivation, bool, str]:
    """The total, whether it succeeds, and that in words."""
    if roll.kind in ("attack", "touch"):
        conditions = named(rules, "shaken") if actor.shaken_since else ()
        bonus = adjusted_attack(rules, roll.bonus, ranged=roll.kind == "touch", conditions=conditions)
        needed, against, words = target.ac if roll.kind == "attack" else None, "AC", ("a miss", "a hit")
    else:
        label, anchor = ("Intimidate", "core-demoralize") if roll.kind == "check" else (roll.kind.title(), "core-saves")
        bonus = derive(Step(f"{label} bonus", anchor, roll.bonus))
        needed, against, words = roll.dc, "DC", ("failed", "passed")
    total = derive(Step("The d20", bonus.steps[0].rule, roll.face), *bonus.steps)
    if needed is None:
        return total, True, f"{printed(total.value)}, a hit as printed"
    passed = succeeds(roll.face, bonus.value, needed)
    return total, passed, f"{printed(total.value)} against {against} {needed}, {words[passed]}"


def _damage(rules: Ruleset, beat: Beat, part: Part, target: Creature, saved: bool) -> Derivation:
    hit = Hit((part,), source=beat.source, saved=saved, level=beat.who.level)
    defences = Defences(level=target.level, tier=target.tier)
    return resolve(plan_hit(rules, hit, defences)).derivation
