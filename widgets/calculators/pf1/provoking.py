"""Where a move provokes, and from whom."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import listed
from rulespkg.pf1.board.board import square_name
from rulespkg.pf1.board.moving import steps_open, threatened_squares, threatening
from rulespkg.pf1.size import LARGE
from rulespkg.pf1.turn.actions import MOVE, STEP, WITHDRAW
from rulespkg.pf1.turn.distance import USUAL_SPEED, farthest
from widgets.calculators.pf1._walk import Walk
from widgets.calculators.shared.diagram import TO, WALLS, Diagram, Standee
from widgets.calculators.shared.scene import Scene
from widgets.framework.answer import Answer, Working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import switch

YOU = Standee("you", "you", "sword", "b3")
GOBLIN = Standee("goblin", "the goblin", "goblin", "b2", party=False)
OGRE = Standee("ogre", "the ogre", "giant", "g6", party=False)
DIAGRAM = Diagram([YOU, GOBLIN, OGRE], [WALLS], walks=True)
WITHDRAWING = switch("withdraw", "You withdraw")
SPEAR = switch("reach_weapon", "The goblin has a reach weapon")


def answer(given: Given) -> Answer:
    you = YOU.on(given)
    board = DIAGRAM.board(given, GOBLIN.on(given, reach_weapon=given[SPEAR]), OGRE.on(given, LARGE))
    most = farthest(given.rules, WITHDRAW if given[WITHDRAWING] else MOVE, USUAL_SPEED).value
    walk = Walk(board, you, given[TO], most, given[WITHDRAWING])
    steps = [Step("Leaving a threatened square provokes, once from each foe. Entering one does not", "core-aoo")]
    if given[WITHDRAWING]:
        steps.append(Step("When you withdraw, leaving the first square is safe", WITHDRAW.anchor))
    if walk.route:
        going = f"{'Withdrawing' if given[WITHDRAWING] else 'Moving'} to {square_name(walk.route.end)}"
        headline = f"{going} provokes {listed(walk.provoked) or 'nobody'}"
        if walk.provoked and walk.to in steps_open(board, you):
            headline += ", unless it is your 5-foot step"
            steps.append(Step("A 5-foot step never provokes", STEP.anchor))
    else:
        foes = listed(each.name for each in threatening(board, you))
        headline = f"At {square_name(you.corner)} you are threatened by {foes or 'nobody'}"
    found = Answer(
        walk.refusal or (headline,),
        [*walk.working, Working("The rule", steps)],
        [*walk.values, *walk.at_the_end],
        tone="bad" if walk.refusal or walk.provoked else "plain",
    )
    threatened = threatened_squares(board, you)
    scene = Scene(board, {}, shades=[("threatened", threatened)], route=walk.route, mover=YOU.name)
    return DIAGRAM.playable(given, found, scene, can_go=walk.can_go)


CALCULATOR = Calculator(
    "provoking",
    "Moving past foes",
    "Where would this move provoke, and from whom?",
    (WITHDRAWING, SPEAR, *DIAGRAM.inputs),
    answer,
    {"to": "f6"},
    folds_rules=True,
)
