"""Keeping a Spell or a Chant going under attack."""

from rulespkg.games import PATHWAYS
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import counted, printed
from rulespkg.pathways.activation import (
    CONCENTRATION_ROLLS,
    chance_to_concentrate,
    concentration_number,
    keeps_concentration,
)
from rulespkg.pathways.d6 import D6, FACES
from rulespkg.pathways.rulings import NATURAL_SIX
from widgets.framework.answer import Answer, Value, Working, chance, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number, optional_number, switch
from widgets.framework.plots import faces_strip

_ANCHOR = "pathways-concentration"
_DICE_PAGE = "From the game's page on dice"

KIND = choice("kind", "Keeping up a", {kind: kind for kind in CONCENTRATION_ROLLS}, "spell")
MODIFIER = number("modifier", "Your modifier", -20, 20, hint="The combat chapter gives none: use your sheet's")
HITS = number("hits", "Attacks that hit you", 0, 30, default=1)
DIE = optional_number("die", "Your d6 for the first hit", D6.lowest, D6.highest, hint="Optional")
ADVANTAGE = switch("advantage", "Advantage: the higher of two dice", fold=_DICE_PAGE)
DISADVANTAGE = switch("disadvantage", "Disadvantage: the lower of two dice", fold=_DICE_PAGE)


def answer(given: Given) -> Answer:
    rules, modifier, hits, name = given.rules, given[MODIFIER], given[HITS], given[KIND].title()
    die = given[DIE] if hits else None
    needed = concentration_number(rules, modifier)
    passing = [face for face in FACES if keeps_concentration(rules, face, modifier)]
    lost, left = bool(die) and die not in passing, hits - bool(die)
    edge = {"advantage": given[ADVANTAGE], "disadvantage": given[DISADVANTAGE]}
    kept = chance("kept", 0 if lost else chance_to_concentrate(rules, left, modifier, **edge))
    steps = [*needed.steps, Step(f"One {CONCENTRATION_ROLLS[given[KIND]]} for each hit; all must pass", _ANCHOR)]
    if rules.ruling(NATURAL_SIX) == "on":
        steps.append(Step("By ruling, a 6 always passes and a 1 always fails", NATURAL_SIX.anchor))
    if any(edge.values()):
        text = "Advantage and Disadvantage cancel" if all(edge.values()) else "Two dice are rolled, and one is kept"
        steps.append(Step(text, "pathways-other-pages"))
    facts = [Value("needs", needed.value, printed(needed.value), "The die needs")]
    headline: list[str | Value]
    if die and (lost or not left):
        headline = [verdict("holds", not lost, f"The {name} holds", f"The {name} is lost")]
        facts.append(kept._replace(text=""))
    else:
        headline = [kept, f" chance to keep the {name} through {counted(left, 'more hit' if die else 'hit')}"]
    return Answer(
        headline,
        [Working("The number on the die", steps, f"{printed(needed.value)} or more")],
        facts=facts,
        glance=lambda: [faces_strip("Each d6", FACES, passing, "it holds", "it is lost")],
        hidden=[] if hits else [DIE.name],
        tone="bad" if lost else "plain",
    )


CALCULATOR = Calculator(
    "pathways-concentration",
    "Concentration",
    "Will my Spell or Chant survive being hit?",
    (KIND, MODIFIER, HITS, DIE, ADVANTAGE, DISADVANTAGE),
    answer,
    {"kind": "chant", "modifier": "1", "hits": "1"},
    rules=PATHWAYS,
    rulings=(NATURAL_SIX.id,),
)
