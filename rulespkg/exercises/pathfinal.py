"""Questions on pathFinal Fantasy's interactions and Guard."""

from math import ceil

from rulespkg.exercises.blows import rolled_hit, taken
from rulespkg.exercises.problem import Draw, Problem, Slip, Topic
from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted, listed
from rulespkg.pathfinal.damage.elements import WHEEL
from rulespkg.pathfinal.damage.guard import Guard, with_guards
from rulespkg.pathfinal.damage.interactions import STRONG, WEAK, Kind, multiplier_for, stacked_multiplier
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import factor, plan_hit

_SIDES: tuple[tuple[Kind, Kind], ...] = (
    ("weak", "weak"),
    ("weak", "weak"),  # twice, since it is the pair that is most often got wrong
    ("weak", "strong"),
    ("strong", "weak"),
    ("strong", "strong"),
)


def _each_alone(rules: Ruleset) -> str:
    return f"Weak is {factor(rules.value(WEAK))} and Strong is {factor(rules.value(STRONG))}, rounded down."


def _weakness(rules: Ruleset, draw: Draw) -> Problem:
    element, blade, amount = draw.one_of(WHEEL), draw.number(4, 16), draw.number(3, 20)
    kind: Kind = "weak" if draw.coin() else "strong"
    target, anchor = f"{kind.title()} {element}", f"pathfinal-{kind}"
    whole = taken(rules, f"{blade + amount} {element}", target).value
    rounded_up = blade + ceil(amount * multiplier_for(rules, kind))
    return Problem(
        f"Your sword deals {blade} slashing damage and {amount} {element} damage to a monster that is {kind.title()} "
        f"to {element}. How much does it take in all?",
        taken(rules, f"{blade} slashing + {amount} {element}", target),
        f"{_each_alone(rules)} Only the {element} is touched.",
        (
            Slip(whole, f"You scaled the whole hit. Only the {element} damage changes.", anchor),
            Slip(rounded_up, "You rounded up. Fractions are rounded down.", anchor),
            Slip(blade + 2 * amount, f"You doubled the {element}. {_each_alone(rules)}", anchor)
            if kind == "weak"
            else Slip(blade, f"You stopped all of the {element}. That takes Immune, not Strong.", anchor),
        ),
    )


def _stacking(rules: Ruleset, draw: Draw) -> Problem:
    (physical, kind), element, amount = draw.one_of(_SIDES), draw.one_of(WHEEL), draw.number(6, 80)
    damage, anchor = f"{amount} phys{element.title()}", "pathfinal-interaction-stacking"
    sides = (f"{physical.title()} physical", f"{kind.title()} {element}")
    product = multiplier_for(rules, physical) * multiplier_for(rules, kind)
    how = "Two weaknesses add their extra damage" if physical == kind else "Weak and Strong cancel"
    slips = [Slip(int(amount * product), f"You multiplied the two together, {factor(product)}. {how} instead.", anchor)]
    slips += [
        Slip(value, "You used one side alone. This damage is physical and elemental at once, so both count.", anchor)
        for value in dict.fromkeys(taken(rules, damage, side).value for side in sides)
    ]
    if physical == kind == "strong":
        slips.append(Slip(0, "You took both shares off the whole. The second comes off what the first leaves.", anchor))
    twice = (factor(stacked_multiplier(rules, each, each)) for each in ("weak", "strong"))
    return Problem(
        f"A blow deals {damage} damage, which is both physical and {element}. The target is {physical.title()} to "
        f"physical damage and {kind.title()} to {element}. How much does it take?",
        taken(rules, damage, *sides),
        "Weak twice is {}, Strong twice is {}, and one of each cancels. Round down.".format(*twice),
        tuple(slips),
    )


def _guard(rules: Ruleset, draw: Draw) -> Problem:
    element = draw.one_of(WHEEL)
    guard = Guard(draw.number(1, 2), draw.one_of(("", element)))
    amounts = [draw.number(3, 20) for _ in range(3)]
    hits = [f"{amount} {draw.one_of(('slashing', element))}" for amount in amounts]

    def dealt(guard: Guard) -> Derivation:
        target, total = with_guards(Defences(), [guard]), derive()
        for hit in hits:
            outcome = resolve(plan_hit(rules, rolled_hit(rules, hit), target))
            why = outcome.derivation.steps[-1].text if target.traits else "No Guard is left"
            target, total = outcome.after, total.then(Step(f"{hit}: {why}", "pathfinal-guard", outcome.taken))
        return total

    anchor = "pathfinal-guard"
    return Problem(
        f"A monster has {counted(guard.charges, 'charge')} of {guard.name}. Three hits land, one after another, "
        f"for {listed(hits)} damage. How much does it take in all?",
        dealt(guard),
        "A charge cancels one whole hit and is then gone. A Guard that names a type waits for a hit of that type.",
        (
            Slip(
                dealt(guard._replace(against="")).value,
                f"You let it stop slashing damage. {guard.name} stops only {element}.",
                "pathfinal-typed-guard",
            ),
            Slip(dealt(guard._replace(charges=len(hits))).value, "You forgot that each hit uses up a charge.", anchor),
            Slip(sum(amounts) - guard.charges, "You took off a point for each charge. It cancels a whole hit.", anchor),
        ),
    )


TOPICS = (
    Topic("weakness", "Weak and Strong", "pathfinal-interactions", _weakness, "pathfinal", ("interactions",)),
    Topic(
        "interaction-stacking",
        "Interaction stacking",
        "pathfinal-interaction-stacking",
        _stacking,
        "pathfinal",
        ("interaction-stacking",),
    ),
    Topic("guard", "Guard", "pathfinal-guard", _guard, "pathfinal", ("guard", "elements")),
)
