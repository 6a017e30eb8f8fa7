"""A player's Strike."""

from rulespkg.games import SCENTFINDER
from rulespkg.scentfinder.attacks import needs_damage_roll, strike
from rulespkg.scentfinder.rulings import WEAKNESS_CHECK
from widgets.calculators.scentfinder._exchange import DEGREE, INPUTS, Viewpoint, exchange
from widgets.framework.answer import Answer
from widgets.framework.calculator import Calculator, Given


def answer(given: Given) -> Answer:
    result = exchange(given, Viewpoint("deal", strike, needs_damage_roll, "scentfinder-strike"))
    if given[DEGREE] != "bungle":
        return result
    return result._replace(
        notes=[*result.notes, "The post prints only “¤” for a Bungle. We read it as nothing at all."]
    )


CALCULATOR = Calculator(
    "scentfinder-strike",
    "Strike",
    "How much damage does my Strike deal?",
    INPUTS,
    answer,
    {"degree": "success", "dice": "1d8"},
    rules=SCENTFINDER,
    rulings=(WEAKNESS_CHECK.id,),
)
