"""The squares from which two allies flank a foe."""

from rulespkg.kernel.words import listed
from rulespkg.pf1.board.board import square_name
from rulespkg.pf1.board.grid import flanking
from rulespkg.pf1.size import SIZES
from rulespkg.pf1.turn.distance import USUAL_SPEED
from widgets.calculators.pf1._walk import Walk
from widgets.calculators.shared.diagram import TO, Diagram, Standee
from widgets.calculators.shared.scene import Scene
from widgets.framework.answer import Answer, Working, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, switch

YOU = Standee("you", "you", "dagger", "c7")
ALLY = Standee("ally", "your ally", "sword", "d4")
FOE = Standee("foe", "the foe", "beast", "e4", party=False)
DIAGRAM = Diagram([YOU, ALLY, FOE], walks=True)
SIZE = choice("foe_size", "The foe’s size", {name: SIZES[name] for name in ("medium", "large", "huge")}, "medium")
SPEAR = switch("reach_weapon", "You have a reach weapon")


def answer(given: Given) -> Answer:
    you, ally, foe = YOU.on(given, reach_weapon=given[SPEAR]), ALLY.on(given), FOE.on(given, given[SIZE], long=True)
    board = DIAGRAM.board(given, you, foe)
    walk = Walk(board, you, given[TO], USUAL_SPEED)
    flanks, why = flanking(walk.arrived, ally, foe)
    yes, no = ("would flank", "would not flank") if walk.can_go else ("flank", "do not flank")
    result = verdict("flanking", flanks, yes, no)
    risk = f", and the way there provokes {listed(walk.provoked)}" if walk.provoked else ""
    found = Answer(
        walk.refusal or (f"At {square_name(walk.arrived.corner)} you ", result, risk),
        [Working("Flanking", [why]), *walk.working],
        [*walk.values, *([result._replace(text="")] if walk.refusal else [])],
        tone="bad" if walk.refusal else "good" if flanks else "plain",
    )
    opposite = [each for each in board.free_squares(you) if flanking(you.at(each), ally, foe)[0]]
    pair = () if walk.refusal else (you.name, ally.name)
    scene = Scene(board, {}, shades=[("flanking", opposite)], route=walk.route, flank=pair, mover=YOU.name)
    return DIAGRAM.playable(given, found, scene, can_go=walk.can_go)


CALCULATOR = Calculator(
    "flanking",
    "Finding the flank",
    "From which squares would my ally and I flank it?",
    (SIZE, SPEAR, *DIAGRAM.inputs),
    answer,
    {"you": "h8", "ally": "c3", "foe": "d3", "foe_size": "large", "to": "f4"},
    folds_rules=True,
)
