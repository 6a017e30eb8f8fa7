"""Questions on Scentfinder."""

from rulespkg.exercises.problem import Draw, Problem, Slip, Topic
from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.dice import roll_of
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.scentfinder.attacks import GRAZE, save, strike
from rulespkg.scentfinder.defences import RESISTANCE, WEAKNESS, Protections, damage_taken
from rulespkg.scentfinder.degrees import DEGREES
from rulespkg.scentfinder.persistent import FADE, end_turn

_TYPES = ("fire", "cold", "acid", "poison", "shock")


def _strike(rules: Ruleset, draw: Draw) -> Problem:
    dice = roll_of(draw.number(1, 3), draw.one_of((4, 6, 8, 10)), draw.number(1, 4))
    rolled, degree, saving = draw.number(dice.lowest, dice.highest - 1), draw.one_of(DEGREES), draw.coin()
    test, other = (save, strike) if saving else (strike, save)
    right, anchor = test(rules, degree, dice, rolled), "scentfinder-save" if saving else "scentfinder-strike"
    slips = [Slip(rolled, f"You used the damage as rolled. A {degree.title()} does not.", anchor)]
    if (reverse := other(rules, degree, dice, rolled).value) != rolled and saving:
        slips.append(Slip(reverse, "You read it as a Strike. On a Save, doing well means less damage.", anchor))
    if right.value == dice.highest:
        slips.append(Slip(2 * rolled, "You doubled the roll. Take the most that the dice could give.", anchor))
        slips.append(Slip(dice.highest - dice.flat, "You left the flat bonus out of the maximum.", anchor))
    elif right.value == rules.value(GRAZE):
        slips.append(Slip(0, "You took it for a clean miss. It still grazes.", anchor))
        slips.append(Slip(right.value + dice.flat, "You added the bonus. A graze gets none.", anchor))
    elif right.value == rolled:
        slips.append(Slip(dice.highest, "You took the maximum. This result deals the damage as rolled.", anchor))
    event = f"A monster attacks you for {dice}, and your Save" if saving else f"You Strike for {dice}, and your test"
    return Problem(
        f"{event} is a {degree.title()}. The damage roll, if it is needed, comes to {rolled}. "
        f"How much damage do you {'take' if saving else 'deal'}?",
        right,
        f"From best for the attacker to worst: maximum damage, damage as rolled, a graze for {rules.value(GRAZE)}, "
        "nothing.",
        tuple(slips),
    )


def _defences(rules: Ruleset, draw: Draw) -> Problem:
    amount, element = draw.number(5, 24), draw.one_of(_TYPES)
    form, anchor = draw.one_of(("slashing", "piercing", "bludgeoning")), WEAKNESS.anchor
    first, second = (form, element) if draw.coin() else (element, form)
    weak, immune = draw.coin(), draw.coin()
    target = Protections([first] * immune, [second] * (not weak), [second] * weak)

    def dealt(amount: int, target: Protections) -> Derivation:
        return damage_taken(rules, derive(Step("The damage", anchor, amount)), [form, element], target)

    before = dealt(amount, Protections(target.immune)).value
    slips = [
        Slip(2 * before, "You doubled it. A Weakness adds a fixed amount.", anchor)
        if weak
        else Slip((before + 1) // 2, "You halved it. A Resistance takes off a fixed amount.", anchor)
    ]
    if immune:
        slips += [
            Slip(0, "You stopped it all. Immunity to only some of the types halves it.", "scentfinder-immunity"),
            Slip(dealt(amount - amount % 2, target).value, "You rounded down. Round up.", "scentfinder-immunity"),
        ]
    return Problem(
        f"A hit deals {amount} damage that is both {form} and {element}. The target has "
        f"{f'Immunity to {first} and ' * immune}{'a Weakness' if weak else 'Resistance'} to {second}. "
        "How much does it take?",
        dealt(amount, target),
        f"Immunity to part of the damage halves it first, rounding up. Then a Resistance takes off "
        f"{rules.value(RESISTANCE)}, and a Weakness adds {rules.value(WEAKNESS)}.",
        tuple(slips),
    )


def _persistent(rules: Ruleset, draw: Draw) -> Problem:
    element, value, turns, hp = draw.one_of(_TYPES), draw.number(3, 8), draw.number(2, 4), draw.number(27, 45)
    anchor, fade = FADE.anchor, rules.value(FADE)

    def left_after(turns: int, value: int) -> Derivation:
        left, running = derive(Step("Your HP", anchor, hp)), {element: value} if value > 0 else {}
        for turn in range(1, turns + 1):
            damage, after = end_turn(rules, running)
            left, running = left.then(Step(f"The end of turn {turn}", anchor, -damage.value)), dict(after)
        return left

    return Problem(
        f"You have {hp} HP and persistent {element} {value}, and do nothing about it. How many HP do you have once "
        f"{counted(turns, 'turn')} of yours have ended?",
        left_after(turns, value),
        f"At the end of each turn you take the value as damage. Then the value drops by {fade}.",
        (
            Slip(hp - value * turns, "You kept the value the same. It shrinks after every turn.", anchor),
            Slip(left_after(turns, value - fade).value, "You shrank it first. The damage comes first.", anchor),
            Slip(left_after(1, value).value, "You took the damage only once. It comes every turn.", anchor),
        ),
    )


TOPICS = (
    Topic("scentfinder-strike", "Strikes and Saves", "scentfinder-strike", _strike, "scentfinder"),
    Topic("scentfinder-damage", "Weakness and Resistance", "scentfinder-defences", _defences, "scentfinder"),
    Topic("persistent-damage", "Persistent damage", "scentfinder-persistent", _persistent, "scentfinder"),
)
