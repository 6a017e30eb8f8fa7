"""A full attack with two weapons."""

from collections.abc import Sequence
from dataclasses import replace

from rulespkg.kernel.dice import Dice
from rulespkg.pf1.attack.grips import LIGHT as LIGHT_GRIP
from rulespkg.pf1.attack.grips import OFF_HAND, ONE_HANDED, Grip
from rulespkg.pf1.attack.natural_attacks import NATURAL_GRIPS
from rulespkg.pf1.attack.planning import AttackRoll, plan_turn
from rulespkg.pf1.attack.record import Attack
from rulespkg.pf1.attack.routines import TWO_WEAPON_FEATS, two_weapons
from rulespkg.pf1.attack.wielding import wield
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.damage.hit import Part
from widgets.calculators.pf1 import _routine
from widgets.calculators.shared.creatures import AGAINST, CHARACTER_INPUTS, feat
from widgets.calculators.shared.d20 import bonuses_value
from widgets.calculators.shared.d20_inputs import BAB, abilities
from widgets.calculators.shared.levels import ATTACKER_LEVEL
from widgets.calculators.shared.one_attack import provisos
from widgets.framework.answer import Answer, Working, bonus_working, modifier
from widgets.framework.bindings import describing, stated
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import Input, T, choice, optional_number, switch

_MORE = "The off hand"
_IN_ONE_HAND = (ONE_HANDED, LIGHT_GRIP)
_FULL_NAMES = {
    "greater two-weapon fighting": "greater",
    "improved two-weapon fighting": "improved",
    "two-weapon fighting": "two-weapon fighting",
}
_ANY_WEAPON = Attack(parts=(Part(Dice()),), adds_strength=True)


def _is_paired(attack: Attack, grip: Grip) -> bool:
    return grip == OFF_HAND or (grip in _IN_ONE_HAND and attack.number > 1)


def _as_printed(creature: Creature) -> Creature | None:
    """Set to its own two-weapon routine, if it has one."""
    return _routine.using(creature, _is_paired)


def _of_the_pair(field: Input[T]) -> Input[T]:
    return describing(field, "character", unless=_as_printed)


def _best_feat(creature: Creature) -> str | None:
    best = next((name for feat, name in _FULL_NAMES.items() if creature.has_feat(feat)), None)
    return best or ("none" if _as_printed(creature) else None)


STR, _ = abilities(_as_printed)
ATTACK_BONUS = _of_the_pair(
    optional_number("attack_bonus", "Attack bonus with one weapon", -50, 150, hint="If empty, BAB + Strength")
)
_FEAT = choice(
    "feat",
    "Best two-weapon feat",
    {name: name for name in TWO_WEAPON_FEATS},
    "none",
    {"twf": "two-weapon fighting", **_FULL_NAMES},
    labels={"two-weapon fighting": "Two-Weapon Fighting"},
)
FEAT = stated(_FEAT, "character", lambda _, creature: _best_feat(creature))
LIGHT = _of_the_pair(switch("light", "The off-hand weapon is light"))
OFF_BONUS = _of_the_pair(optional_number("off_hand_bonus", "Its own attack bonus, if it differs", -50, 150, fold=_MORE))
DOUBLE_SLICE = feat(switch("double_slice", "Double Slice feat", fold=_MORE), "Double Slice")


def answer(given: Given) -> Answer:
    rules, printed = given.rules, _as_printed(given.character)
    fighter = printed or _with_a_second_weapon(given)
    routine, turn = _routine.routine_rolls(rules, fighter, given.foe), plan_turn(rules, fighter, given.foe)
    bonuses, facts, working = [], [], []
    for hand, rolls in zip(("main", "off"), _by_hand(routine), strict=True):
        bonuses.append(bonuses_value(f"{hand}_hand", (roll.bonus.value for roll in rolls)))
        if rolls:
            title, damage = hand.capitalize(), _routine.flat_damage(rules, rolls[0])
            facts.append(modifier(f"{hand}_damage", damage.value, f"{title}-hand damage"))
            working += [
                Working(f"{title} hand", [*rolls[0].bonus.steps, *_routine.later_steps(rolls)], bonuses[-1].text),
                bonus_working(f"{title} hand damage", damage),
            ]
    every_roll, why = _routine.over_the_turn(turn, routine)
    notes = provisos(rules, fighter, given.foe)
    if given.chosen("character") and not printed:
        notes.append("Your character lists no two-weapon routine, so this is what taking one up would give.")
    return Answer(("Main hand ", bonuses[0], ", off hand ", bonuses[1]), [*working, why], [*facts, every_roll], notes)


def _with_a_second_weapon(given: Given) -> Creature:
    creature = given.character
    first = wield(given.rules, creature)[0]
    held = replace(first.attack, bonuses=first.attack.bonuses[:1])
    main = held if held.bonuses and first.grip in _IN_ONE_HAND else _ANY_WEAPON
    if (bonus := given[ATTACK_BONUS]) is not None:
        main = replace(main, bonuses=(bonus,))
    off = replace(_ANY_WEAPON, bonuses=main.bonuses if (bonus := given[OFF_BONUS]) is None else (bonus,))
    try:
        return creature.with_attacks(*two_weapons(main, off, creature.bab or 0, given[FEAT], given[LIGHT]))
    except ValueError as error:
        raise FEAT.error(str(error)) from None


def _by_hand(routine: Sequence[AttackRoll]) -> tuple[list[AttackRoll], list[AttackRoll]]:
    """A line such as "2 daggers +8" gives both hands in one entry."""
    main, off = [], []
    for at, roll in enumerate(routine):
        attack, grip = roll.swing.attack, roll.swing.grip
        earlier = sum((each.swing.attack, each.swing.place) == (attack, roll.swing.place) for each in routine[:at])
        if grip == OFF_HAND or (grip in _IN_ONE_HAND and earlier % attack.number):
            off.append(roll)
        elif grip not in NATURAL_GRIPS:
            main.append(roll)
    return main, off


CALCULATOR = Calculator(
    "two-weapons",
    "Two weapons",
    "What are my attacks when I fight with two weapons?",
    (
        *(BAB, STR, ATTACK_BONUS, FEAT, LIGHT),
        *(_routine.POWER, ATTACKER_LEVEL, OFF_BONUS, DOUBLE_SLICE, *CHARACTER_INPUTS, AGAINST),
    ),
    answer,
    {"bab": "6", "str": "4", "feat": "two-weapon fighting", "light": "yes"},
    rulings=_routine.RULINGS,
)
