"""The attack bonus, and what each face of the d20 does with it."""

from typing import Any

from rulespkg.kernel.derivation import Step
from rulespkg.pf1 import d20
from rulespkg.pf1.attack.bonus import NOT_PROFICIENT, WRONG_KIND_OF_DAMAGE, into_melee, range_penalty, wrong_size
from rulespkg.pf1.attack.grips import RANGED, THROWN
from rulespkg.pf1.attack.holding import grip_of
from rulespkg.pf1.attack.planning import AttackRoll, forbidden, plan_turn
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.in_force import has_effect
from rulespkg.pf1.effects.options import damage_option
from rulespkg.pf1.turn.first_attack import first_attack
from widgets.calculators.pf1 import _routine
from widgets.calculators.shared import d20_inputs as common
from widgets.calculators.shared.conditions import conditions_input
from widgets.calculators.shared.creatures import CHARACTER_INPUTS, FOE_INPUTS, on_attack
from widgets.calculators.shared.d20 import attack_strip, bonuses_value, die_value, not_counted
from widgets.calculators.shared.d20_inputs import AC, BAB, FINESSE, FINESSE_FEAT, MISS_CHANCE, SIZE, THREAT
from widgets.calculators.shared.one_attack import concealment, provisos, unless_plain
from widgets.framework.answer import Answer, Value, Working, bonus_working, chance, modifier, total_working, verdict
from widgets.framework.bindings import circumstance, describing, effect_switch
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import Input, choice, folded, number, optional_number, switch

_WEAPON, _SITUATION = "Weapon and options", "Conditions and situation"
# The reader names no weapon, so each is taken to be one that can be used while prone.
_KINDS = {
    "melee": Attack(iteratives=None),
    "ranged": Attack("crossbow", grip=RANGED, iteratives=None),
    "thrown": Attack("shuriken", grip=THROWN, iteratives=None),
}

_KIND = choice(
    "kind",
    "Attack",
    _KINDS,
    "melee",
    {"bow": "ranged", "projectile": "ranged"},
    labels={"ranged": "Bow, crossbow or sling", "thrown": "Thrown weapon"},
)
KIND = on_attack(_KIND, lambda _, attack: attack)
STR, DEX = common.abilities(lambda creature: creature.routines)
DISTANCE = optional_number("distance", "Distance (ft)", 0, 10_000, hint="Optional")
INCREMENT = optional_number("increment", "Range increment (ft)", 5, 1000, hint="Optional")
_INTO_MELEE = choice(
    "into_melee",
    "Shooting into a melee",
    {"no": None, "yes": 0, "two-sizes": 2, "three-sizes": 3},
    "no",
    {"precise shot": "no"},
    labels={
        "no": "No, or I have Precise Shot",
        "two-sizes": "Yes, at a foe two sizes above my allies",
        "three-sizes": "Yes, at a foe three sizes above",
    },
    fold=_SITUATION,
)
INTO_MELEE = describing(
    _INTO_MELEE,
    "character",
    lambda creature, sizes: creature if sizes is None else creature.with_modifiers("ranged", into_melee(sizes)),
    unless=lambda creature: creature.has_feat("Precise Shot"),
)
UNFAMILIAR = describing(
    switch("not_proficient", "Not proficient, or improvised", fold=_WEAPON),
    "character",
    lambda creature, on: creature.with_modifiers("attack", NOT_PROFICIENT) if on else creature,
)
WRONG_SIZE = describing(
    number("wrong_size", "Sizes by which the weapon is too big or small", 0, 8, fold=_WEAPON),
    "character",
    lambda creature, steps: creature.with_modifiers("attack", wrong_size(steps)),
)
PULLED = circumstance(
    switch("other_damage", "Nonlethal with a lethal weapon, or the reverse", fold=_WEAPON),
    "character",
    lambda creature, on: creature.with_modifiers("attack", WRONG_KIND_OF_DAMAGE) if on else creature,
)
POWER = circumstance(
    switch("power_attack", "Power Attack or Deadly Aim", fold=_WEAPON),
    "character",
    lambda creature, on: creature.with_effects(damage_option(grip_of(creature, 0, 0)).name) if on else creature,
)
DEFENSIVE = effect_switch(
    switch("fighting_defensively", "Fighting defensively", fold=_WEAPON), "character", "fighting defensively"
)
CONDITIONS = conditions_input("attack", "melee", "ranged", "str", "dex")


