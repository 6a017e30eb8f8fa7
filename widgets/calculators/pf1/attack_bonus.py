"""The attack bonus, and what each face of the d20 does with it."""

from typing import Any

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import signed
from rulespkg.pf1 import attack, d20
from rulespkg.pf1.conditions import concealment_steps, miss_chance
from rulespkg.pf1.grips import ONE_HANDED, RANGED
from rulespkg.pf1.modifiers import Modifier
from rulespkg.pf1.options import fighting_defensively, power_attack
from rulespkg.pf1.routines import one_weapon
from widgets.calculators.shared import d20_inputs as common
from widgets.calculators.shared.conditions import conditions_input, hindrances
from widgets.calculators.shared.d20 import attack_strip, bonuses_value, die_value, not_counted
from widgets.calculators.shared.d20_inputs import (
    AC,
    BAB,
    DEX,
    FINESSE,
    FINESSE_FEAT,
    MISS_CHANCE,
    MODIFIERS,
    SIZE,
    STR,
    THREAT,
)
from widgets.framework.answer import Answer, Value, Working, bonus_working, chance, modifier
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import Input, choice, folded, number, optional_number, switch

_WEAPON, _SITUATION = "Weapon and options", "Conditions and situation"

KIND = choice(
    "kind",
    "Attack",
    {kind: kind for kind in ("melee", "ranged", "thrown")},
    "melee",
    {"bow": "ranged", "projectile": "ranged"},
    labels={"ranged": "Bow, crossbow or sling", "thrown": "Thrown weapon"},
)
DISTANCE = optional_number("distance", "Distance (ft)", 0, 10_000, hint="Optional")
INCREMENT = optional_number("increment", "Range increment (ft)", 5, 1000, hint="Optional")
INTO_MELEE = choice(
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
UNFAMILIAR = switch("not_proficient", "Not proficient, or improvised", fold=_WEAPON)
WRONG_SIZE = number("wrong_size", "Sizes by which the weapon is too big or small", 0, 8, fold=_WEAPON)
PULLED = switch("other_damage", "Nonlethal with a lethal weapon, or the reverse", fold=_WEAPON)
POWER = switch("power_attack", "Power Attack or Deadly Aim", fold=_WEAPON)
DEFENSIVE = switch("fighting_defensively", "Fighting defensively", fold=_WEAPON)
CONDITIONS = conditions_input("attack", "melee", "ranged", "str", "dex")


def answer(given: Given) -> Answer:
    rules, ranged, ac, conditions = given.rules, given[KIND] != "melee", given[AC], given[CONDITIONS]
    attacker = common.with_weapon_finesse(given, common.combatant(given)._replace(finesse=given[FINESSE]))
    bonus = attack.attack_bonus(rules, attacker, ranged=ranged, conditions=conditions, modifiers=_modifiers(given))
    headline: list[str | Value] = [modifier("attack", bonus.value), " to hit"]
    working, facts = [bonus_working("Attack bonus", bonus)], []
    threat, _ = attack.critical_in_force(conditions, given[THREAT])
    if ac is not None:
        unseen = miss_chance(rules, conditions, other=given[MISS_CHANCE])
        chances = d20.attack_chances(bonus.value, ac, threat, unseen)
        headline += [": you need ", die_value(d20.die_needed(bonus.value, ac))]
        facts += [
            chance("chance", chances.lands, "Chance to hit"),
            chance("critical", chances.critical, "Of a critical"),
        ]
        steps = d20.explained(bonus.value, ac, "core-attack-roll") + concealment_steps(unseen)
        working.append(Working("The roll", steps))
    routine = one_weapon(rules, attacker.bab, ONE_HANDED)
    facts.append(bonuses_value("full_attack", (each.made_at(bonus.value) for each in routine), "Full attack"))
    if later := routine[1:]:
        steps = [Step(f"{each.place.source}: {signed(each.made_at(bonus.value))}", each.place.rule) for each in later]
        working.append(Working("In a full attack", steps, facts[-1].text))
    else:
        facts[-1] = facts[-1]._replace(text="")
    notes = [*common.score_warnings(attacker), *not_counted(bonus), *hindrances(conditions)]
    if given[POWER] and (refusal := power_attack(rules, attacker.bab, RANGED if ranged else ONE_HANDED).refusal):
        notes.append(f"{refusal}.")
    if threat != given[THREAT]:
        notes.append(f"A broken weapon threatens only on a {threat}.")
    if ranged and any(each.name == "prone" for each in conditions):
        notes.append("While prone you can shoot only a crossbow, or throw shuriken.")
    hidden: list[Input[Any]] = [FINESSE, FINESSE_FEAT] if ranged else [DISTANCE, INCREMENT, INTO_MELEE]
    hidden += [FINESSE_FEAT] if rules.has("free-finesse") or not given[FINESSE] else []
    return Answer(
        headline,
        working,
        facts,
        notes,
        lambda: [] if ac is None else [attack_strip(bonus.value, ac, threat)],
        hidden=[field.name for field in hidden],
    )


def _modifiers(given: Given) -> list[Modifier]:
    rules, ranged = given.rules, given[KIND] != "melee"
    switched = (
        (UNFAMILIAR, attack.NOT_PROFICIENT),
        (PULLED, attack.WRONG_KIND_OF_DAMAGE),
        (POWER, power_attack(rules, given[BAB], RANGED if ranged else ONE_HANDED).to_hit),
        (DEFENSIVE, fighting_defensively(rules).to_hit),
    )
    modifiers = [*given[MODIFIERS], attack.wrong_size(given[WRONG_SIZE]), *(each for on, each in switched if given[on])]
    return modifiers + _at_range(given) if ranged else modifiers


def _at_range(given: Given) -> list[Modifier]:
    distance, increment, crowd = given[DISTANCE], given[INCREMENT], given[INTO_MELEE]
    modifiers = [] if crowd is None else [attack.into_melee(crowd)]
    if distance is None:
        return modifiers
    if increment is None:
        raise INCREMENT.error("Enter the weapon's range increment too, or leave the distance empty.")
    try:
        return [attack.range_penalty(distance, increment, given[KIND] == "thrown"), *modifiers]
    except ValueError as error:
        raise DISTANCE.error(f"That is out of range. {error}") from None


CALCULATOR = Calculator(
    "attack-bonus",
    "Attack bonus",
    "What do I add to my attack roll, and what do I need on the die?",
    (
        *(KIND, BAB, STR, DEX, SIZE, AC, DISTANCE, INCREMENT, MODIFIERS, FINESSE, FINESSE_FEAT),
        *(folded(THREAT, _WEAPON), POWER, DEFENSIVE, UNFAMILIAR, PULLED, WRONG_SIZE),
        *(INTO_MELEE, folded(MISS_CHANCE, _SITUATION), CONDITIONS),
    ),
    answer,
    {"bab": "3", "str": "3", "dex": "1", "ac": "16"},
)
