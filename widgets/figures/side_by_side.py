"""The five works side by side, each answered by its own rules as this edition plays them."""

from collections.abc import Callable
from dataclasses import replace

from rulespkg.games import PATHFINDER, PATHWAYS, SCENTFINDER, layer, read_rules
from rulespkg.kernel.derivation import Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import capitalised, counted, printed
from rulespkg.pathways.actions import Deed, check_round
from rulespkg.pathways.deaths_door import chance_of_next, number_needed
from rulespkg.pf1.creature import ANYONE
from rulespkg.pf1.damage.defence_text import read_what_is_known
from rulespkg.pf1.damage.hit import Hit
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.damage.reading import read_damage
from rulespkg.pf1.injury.dying import dying_turns
from rulespkg.pf1.injury.hit_points import Health
from rulespkg.pf1.turn.actions import CAST, MOVE, STRIKE, Action, as_played
from rulespkg.pf1.turn.check import check_turn
from rulespkg.scentfinder.attacks import STRIKE_COST
from rulespkg.scentfinder.defences import Protections, damage_taken
from widgets.editions.edition import Edition
from widgets.framework.answer import percent
from widgets.framework.figures import Cell, DataGrid

FIRE = 15
RESISTANCE = 5  # Pathfinder's resistance has a number, so the comparison must pick one
_MOST_TRIED = 30
_NOT_GIVEN = Cell("Not given", tone="faint")

_TURNS = {PATHFINDER: "core-actions", "pathfinal": "core-actions", "three-action": "three-action-actions"}
_AS_PATHFINDER = ("Vulnerable to fire", f"Resist fire {RESISTANCE}", "Immune fire")
_AGAINST_FIRE = {
    PATHFINDER: ("core-vulnerability", _AS_PATHFINDER),
    "pathfinal": ("pathfinal-interactions", ("Weak fire", "Strong fire", "Immune fire")),
    "three-action": ("core-vulnerability", _AS_PATHFINDER),
}


def what_a_turn_holds(edition: Edition) -> DataGrid:
    rows = []
    for id, anchor in _TURNS.items():
        holds = check_turn(_rules(edition, id), [], ANYONE).allowance.words
        rows.append((_work(id, anchor), capitalised(holds)))
    rows.append(
        (_work(PATHWAYS, "pathways-actions"), counted(check_round(_rules(edition, PATHWAYS), []).allowed, "Action"))
    )
    rows.append((_work(SCENTFINDER, "scentfinder-strike"), f"Not given; a Strike is {counted(STRIKE_COST, 'action')}"))
    return DataGrid("One turn", ("Rules", "What you get"), rows)


def most_in_a_turn(edition: Edition) -> DataGrid:
    rows, rules = [_pathfinder_turn(edition, id) for id in _TURNS], _rules(edition, PATHWAYS)

    def most(kind: str, *first: Deed) -> int:
        return _most(lambda times: check_round(rules, [*first, *[Deed(kind)] * times]).legal)

    attacks = (most("Attack Maneuver"), most("Attack Maneuver", Deed("Move")))
    rows.append((_work(PATHWAYS, "pathways-actions"), *attacks, most("Spell")))
    rows.append((_work(SCENTFINDER, "scentfinder-strike"), *[_NOT_GIVEN] * 3))
    return DataGrid("The most that fits", ("Rules", "Attacks", "If moving", "Spells"), rows)


def at_zero_hit_points(edition: Edition) -> DataGrid:
    rows, rules = [_pathfinder_fall(edition, id) for id in _TURNS], _rules(edition, PATHWAYS)
    roll = f"{number_needed(rules, 0).value} or more on a d6 ({percent(chance_of_next(rules, 0))}), or die"
    rows.append((_work(PATHWAYS, "pathways-deaths-door"), "At Death's Door; HP go no lower", roll))
    rows.append((_work(SCENTFINDER, "scentfinder-hp"), *[_NOT_GIVEN] * 2))
    return DataGrid("Going down", ("Rules", "At 0 and below", "The first roll"), rows)


def fire_damage(edition: Edition) -> DataGrid:
    rows: list[tuple[Cell | int, ...]] = [
        (_work(id, anchor), *(_pathfinder_fire(_rules(edition, id), each) for each in targets))
        for id, (anchor, targets) in _AGAINST_FIRE.items()
    ]
    rows.append((_work(PATHWAYS, "pathways-gaps"), *[_NOT_GIVEN] * 3))
    fire = derive(Step("Fire", "scentfinder-defences", FIRE))
    targets = (Protections(weak=["fire"]), Protections(resistant=["fire"]), Protections(immune=["fire"]))
    taken = (damage_taken(_rules(edition, SCENTFINDER), fire, ["fire"], each).value for each in targets)
    rows.append((_work(SCENTFINDER, "scentfinder-defences"), *taken))
    return DataGrid(f"What {FIRE} fire damage deals", ("Rules", "Weak", "Resistant", "Immune"), rows)


def _rules(edition: Edition, id: str) -> Ruleset:
    return edition.ruleset(*read_rules(id))


def _work(id: str, anchor: str) -> Cell:
    return Cell(layer(id).title, rule=anchor)


def _most(fits: Callable[[int], bool]) -> int:
    return max((times for times in range(_MOST_TRIED + 1) if fits(times)), default=0)


def _pathfinder_turn(edition: Edition, id: str) -> tuple[Cell | int, ...]:
    rules = _rules(edition, id)

    def most(action: Action, *first: Action) -> int:
        return _most(lambda times: check_turn(rules, as_played(rules, [*first, *[action] * times]), ANYONE).legal)

    return _work(id, _TURNS[id]), most(STRIKE), most(STRIKE, MOVE), most(CAST)


def _pathfinder_fall(edition: Edition, id: str) -> tuple[Cell | str, ...]:
    below = Health(-1, 1)
    death = next(hp for hp in range(0, -_MOST_TRIED, -1) if replace(below, current=hp).state == "dead")
    first = dying_turns(_rules(edition, id), below)[0]
    return (
        _work(id, "core-hit-points"),
        f"{Health(0, 1).state.capitalize()} at 0, then {below.state}; dead at {printed(death)}",
        f"At {printed(below.current)}: {first.die_needed} or more on a d20 ({percent(first.stable_by_now)}), "
        "or lose a hit point",
    )


def _pathfinder_fire(rules: Ruleset, target: str) -> Cell | int:
    defences, unread = read_what_is_known(rules, target)
    if unread:  # an edition may leave that kind of defence out
        return Cell("Not at this table", tone="faint")
    plan = plan_hit(rules, Hit(read_damage(rules, f"{FIRE} fire").parts, source="spell"), defences)
    return resolve(plan, [FIRE]).taken
