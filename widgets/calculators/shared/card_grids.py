"""Grids that a game's chapter and its turn card both show."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pathways.d6 import FACES
from rulespkg.pathways.deaths_door import chance_of_next, number_needed, survival
from rulespkg.scentfinder.attacks import needs_damage_roll, save, strike, suffers_effects
from rulespkg.scentfinder.degrees import DEGREES, Degree, mirrored
from rulespkg.scentfinder.pacing import BASIC_DIE
from widgets.framework.answer import percent
from widgets.framework.figures import DataGrid


def death_prevention(rules: Ruleset) -> DataGrid:
    alive = survival(rules, len(FACES))
    rows = [
        (made + 1, number_needed(rules, made).value, percent(chance_of_next(rules, made)), percent(alive[made + 1]))
        for made in range(len(FACES))
    ]
    return DataGrid("Death Prevention Rolls", ("Roll", "Needs", "Passes", "Alive after it"), rows)


def strike_outcomes(rules: Ruleset) -> DataGrid:
    rows = [(degree.title(), _words(degree, strike(rules, degree, BASIC_DIE, 1).value)) for degree in DEGREES]
    return DataGrid(f"A Strike with {BASIC_DIE}", ("Your result", "Damage dealt"), rows)


def save_outcomes(rules: Ruleset) -> DataGrid:
    rows = [
        (
            degree.title(),
            _words(mirrored(degree), save(rules, degree, BASIC_DIE, 1).value),
            "Suffered" if suffers_effects(degree) else "Avoided",
        )
        for degree in DEGREES
    ]
    return DataGrid(f"A Save against {BASIC_DIE}", ("Your result", "Damage taken", "Extra effects"), rows)


def _words(attacker_degree: Degree, damage: int) -> str:
    if needs_damage_roll(attacker_degree):
        return "As rolled"
    return f"The maximum, {damage}" if attacker_degree == "triumph" else str(damage or "None")
