"""Any maneuver: its odds, and what each roll does."""

from rulespkg.pf1.maneuvers import circumstances as when
from rulespkg.pf1.maneuvers.catalogue import maneuvers
from widgets.calculators.shared.d20_inputs import SIZE, TARGET_SIZE
from widgets.calculators.shared.maneuver_attempt import ABOUT_THE_TARGET, CMB, CMD, HOLDING, ROLL, tried
from widgets.calculators.shared.maneuvers import TRAINED, read_maneuver, trained
from widgets.framework.answer import Answer
from widgets.framework.bindings import describing
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, folded, number, switch

MANEUVER = choice("maneuver", "Maneuver", maneuvers, "grapple")._replace(read=read_maneuver)
LEGS = describing(
    number("legs", "Target's legs", 0, 100, 2, hint="Leave at 2 if its CMD counts them already", fold="The target"),
    "foe",
)
SWITCHES = {each.name: switch(each.name.replace(" ", "_"), each.words) for each in when.CIRCUMSTANCES} | {
    HOLDING.name: HOLDING
}


def answer(given: Given) -> Answer:
    maneuver = given[MANEUVER]
    relevant = {each.name: each for each in maneuver.circumstances if each.name in SWITCHES}
    present = [each for name, each in relevant.items() if given[SWITCHES[name]]]
    found = tried(given, trained(given, maneuver), maneuver, present, given[LEGS]).answer
    idle = [field for name, field in SWITCHES.items() if name not in relevant]
    unused = [f"“{field.label}” makes no difference to this maneuver." for field in idle if given[field]]
    hidden = [field.name for field in idle if not given[field]]
    hidden += [LEGS.name] * (not maneuver.against_legs) + [TRAINED.name] * bool(maneuver.feat)
    return found._replace(notes=[*found.notes, *unused], hidden=[*found.hidden, *hidden])


CALCULATOR = Calculator(
    "maneuver",
    "A maneuver's odds",
    "How likely is this maneuver to work, and what does each roll do?",
    (
        MANEUVER,
        CMB,
        CMD,
        ROLL,
        *SWITCHES.values(),
        TRAINED,
        folded(SIZE, "Sizes"),
        folded(TARGET_SIZE, "Sizes"),
        LEGS,
        *ABOUT_THE_TARGET,
    ),
    answer,
    {"maneuver": "trip", "cmb": "7", "cmd": "19"},
    rulings=("maneuver-tie",),
)
