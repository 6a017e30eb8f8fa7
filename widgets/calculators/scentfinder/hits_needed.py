"""The author's design reasoning, to play with: dice and HP against the three-turn aim."""

from rulespkg.games import SCENTFINDER
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.dice import Dice, read_dice
from rulespkg.kernel.words import counted
from rulespkg.scentfinder.defences import Protections
from rulespkg.scentfinder.pacing import AIM, BASE_HP, DAMAGE_DICE, MOST_HITS, designed_hp, hit_odds, hits_needed
from widgets.framework.answer import Answer, Button, Value, Working, average, chance, percent
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Chart, Series
from widgets.framework.inputs import choice, line, optional_number

_TYPE = "this attack"
_FOES = {"neutral": Protections(), "weak": Protections(weak=[_TYPE]), "resistant": Protections(resistant=[_TYPE])}

DICE = line("dice", "Damage of one hit", lambda typed, _: read_dice(typed), default="1d8", hint="Type, or tap a die")
HP = optional_number("hp", "The target's HP", 1, 100_000, hint="Blank for an ordinary creature")
FOE = choice("foe", "Against it, the target is", _FOES, "neutral")


def answer(given: Given) -> Answer:
    dice, hp = given[DICE], given[HP] or given.rules.value(BASE_HP)
    needed = hits_needed(hit_odds(given.rules, dice, [_TYPE], given[FOE]), hp)
    design, within = designed_hp(dice), needed.within(AIM)
    facts = [
        chance("quick", needed.within(AIM - 1), "Too quick"),
        chance("on_aim", needed.exactly.get(AIM, 0), "On the aim"),
        chance("slow", 1 - within, "Drags"),
        Value("designed_hp", design.value, ""),
        Value("hits", {str(hits): float(each) for hits, each in needed.exactly.items()}, ""),
    ]
    if needed.mean is not None:
        facts.insert(0, average("mean", needed.mean, "Average hits"))
    points = [(hits, float(needed.exactly.get(hits, 0))) for hits in range(1, max(needed.exactly, default=0) + 1)]
    while len(points) > AIM + 1 and points[-1][1] < 0.0005:
        points.pop()
    points += [(hits, 0.0) for hits in range(len(points) + 1, AIM + 2)]
    chart = Chart(
        "The hit that ends it", "Hits", "Chance", [Series("Chance", points)], "bars", True, [(AIM, "the aim")]
    )
    counting = Step("Every hit deals its rolled damage: no Triumphs, Failures or Bungles", "scentfinder-pacing")
    return Answer(
        (chance("within_aim", within), f" chance that {counted(AIM, 'hit')} take {hp} HP to 0"),
        [Working("The author's method", design.steps, f"{design.value} HP"), Working("These odds", [counting])],
        facts=facts,
        notes=[f"The count stops at {MOST_HITS} hits. The chance of needing more: {percent(needed.longer)}."]
        if needed.longer
        else [],
        glance=lambda: [chart],
        buttons=[_die_button(die) for die in DAMAGE_DICE],
    )


def _die_button(die: Dice) -> Button:
    name = str(die).removeprefix("1")
    return Button(name, name, lambda: {DICE.name: str(die)})


CALCULATOR = Calculator(
    "hits-needed",
    "How many hits?",
    "With this die and these HP, how long does a fight last?",
    (DICE, HP, FOE),
    answer,
    {"dice": "1d8"},
    rules=SCENTFINDER,
)
