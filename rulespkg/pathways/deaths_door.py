"""Death's Door: what becomes of a creature at 0 HP."""

from fractions import Fraction
from itertools import accumulate
from operator import mul
from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.pathways.d6 import chance_to_pass, passes

_ROLL = "pathways-death-prevention"

FIRST_NUMBER = Parameter("deaths-door.first-number", "What the first Death Prevention Roll needs", 2, 1, 6, _ROLL)
RISE = Parameter("deaths-door.rise", "How much more each later Death Prevention Roll needs", 1, 0, 5, _ROLL)
DYING_RUN = Parameter("deaths-door.run", "Run at Death's Door", 2, 0, 20, "pathways-deaths-door")


class Adventurer(NamedTuple):
    hp: int
    most_hp: int
    passed: int = 0  # Death Prevention Rolls survived in this combat
    roll_due: bool = False
    dead: bool = False
    combat_over: bool = False  # the fight ended with it still at 0 HP

    @property
    def at_deaths_door(self) -> bool:
        return self.hp == 0 and not self.dead


class Transition(NamedTuple):
    """The creature after something happens to it, and why."""

    creature: Adventurer
    step: Step


def number_needed(rules: Ruleset, passed: int) -> Derivation:
    """What the next Death Prevention Roll must show."""
    first = derive(Step("The first Death Prevention Roll needs", _ROLL, rules.value(FIRST_NUMBER)))
    if not passed:
        return first
    return first.then(Step(f"{counted(passed, 'roll')} already passed", _ROLL, passed * rules.value(RISE)))


def chance_of_next(rules: Ruleset, passed: int) -> Fraction:
    return chance_to_pass(rules, number_needed(rules, passed).value)


def survival(rules: Ruleset, rolls: int, passed: int = 0) -> list[Fraction]:
    """The chance of being alive after 0, 1, ... `rolls` more rolls."""
    chances = (chance_of_next(rules, passed + made) for made in range(rolls))
    return list(accumulate(chances, mul, initial=Fraction(1)))


def dying_run(rules: Ruleset, run: int) -> int:
    return min(run, rules.value(DYING_RUN))


def take_damage(creature: Adventurer, damage: int) -> Transition:
    _check_ready(creature)
    if creature.at_deaths_door and damage > 0:
        text = f"{damage} damage at Death's Door calls for a roll"
        return Transition(creature._replace(roll_due=True), Step(text, _ROLL))
    hp = max(creature.hp - damage, 0)
    if creature.hp and not hp:
        text = f"{damage} damage: down to 0 HP and at Death's Door. This blow calls for no roll"
        return Transition(creature._replace(hp=0), Step(text, "pathways-deaths-door"))
    return Transition(creature._replace(hp=hp), Step(f"{damage} damage leaves {hp} HP", "pathways-health"))


def end_round(creature: Adventurer) -> Transition:
    """The Round of the creature's own side ends."""
    _check_ready(creature)
    if creature.at_deaths_door:
        return Transition(
            creature._replace(roll_due=True), Step("Your Round ends at 0 HP, which calls for a roll", _ROLL)
        )
    return Transition(creature, Step("Your Round ends, with no roll to make", _ROLL))


def prevent_death(rules: Ruleset, creature: Adventurer, face: int) -> Transition:
    if not creature.roll_due:
        raise ValueError("No Death Prevention Roll is due.")
    needed = number_needed(rules, creature.passed).value
    alive = passes(rules, face, needed)
    after = creature._replace(roll_due=False, dead=not alive, passed=creature.passed + alive)
    text = f"Rolled {face}, needing {needed}: {'still alive' if alive else 'dead'}"
    if alive != (face >= needed):
        return Transition(after, Step(f"{text}, by the ruling on a natural 6 or 1", "pathways-natural-six"))
    return Transition(after, Step(text, _ROLL))


def heal(creature: Adventurer, healing: int) -> Transition:
    _check_ready(creature)
    after = creature._replace(hp=min(creature.hp + healing, creature.most_hp))
    text = f"{healing} healing brings you to {after.hp} HP"
    if creature.at_deaths_door and after.hp:
        after = end_combat(after).creature if creature.combat_over else after
        text += ", away from Death's Door"
    return Transition(after, Step(text, "pathways-recovery"))


def end_combat(creature: Adventurer) -> Transition:
    """The number needed starts afresh only once the fight is over and the creature is back on its feet."""
    _check_ready(creature)
    if creature.at_deaths_door:
        text = "The combat is over, but the rolls go on until you are healed"
        return Transition(creature._replace(combat_over=True), Step(text, "pathways-recovery"))
    text = "The combat is over, and the number needed starts afresh"
    return Transition(creature._replace(passed=0, combat_over=False), Step(text, "pathways-recovery"))


def _check_ready(creature: Adventurer) -> None:
    if creature.dead:
        raise ValueError("The creature is dead.")
    if creature.roll_due:
        raise ValueError("A Death Prevention Roll comes first.")
