"""Tables for Pathways to Adventure."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pathways.activation import METHODS
from rulespkg.pathways.deaths_door import survival
from rulespkg.pathways.health import CLASS_BONUSES, health
from rulespkg.pathways.rulings import NATURAL_SIX
from widgets.framework.answer import percent
from widgets.framework.figures import DataGrid


def health_by_level(rules: Ruleset) -> DataGrid:
    bonuses = [rules.value(bonus) for bonus in CLASS_BONUSES.values()]
    rows = [(level, *(health(rules, bonus, level).value for bonus in bonuses)) for level in (1, 2, 3, 4, 5, 10)]
    return DataGrid("HP by level", ("Level", *(name.title() for name in CLASS_BONUSES)), rows)


def natural_six(rules: Ruleset) -> DataGrid:
    curves = [survival(rules.with_ruling(NATURAL_SIX, answer), 7) for answer in ("off", "on")]
    rows = [(rolls, *(percent(curve[rolls]) for curve in curves)) for rolls in (5, 6, 7)]
    return DataGrid("The chance of being alive", ("Rolls", "As written", "If a 6 always passes"), rows)


def activation_methods() -> DataGrid:
    rows = [
        ("Nature", *(method.nature for method in METHODS)),
        ("Aspect", *(method.aspect for method in METHODS)),
        ("Attack with", *(method.weapons for method in METHODS)),
        ("Tactical against", *(f"{method.opposed_by} Roll" for method in METHODS)),
        ("Skill", *(method.skill_form for method in METHODS)),
    ]
    return DataGrid("How they differ", ("Method", *(method.action.name for method in METHODS)), rows)
