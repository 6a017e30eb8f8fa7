"""An element's place on the wheel."""

from rulespkg.kernel.derivation import Step
from rulespkg.pathfinal.damage.elements import ELEMENTS, NON_ELEMENTAL, RENAMED, SECONDARIES, beaten_by, beats
from widgets.calculators.pathfinal._wheel import wheel
from widgets.framework.answer import Answer, Value, Working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice

ELEMENT = choice(
    "element",
    "Element",
    {name: name for name in (*ELEMENTS, NON_ELEMENTAL)},
    "fire",
    {each.old: each.new for each in RENAMED},
)


def answer(given: Given) -> Answer:
    element = given[ELEMENT]
    prey, bane = beats(element), beaten_by(element)
    notes = [each.note for each in RENAMED if each.old == given.typed[ELEMENT.name].strip().lower()]
    if not (prey and bane):
        step = (
            Step("A secondary element: only an effect that names it reaches it", "pathfinal-secondary-elements")
            if element in SECONDARIES
            else Step("No creature is Weak, Strong or resistant to it", "pathfinal-non-elemental")
        )
        facts = [Value("beats", None, ""), Value("weak_to", None, "")]
        return Answer([f"{element.capitalize()} is not on the wheel"], [Working("Why", [step])], facts, notes)
    steps = [
        Step(f"A creature of {prey} is often Weak to {element}", "pathfinal-element-wheel"),
        Step(f"A creature of {element} is often Weak to {bane}", "pathfinal-element-wheel"),
        Step("The wheel is only a hint: the stat block decides", "pathfinal-interactions"),
    ]
    wheel_only = Step("The wheel changes no damage at this table", "pathfinal-element-wheel")
    return Answer(
        [f"{element.title()} beats ", Value("beats", prey, prey), " and is beaten by ", Value("weak_to", bane, bane)],
        [Working("What to expect", steps if given.rules.has("interactions") else [wheel_only])],
        notes=notes,
        glance=lambda: [wheel(element)],
    )


CALCULATOR = Calculator(
    "element",
    "Element wheel",
    "What does this element beat, and what beats it?",
    (ELEMENT,),
    answer,
    {"element": "fire"},
    rules="pathfinal",
    needs=("pathfinal",),
    house_rule="elements",
)