def answer(given: Given) -> Answer:
    rules, ranged = given.rules, grip_of(given.character, 0, 0).ranged
    attacker = _at_range(given) if ranged else given.character
    turn, routine = plan_turn(rules, attacker, given.foe), _routine.routine_rolls(rules, attacker, given.foe)
    roll = first_attack(rules, attacker, given.foe)
    hidden: list[Input[Any]] = [FINESSE, FINESSE_FEAT] if ranged else [DISTANCE, INCREMENT, INTO_MELEE]
    hidden += [FINESSE_FEAT] if rules.has("free-finesse") or not given[FINESSE] else []
    found = _one_roll(given, roll) if turn.rolls else _no_attack(roll, turn.why[0])
    routine = [each for each in routine if turn.rolls and not forbidden(rules, attacker, each.swing)]
    full_attack = bonuses_value("full_attack", (each.bonus.value for each in routine), "Full attack")
    every_roll, why = _routine.over_the_turn(turn, routine)
    working = [Working("In a full attack", _routine.later_steps(routine), full_attack.text)] if routine[1:] else []
    notes = [
        *common.score_warnings(given),
        *not_counted(roll.bonus),
        *(provisos(rules, attacker, given.foe) if turn.rolls else []),
    ]
    if roll.threat > roll.swing.attack.threat:
        notes.append(f"A broken weapon threatens only on a {roll.threat}.")
    if ranged and not roll.swing.attack.bonuses and has_effect(rules, attacker, "prone"):
        notes.append("While prone you can shoot only a crossbow, or throw shuriken.")
    return found._replace(
        working=[*found.working, *working, *([why] if every_roll.text else [])],
        facts=[*found.facts, full_attack if routine[1:] else full_attack._replace(text=""), every_roll],
        notes=notes,
        hidden=[field.name for field in hidden],
    )


def _one_roll(given: Given, roll: AttackRoll) -> Answer:
    bonus, ac, needed = roll.bonus.value, roll.ac.value, roll.needs()
    if needed is None:
        return Answer(
            ["It hits with no attack roll"], [Working("The roll", [Step("It makes none", "core-monster-rules")])]
        )
    weapon = f" with the {roll.name}" if roll.swing.attack.bonuses else ""
    headline: list[str | Value] = [modifier("attack", bonus), f" to hit{weapon}"]
    working = [bonus_working("Attack bonus", roll.bonus)]
    if given.foe.ac is None:
        return Answer(headline, working)
    working += unless_plain(total_working("The target's AC", roll.ac))
    steps = d20.explained(bonus, ac, "core-attack-roll") + concealment(roll)
    chances = roll.chances()
    return Answer(
        [*headline, ": you need ", die_value(needed)],
        [*working, Working("The roll", steps)],
        [chance("chance", chances.lands, "Chance to hit"), chance("critical", chances.critical, "Of a critical")],
        glance=lambda: [attack_strip(bonus, ac, roll.threat if roll.can_crit else 21)],
    )


def _no_attack(roll: AttackRoll, reason: Step) -> Answer:
    nothing = Value("needed", None, ""), Value("chance", 0.0, ""), Value("critical", 0.0, "")
    return Answer(
        [verdict("allowed", False, no="Not possible"), f". {reason.text}"],
        [Working("Why not", [reason]), bonus_working("Attack bonus", roll.bonus)],
        [modifier("attack", roll.bonus.value, "Your bonus, if you could"), *nothing],
        tone="bad",
    )


def _at_range(given: Given) -> Creature:
    attacker, distance, increment = given.character, given[DISTANCE], given[INCREMENT]
    if distance is None:
        return attacker
    if increment is None:
        raise INCREMENT.error("Enter the weapon's range increment too, or leave the distance empty.")
    thrown = grip_of(attacker, 0, 0) == THROWN and "sling" not in attacker.routine[0].name
    try:
        return attacker.with_modifiers("ranged", range_penalty(distance, increment, thrown))
    except ValueError as error:
        raise DISTANCE.error(f"That is out of range. {error}") from None


CALCULATOR = Calculator(
    "attack-bonus",
    "Attack bonus",
    "What do I add to my attack roll, and what do I need on the die?",
    (
        *(
            KIND,
            BAB,
            STR,
            DEX,
            SIZE,
            AC,
            DISTANCE,
            INCREMENT,
            common.modifiers_input("attack"),
            FINESSE,
            FINESSE_FEAT,
        ),
        *(folded(THREAT, _WEAPON), POWER, DEFENSIVE, UNFAMILIAR, PULLED, WRONG_SIZE),
        *(INTO_MELEE, folded(MISS_CHANCE, _SITUATION), CONDITIONS, *CHARACTER_INPUTS, *FOE_INPUTS),
    ),
    answer,
    {"bab": "3", "str": "3", "dex": "1", "ac": "16"},
    rulings=_routine.RULINGS,
)
