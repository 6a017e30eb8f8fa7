"""House DR with class and typed DR, and what gets through."""

from rulespkg.pf1.damage.defence_text import read_defences
from rulespkg.pf1.damage.defences import Defences
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.reading import read_qualities
from rulespkg.three_action.house_dr import best_dr, own_dr
from widgets.calculators.shared.levels import CLASS_DR, TIER
from widgets.calculators.three_action._damage import hit_working, read_optional_damage
from widgets.framework.answer import Answer, amount, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import line, number, switch

_MORE = "Typed DR, weapons and spells"

LEVEL = number("level", "Level or CR", 0, 100, hint="0 for a CR under 1")
DEFENCES = line(
    "defences",
    "Other DR and defences",
    lambda typed, rules: read_defences(rules, typed),
    hint="Such as DR 10/silver",
    fold=_MORE,
)
DAMAGE = line("damage", "Damage coming in", read_optional_damage, hint="Such as 12 slashing + 4 fire. Optional")
QUALITIES = line(
    "qualities",
    "The weapon is",
    lambda typed, rules: read_qualities(rules, typed),
    hint="Such as +1, silver",
    fold=_MORE,
)
SPELL = switch("spell", "It comes from a spell", fold=_MORE)


def answer(given: Given) -> Answer:
    rules, damage = given.rules, given[DAMAGE]
    standing = Defences(level=given[LEVEL], tier=given[TIER], class_dr=given[CLASS_DR])
    defences = given[DEFENCES].plus(standing)
    own = own_dr(rules, standing)
    hit = Hit(damage.parts, given[QUALITIES], "spell" if given[SPELL] else "weapon")
    working = [total_working("House and class DR", own)]
    notes = (*damage.notes, *hit.qualities.notes, *defences.notes)
    if damage.parts:
        outcome = resolve(plan_hit(rules, hit, defences))
        healed = [amount("healed", outcome.healed, "Healed")] if outcome.healed else []
        return Answer(
            (amount("taken", outcome.taken), " damage gets through"),
            [*working, hit_working(hit, outcome)],
            facts=(amount("house_dr", own.value, "House and class DR"), *healed),
            notes=(*notes, *outcome.notes),
            hidden=[] if given[SPELL] else ["dr-against-spells"],
        )
    best = best_dr(rules, hit, standing._replace(dr=defences.dr), own.value)
    contested = bool(given[DEFENCES].dr) or given[SPELL]
    return Answer(
        ("DR ", amount("dr", best.value), " against this attack" if contested else "/—"),
        [*working, total_working("Against this attack", best)] if contested else working,
        facts=(amount("house_dr", own.value, "House and class DR")._replace(text=str(own.value) * contested),),
        notes=notes,
        hidden=[] if given[SPELL] else ["dr-against-spells"],
    )


CALCULATOR = Calculator(
    "house-dr",
    "House DR",
    "How much damage does this creature shrug off?",
    (LEVEL, TIER, CLASS_DR, DAMAGE, DEFENCES, QUALITIES, SPELL),
    answer,
    {"level": "9"},
    rules="three-action",
    needs=("three-action",),
    house_rule="house-dr",
    rulings=("dr-stops", "dr-against-spells"),
)
