"""Several conditions at once: what they come to."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import items, listed
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.condition_list import named
from rulespkg.pf1.condition_totals import condition_totals
from rulespkg.pf1.conditions import barring
from widgets.calculators.shared.conditions import conditions_input, in_numbers, in_words
from widgets.calculators.shared.d20_inputs import DEX, STR
from widgets.framework.answer import Answer, Value, Working, bonus_working, modifier
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import folded, number

_OWN = "The creature's own figures"
# Every figure is always shown, so that the boxes stay put as they are ticked.
_TITLES = {
    "melee": "Melee",
    "ranged": "Ranged",
    "cmb": "CMB",
    "melee-ac": "AC in melee",
    "ranged-ac": "AC at range",
    "cmd": "CMD",
    "fortitude": "Fortitude",
    "reflex": "Reflex",
    "will": "Will",
    "damage": "Damage, besides Str",
    "checks": "Checks",
    "initiative": "Initiative",
    "str": "Str modifier",
    "dex": "Dex modifier",
}

CONDITIONS = conditions_input(fold="")
LEVELS = number("negative_levels", "Negative levels", 0, 100, fold=_OWN)
DODGE = number("dodge", "Dodge bonuses", 0, 50, fold=_OWN)


def answer(given: Given) -> Answer:
    rules, typed = given.rules, items(given.typed[CONDITIONS.name])
    # The box and the count describe the same negative levels, so they are not added together.
    drained = sum(each.repeats for name in typed for each in named(rules, name))
    held = named(rules, *typed, *["energy drained"] * (given[LEVELS] - drained))
    changes = condition_totals(rules, Combatant(strength=given[STR], dexterity=given[DEX]), held, given[DODGE])
    values = {name: modifier(name.replace("-", "_"), change.value, _TITLES[name]) for name, change in changes.items()}
    barred, names = barring(held, "attack"), [each.name for each in held]
    headline: list[str | Value] = ["No attacks, "] if barred else [values.pop("melee"), " to hit, "]
    headline += [values.pop("melee-ac"), " AC in melee"]
    notes = [f"In force: {listed(names)}." if held else "Tick some conditions to see what they come to."]
    if changes["str"].value:
        notes.append("The lost Strength also comes off damage, by the share that the grip gives.")
    if any(each.denies_dex for each in held) and not (given[DEX] or given[DODGE]):
        notes.append("It also loses its Dexterity and dodge bonuses: enter its own figures to count that.")
    effects = [
        Step(f"{each.title}: {in_numbers(rules, each)} {in_words(rules, each)}".replace("  ", " ").strip(), each.rule)
        for each in held
    ]
    return Answer(
        headline,
        [
            Working("What each does", effects or [Step("With no conditions, nothing changes", "core-conditions")]),
            *(bonus_working(_TITLES[name], change) for name, change in changes.items() if change.value),
        ],
        [Value("conditions", names, ""), *values.values()],
        notes,
    )


CALCULATOR = Calculator(
    "conditions",
    "Conditions together",
    "What do all of these conditions come to?",
    (CONDITIONS, folded(STR, _OWN), folded(DEX, _OWN), DODGE, LEVELS),
    answer,
    {"conditions": "entangled, shaken", "dex": "2"},
)
