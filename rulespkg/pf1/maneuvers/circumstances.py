"""What changes the check for one maneuver and not the others."""

from typing import NamedTuple

from rulespkg.pf1.modifiers import UNTYPED, Modifier


class Circumstance(NamedTuple):
    name: str
    words: str
    amount: int
    to_cmd: bool = False  # it raises the target's CMD, not your check
    type: str = UNTYPED
    success: str = ""  # what success means, if it is not the usual thing
    provokes: bool = True
    backfires: bool = True

    def modifier(self, rule: str) -> Modifier:
        return Modifier(self.words, self.amount, self.type, rule)


UNARMED = Circumstance("unarmed", "You are unarmed", -4)
DISARM_WEAPON = Circumstance("disarm weapon", "Your weapon has the disarm quality", 2)
WHIP = Circumstance("whip", "You steal with a whip", -4)
FASTENED = Circumstance("fastened", "The item is fastened", 5, to_cmd=True)
HANDS_FULL = Circumstance("hands full", "You are a humanoid without two free hands", -4)
MAINTAINING = Circumstance(
    "maintaining",
    "The foe has had a turn and not broken out",
    5,
    type="circumstance",
    success="You keep hold, and may move, damage or pin",
    provokes=False,
)
GRAB = Circumstance("grab", "You have the grab ability", 4, provokes=False)
TYING = Circumstance("tying", "You tie up a foe that you are grappling", -10, success="It is tied up", provokes=False)
FREE_TRIP = Circumstance("free trip", "A free try from the trip ability", 0, provokes=False, backfires=False)
SECOND_CREATURE = Circumstance("second creature", "This check is against a second creature in the way", -4)

CIRCUMSTANCES = (
    *(UNARMED, DISARM_WEAPON, WHIP, FASTENED, HANDS_FULL),
    *(MAINTAINING, GRAB, TYING, FREE_TRIP, SECOND_CREATURE),
)
