"""The inputs for how far a creature gets in a turn."""

from rulespkg.pf1.turn import hampered
from rulespkg.pf1.turn.distance import USUAL_SPEED
from widgets.framework.bindings import circumstance, figure
from widgets.framework.inputs import number, switch

SPEED = figure(
    number("speed", "Speed, in feet", 0, 1000, USUAL_SPEED, hint="After armor and load"), "character", "speed"
)
RESTRICTED = circumstance(
    switch("restricted", "Staggered, or in a surprise round"),
    "character",
    lambda creature, on: creature.with_effects(hampered.RESTRICTED) if on else creature,
)
