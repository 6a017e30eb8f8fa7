"""Several conditions at once: what they come to."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import items, listed, signed
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.condition_list import named
from rulespkg.pf1.conditions import STATISTICS, barring
from rulespkg.pf1.toll import toll
from widgets.calculators.rolls._conditions import conditions_input, in_numbers, in_words
from widgets.calculators.rolls._d20 import bonus_working
from widgets.calculators.rolls._inputs import DEX, STR, folded
from widgets.declaration.answer import Answer, Value, Working, modifier
from widgets.declaration.calculator import Calculator, Given
from widgets.declaration.figures import Cell, Table
from widgets.declaration.inputs import number

_OWN = "The creature's own figures"
CONDITIONS = conditions_input(fold="")
LEVELS = number("negative_levels", "Negative levels", 0, 100, fold=_OWN)
DODGE = number("dodge", "Dodge bonuses", 0, 50, fold=_OWN)


def answer(given: Given) -> Answer:
    rules, typed = given.rules, items(given.typed[CONDITIONS.name])
    # The box and the count describe the same negative levels, so they are not added together.
    drained = sum(each.repeats for name in typed for each in named(rules, name))
    held = named(rules, *typed, *["energy drained"] * (given[LEVELS] - drained))
    changes = toll(rules, Combatant(strength=given[STR], dexterity=given[DEX]), held, given[DODGE])
    values = {name: modifier(name.replace("-", "_"), change.value) for name, change in changes.items()}
    barred, names = barring(held, "attack"), [each.name for each in held]
    headline: list[str | Value] = ["No attacks, "] if barred else [values.pop("melee"), " to hit, "]
    headline += [values.pop("melee-ac"), " AC in melee"]
    notes = [f"In force: {listed(names)}." if held else "Tick some conditions to see what they come to."]
    if any(each.denies_dex for each in held) and not (given[DEX] or given[DODGE]):
        notes.append("It also loses its Dexterity and dodge bonuses: enter its own figures to count that.")
    effects = [
        Step(f"{each.title}: {in_numbers(rules, each)} {in_words(rules, each)}".replace("  ", " ").strip(), each.rule)
        for each in held
    ]
    changed = {_title(name): change for name, change in changes.items() if change.value}
    rows = [(title, Cell(signed(change.value), change.value)) for title, change in changed.items()]
    return Answer(
        headline,
        [
            Working("What each does", effects or [Step("With no conditions, nothing changes", "core-conditions")]),
            *(bonus_working(title, change) for title, change in changed.items() if len(change.steps) > 1),
        ],
        [Value("conditions", names, ""), *(value._replace(text="") for value in values.values())],
        notes,
        lambda: [Table("All together", ("Figure", "Change"), rows)] if rows else [],
    )


def _title(statistic: str) -> str:
    words = "skill and ability checks" if statistic == "checks" else STATISTICS[statistic].removeprefix("the ")
    return words[0].upper() + words[1:]


CALCULATOR = Calculator(
    "conditions",
    "Conditions together",
    "What do all of these conditions come to?",
    (CONDITIONS, folded(STR, _OWN), folded(DEX, _OWN), DODGE, LEVELS),
    answer,
    {"conditions": "entangled, shaken", "dex": "2"},
)
