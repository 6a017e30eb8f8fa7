"""A full attack with two weapons."""

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.words import signed
from rulespkg.pf1.attack import adjusted_attack, attack_bonus
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.grips import OFF_HAND, ONE_HANDED, Grip
from rulespkg.pf1.modifiers import stacked
from rulespkg.pf1.routines import TWO_WEAPON_FEATS, two_weapons
from widgets.calculators.pf1 import _routine
from widgets.calculators.shared.d20 import bonuses_value
from widgets.calculators.shared.d20_inputs import BAB, STR
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.framework.answer import Answer, Working, bonus_working, modifier
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, optional_number, switch

_MORE = "The off hand"
ATTACK_BONUS = optional_number(
    "attack_bonus", "Attack bonus with one weapon", -50, 150, hint="If empty, BAB + Strength"
)
FEAT = choice(
    "feat",
    "Best two-weapon feat",
    {name: name for name in TWO_WEAPON_FEATS},
    "none",
    {
        "twf": "two-weapon fighting",
        "improved two-weapon fighting": "improved",
        "greater two-weapon fighting": "greater",
    },
    labels={"two-weapon fighting": "Two-Weapon Fighting"},
)
LIGHT = switch("light", "The off-hand weapon is light")
OFF_BONUS = optional_number("off_hand_bonus", "Its own attack bonus, if it differs", -50, 150, fold=_MORE)
DOUBLE_SLICE = switch("double_slice", "Double Slice feat", fold=_MORE)


def answer(given: Given) -> Answer:
    try:
        routine = two_weapons(given.rules, given[BAB], given[FEAT], given[LIGHT])
    except ValueError as error:
        raise FEAT.error(str(error)) from None
    alone = {grip: _alone(given, grip) for grip in (ONE_HANDED, OFF_HAND)}
    bonuses, damage, working = {}, {}, []
    for grip, hand in ((ONE_HANDED, "Main hand"), (OFF_HAND, "Off hand")):
        attacks = [each for each in routine if each.grip == grip]
        first = alone[grip].then(*stacked(attacks[0].modifiers))
        bonuses[grip] = bonuses_value(
            hand.lower().replace(" ", "_"), (each.made_at(alone[grip].value) for each in attacks)
        )
        later = [
            Step(f"{each.place.source}: {signed(each.made_at(alone[grip].value))}", each.place.rule)
            for each in attacks[1:]
        ]
        damage[grip] = _routine.damage_bonus(given, grip, given[DOUBLE_SLICE])
        working += [
            Working(hand, [*first.steps, *later], bonuses[grip].text),
            bonus_working(f"{hand} damage", damage[grip]),
        ]
    rolls, turn = _routine.over_the_turn(given, [(alone[each.grip].value, each) for each in routine])
    return Answer(
        ("Main hand ", bonuses[ONE_HANDED], ", off hand ", bonuses[OFF_HAND]),
        [*working, turn],
        [
            modifier("main_damage", damage[ONE_HANDED].value, "Main-hand damage"),
            modifier("off_damage", damage[OFF_HAND].value, "Off-hand damage"),
            rolls,
        ],
        _routine.power_notes(given),
    )


def _alone(given: Given, grip: Grip) -> Derivation:
    """The bonus that the weapon would have if it were the only one."""
    typed = given[OFF_BONUS] if grip == OFF_HAND and given[OFF_BONUS] is not None else given[ATTACK_BONUS]
    if typed is None:
        return attack_bonus(given.rules, Combatant(given[BAB], given[STR]), modifiers=_routine.power_penalty(given))
    return adjusted_attack(given.rules, typed, modifiers=_routine.power_penalty(given))


CALCULATOR = Calculator(
    "two-weapons",
    "Two weapons",
    "What are my attacks when I fight with two weapons?",
    (BAB, STR, ATTACK_BONUS, FEAT, LIGHT, _routine.POWER, ATTACKER_LEVEL, OFF_BONUS, DOUBLE_SLICE),
    answer,
    {"bab": "6", "str": "4", "feat": "two-weapon fighting", "light": "yes"},
    rulings=_routine.RULINGS,
)
