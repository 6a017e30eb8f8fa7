"""A player's Save, which is also how an NPC attacks."""

from rulespkg.games import SCENTFINDER
from rulespkg.scentfinder.attacks import needs_damage_roll, save, suffers_effects
from rulespkg.scentfinder.degrees import MIRRORED_MODIFIERS, mirrored
from rulespkg.scentfinder.rulings import WEAKNESS_CHECK
from widgets.calculators.scentfinder._exchange import DEGREE, INPUTS, Viewpoint, exchange
from widgets.framework.answer import Answer, Value, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice

NPC = choice(
    "npc",
    "The NPC's attack is",
    {"neutral": "", **MIRRORED_MODIFIERS},
    "neutral",
    {"favored": "favoured"},
    fold="Favour and Impairment",
)


def answer(given: Given) -> Answer:
    degree = given[DEGREE]
    result = exchange(
        given, Viewpoint("take", save, lambda each: needs_damage_roll(mirrored(each)), "scentfinder-save")
    )
    facts = [
        verdict("effects", suffers_effects(degree), "suffered", "avoided", "Extra effects"),
        Value("npc_degree", mirrored(degree), mirrored(degree).title(), "For the attacker"),
    ]
    notes = [f"Your Save is {given[NPC].title()}. The post does not say what that does, so no number here changes."]
    return result._replace(facts=[*result.facts, *facts], notes=[*result.notes, *(notes if given[NPC] else [])])


CALCULATOR = Calculator(
    "scentfinder-save",
    "Save",
    "What does a danger, or an NPC's attack, do to me?",
    (*INPUTS, NPC),
    answer,
    {"degree": "success", "dice": "1d8"},
    rules=SCENTFINDER,
    rulings=(WEAKNESS_CHECK.id,),
)
