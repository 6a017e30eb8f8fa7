"""A full attack with teeth and claws."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import capitalised, signed
from rulespkg.pf1.attack.natural_attacks import NATURAL_GRIPS, natural_attacks, natural_by_name, read_limbs
from rulespkg.pf1.attack.planning import plan_turn
from rulespkg.pf1.attack.weapons import weapon_in
from rulespkg.pf1.creature import Creature
from widgets.calculators.pf1 import _routine
from widgets.calculators.shared.creatures import AGAINST, CHARACTER_INPUTS, feat
from widgets.calculators.shared.d20_inputs import BAB, FINESSE_FEAT, SIZE, abilities, score_warnings
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.calculators.shared.one_attack import provisos
from widgets.framework.answer import Answer, Json, Value, Working
from widgets.framework.bindings import describing
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import folded, line, switch

_ANCHOR, _FEATS = "core-natural-attacks", "Feats and weapons"


def _as_printed(creature: Creature) -> Creature | None:
    """Set to a routine of its own that has natural attacks, if there is one."""
    return _routine.using(creature, lambda attack, grip: grip in NATURAL_GRIPS and attack.rolled)


_ATTACKS = line(
    "attacks", "Natural attacks", lambda typed, _: read_limbs(typed), "bite", hint="Such as bite, 2 claws, tail slap"
)
_ARMED = switch("armed", "It also attacks with a weapon", hint="Leave out any limb that holds the weapon", fold=_FEATS)
ATTACKS = describing(_ATTACKS, "character", unless=_as_printed)
ARMED = describing(_ARMED, "character", unless=_as_printed)
STR, DEX = abilities(_as_printed)
MULTIATTACK = feat(switch("multiattack", "Multiattack feat", fold=_FEATS), "Multiattack")


def answer(given: Given) -> Answer:
    rules, creature, printed = given.rules, given.character, _as_printed(given.character)
    built = {} if printed else natural_attacks(creature, given[ATTACKS], given[ARMED])
    creature = printed or creature.with_attacks(*built)
    # An attack that an effect adds copies another, and so shows only among the rolls of the turn.
    rolls, turn = _routine.routine_rolls(rules, creature, given.foe), plan_turn(rules, creature, given.foe)
    routine = [roll for roll in rolls if all(step.amount is not None for step in roll.swing.place)]
    phrases, working = [], []
    entries: list[Json] = []
    for roll in {
        (each.swing.attack, each.bonus.value): each for each in routine if each.swing.grip in NATURAL_GRIPS
    }.values():
        attack, bonus, damage = roll.swing.attack, roll.bonus, _routine.damage_roll(rules, roll)
        name, weapon = f"{attack.number} {attack.name}" if attack.number > 1 else attack.name, weapon_in(attack.name)
        kind = natural_by_name()[weapon.name].name if weapon and weapon.natural else attack.name.partition(" attack")[0]
        phrases.append(f"{name} {signed(bonus.value)} ({damage})")
        entries.append({"name": kind, "number": attack.number, "bonus": bonus.value, "damage": damage})
        reason = Step(built.get(attack, roll.swing.grip.words), _ANCHOR)
        dice = " plus ".join(map(str, attack.damage)) or "no damage"
        flat = roll.hit.parts[0].dice.flat if roll.hit.parts else 0
        rolled = Step(f"At {creature.size.name} size it deals {dice}", _ANCHOR, flat or None)
        working += [
            Working(f"{name.capitalize()}: to hit", [reason, *bonus.steps], signed(bonus.value)),
            Working(f"{name.capitalize()}: damage", [rolled, *_routine.added_damage(rules, roll).steps], damage),
        ]
    every_roll, why = _routine.over_the_turn(turn, routine)
    notes = [*score_warnings(given), *provisos(rules, creature, given.foe)]
    if given.chosen("character") and not printed:
        notes.append("Your character lists no natural attacks, so this is what these would give it.")
    return Answer(
        (Value("attacks", entries, capitalised(", ".join(phrases))),),
        [*working, why],
        [every_roll],
        notes,
        hidden=[FINESSE_FEAT.name] * rules.has("free-finesse"),
    )


CALCULATOR = Calculator(
    "natural-attacks",
    "Natural attacks",
    "What are this creature's attack bonuses and damage with its natural weapons?",
    (
        *(ATTACKS, BAB, STR, DEX, SIZE, ATTACKER_LEVEL),
        *(MULTIATTACK, folded(FINESSE_FEAT, _FEATS), folded(_routine.POWER, _FEATS), ARMED, *CHARACTER_INPUTS, AGAINST),
    ),
    answer,
    {"attacks": "bite, 2 claws, 2 wings", "bab": "6", "str": "4", "size": "large"},
    rulings=_routine.RULINGS,
)
