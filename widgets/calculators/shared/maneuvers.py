"""What the maneuver calculators share."""

from rulespkg.games import LAYERS, ruleset
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import key, pick, printed, spanning
from rulespkg.pf1.maneuvers import check as checks
from rulespkg.pf1.maneuvers.bonus import TRAINING
from rulespkg.pf1.maneuvers.catalogue import maneuvers
from rulespkg.pf1.maneuvers.check import Check
from rulespkg.pf1.maneuvers.maneuver import Maneuver
from widgets.framework.figures import Cell, DataGrid, Strip, Tile, Tone
from widgets.framework.inputs import choice
from widgets.framework.plots import chance_cell

TRAINED = choice(
    "training",
    "Feats for this maneuver",
    {name: name for name in TRAINING},
    "none",
    labels={"greater": "Improved and Greater"},
    hint="Their bonuses are added for you",
    fold="Feats and bonuses",
)


def read_maneuver(typed: str, rules: Ruleset) -> Maneuver:
    try:
        return pick(typed, "maneuver", maneuvers(rules))
    except ValueError:
        for layered in map(ruleset, LAYERS):
            for each in maneuvers(layered).values():
                if key(each.name) == key(typed):
                    raise ValueError(f"{each.title} comes from {layered.title}, and is not in these rules.") from None
        raise


def provoking(maneuver: Maneuver, training: str = "none") -> str:
    if not maneuver.provokes:
        return "This provokes no attack of opportunity."
    if training != "none" and not maneuver.feat:
        return f"With {maneuver.safe_with}, it provokes no attack of opportunity."
    return f"It provokes an attack of opportunity from the target, unless you have {maneuver.safe_with}."


def outcome_strip(rules: Ruleset, check: Check) -> Strip:
    tiles = []
    for faces, attempt in checks.outcomes(rules, check):
        meaning = "Success" if attempt.succeeded else "Backfire" if attempt.backfired else "Failure"
        tone: Tone = "good" if attempt.succeeded else "special" if attempt.backfired else "bad"
        tiles += [Tile(str(face), meaning, tone) for face in faces]
    return Strip(f"Your d20 against CMD {printed(check.cmd)}", tiles)


def outcome_grid(rules: Ruleset, check: Check, rolled: int | None = None, miss_chance: int = 0) -> DataGrid:
    outcomes = checks.outcomes(rules, check)
    rows: list[list[str | Cell]] = [
        [
            spanning(each.faces[0], each.faces[-1], "–"),
            Cell(each.attempt.text, tone="good" if each.attempt.succeeded else "plain"),
            chance_cell(each.chance),
        ]
        for each in outcomes
    ]
    lit = next((at for at, each in enumerate(outcomes) if rolled in each.faces), None)
    title = "What each roll does" + (", before the miss chance" if miss_chance else "")
    return DataGrid(title, ("Die", "Result", "Chance"), rows, lit)
