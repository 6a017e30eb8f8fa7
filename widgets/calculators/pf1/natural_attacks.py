"""A full attack with teeth and claws."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import capitalised, signed
from rulespkg.pf1.attack import attack_bonus
from rulespkg.pf1.modifiers import Modifier, stacked
from rulespkg.pf1.natural_attacks import Limbs, read_limbs, role
from rulespkg.pf1.routines import RoutineAttack
from widgets.calculators.pf1 import _routine
from widgets.calculators.shared import d20_inputs as common
from widgets.calculators.shared.d20_inputs import BAB, DEX, FINESSE_FEAT, SIZE, STR
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.framework.answer import Answer, Json, Value, Working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import folded, line, switch

_ANCHOR, _FEATS = "core-natural-attacks", "Feats and weapons"
ATTACKS = line(
    "attacks", "Natural attacks", lambda typed, _: read_limbs(typed), "bite", hint="Such as bite, 2 claws, tail slap"
)
MULTIATTACK = switch("multiattack", "Multiattack feat", fold=_FEATS)
ARMED = switch("armed", "It also attacks with a weapon", hint="Leave out any limb that holds the weapon", fold=_FEATS)


def answer(given: Given) -> Answer:
    body, size = given[ATTACKS], given[SIZE]
    creature = common.with_weapon_finesse(given, common.combatant(given)._replace(finesse=True))
    alone = attack_bonus(given.rules, creature, modifiers=_routine.power_penalty(given))
    phrases, working, routine = [], [], []
    entries: list[Json] = []
    for limbs in body:
        grip, reason, penalty = role(limbs.weapon, body, armed=given[ARMED], multiattack=given[MULTIATTACK])
        bonus, extra, dice = (
            alone.then(*stacked([penalty])),
            _routine.damage_bonus(given, grip),
            limbs.weapon.dice(size),
        )
        name, damage = _named(limbs), str(dice.plus(extra.value)) if dice else "no damage"
        phrases.append(f"{name} {signed(bonus.value)} ({damage})")
        entries.append({"name": limbs.weapon.name, "number": limbs.number, "bonus": bonus.value, "damage": damage})
        rolled = Step(f"At {size.name} size it deals {dice or 'no damage'}", _ANCHOR)
        working += [
            Working(f"{name.capitalize()}: to hit", [Step(reason, _ANCHOR), *bonus.steps], signed(bonus.value)),
            Working(f"{name.capitalize()}: damage", [rolled, *(extra.steps if dice else ())], damage),
        ]
        routine += [(alone.value, RoutineAttack(name, grip, penalty, Modifier("", 0)))] * limbs.number
    rolls, turn = _routine.over_the_turn(given, routine)
    sentence = ", ".join(phrases)
    return Answer(
        (Value("attacks", entries, capitalised(sentence)),),
        [*working, turn],
        [rolls],
        [*common.score_warnings(creature), *_routine.power_notes(given)],
        hidden=[FINESSE_FEAT.name] * given.rules.has("free-finesse"),
    )


def _named(limbs: Limbs) -> str:
    name = "other attack" if limbs.weapon.name == "other" else limbs.weapon.name
    plural = "hooves" if name == "hoof" else name.removesuffix("s") + "s"
    return name if limbs.number == 1 else f"{limbs.number} {plural}"


CALCULATOR = Calculator(
    "natural-attacks",
    "Natural attacks",
    "What are this creature's attack bonuses and damage with its natural weapons?",
    (
        *(ATTACKS, BAB, STR, DEX, SIZE, ATTACKER_LEVEL),
        *(MULTIATTACK, folded(FINESSE_FEAT, _FEATS), folded(_routine.POWER, _FEATS), ARMED),
    ),
    answer,
    {"attacks": "bite, 2 claws, 2 wings", "bab": "6", "str": "4", "size": "large"},
    rulings=_routine.RULINGS,
)
