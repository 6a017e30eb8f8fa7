"""The ambush in the glade, one step at a time."""

from collections.abc import Mapping, Sequence

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import printed
from rulespkg.pf1.armor_class import armor_class
from rulespkg.pf1.creature import Creature
from rulespkg.three_action.glade.replay import GladeState, Moment, at_the_start, finished_turns, glade_order, replay
from rulespkg.three_action.glade.script import ROUNDS
from rulespkg.three_action.glade.slips import SLIPS
from widgets.calculators.shared.action_strip import action_strip
from widgets.framework.answer import Answer, Button, Value, Working, total_working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Figure, Meter, Meters, Passage
from widgets.framework.inputs import number

LAST = sum(map(len, ROUNDS))
STEP = number("step", f"Step (0 to {LAST})", 0, LAST, LAST)


def answer(given: Given) -> Answer:
    step, moments = given[STEP], replay(given.rules)
    order, turns = glade_order(given.rules), finished_turns(moments)
    now = moments[step - 1] if step else None
    states = now.states if now else at_the_start(given.rules)
    illegal = [moment for moment in turns if not moment.turn.legal]
    turn_ends = [at for at, moment in enumerate(moments, 1) if moment in turns]

    def glance() -> list[Figure]:
        strips = [action_strip(f"Round {now.round}, {now.beat.who.name}'s turn", now.turn)] if now else []
        return [*strips, _meters(given.rules, states)]

    def to(id: str, label: str, target: int) -> Button:
        return Button(id, label, lambda: {STEP.name: str(target)}, id == "next", target != step and 0 <= target <= LAST)

    return Answer(
        (Value("event", now.beat.words, _sentence(now)) if now else f"Initiative: {order[0].who.name} goes first",),
        [
            *(_working(now) if now else [Working("Initiative", [place.why for place in order])]),
            *map(_why_illegal, illegal),
        ],
        facts=(
            Value(
                "hp", {who.name: state.health.current if state.health else None for who, state in states.items()}, ""
            ),
            Value(
                "illegal_turns",
                [_turn_name(each) for each in illegal],
                "; ".join(map(_turn_name, illegal)),
                "Illegal turns",
            ),
        ),
        notes=_notes(now) if now else [],
        glance=glance,
        figures=lambda: [_story(moments[:step])] if step else [],
        buttons=(
            to("back", "Back", step - 1),
            to("next", "Next", step + 1),
            to("turn", "Finish the turn", next((end for end in turn_ends if end > step), step)),
            to("start", "Start over", 0),
            to("end", "Skip to the end", LAST),
        ),
        tone="bad" if now and not now.turn.legal else "plain",
    )


def _turn_name(moment: Moment) -> str:
    return f"{moment.beat.who.name}, round {moment.round}"


def _why_illegal(moment: Moment) -> Working:
    turn = moment.turn
    return Working(f"Why it is illegal: {_turn_name(moment)}", (*turn.working.steps, *turn.faults), str(turn.cost))


def _sentence(moment: Moment) -> str:
    return f"{moment.beat.words}: {moment.result}" if moment.result else moment.beat.words


def _notes(now: Moment) -> list[str]:
    # The slip itself goes in the working, so that the story and the Next button fit on a phone together.
    return [fault.text for fault in now.turn.faults] + ["The source slips here: see below."] * bool(now.beat.slips)


def _working(now: Moment) -> list[Working]:
    parts = (("The roll", now.roll), ("The damage", now.damage), ("The turn so far", now.turn.working))
    working = [total_working(title, part) for title, part in parts if part.steps]
    bent = [Step(*SLIPS[slip]) for slip in now.beat.slips]
    return [Working("A slip in the source", bent), *working] if bent else working


def _meters(rules: Ruleset, states: Mapping[Creature, GladeState]) -> Meters:
    meters = []
    for who, state in states.items():
        current, most = (state.health.current, state.health.maximum) if state.health else (1, 1)
        ac = armor_class(rules, state.creature).value
        words = [
            f"{printed(current)} of {most} hp" if state.health else "unhurt",
            "defeated" if state.down else "shaken" if state.shaken_since else "",
            f"AC {ac}" if ac != armor_class(rules, who).value else "",
            f"Str {state.creature.strength}" if state.creature.strength != who.strength else "",
        ]
        text = ", ".join(filter(None, words))
        meters.append(Meter(who.name, max(current, 0), most, text, "good" if who.tier == "pc" else "bad"))
    return Meters("Hit points", meters)


def _story(moments: Sequence[Moment]) -> Passage:
    return Passage("The fight so far", [(f"{at}. {_sentence(each)}.", "") for at, each in enumerate(moments, 1)], True)


CALCULATOR = Calculator(
    "glade",
    "The ambush in the glade",
    "What does a three-action fight look like?",
    (STEP,),
    answer,
    {"step": "0"},
    rules="three-action",
    needs=("three-action",),
    house_rule="three-actions",
    rulings=("casting-cost", "save-for-half", "split-movement"),
)
