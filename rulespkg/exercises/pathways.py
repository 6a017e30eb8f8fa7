"""Questions on Pathways to Adventure."""

from rulespkg.exercises.problem import Draw, Problem, Slip, Topic, ruled_otherwise
from rulespkg.kernel.derivation import Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted, listed, signed
from rulespkg.pathways.deaths_door import FIRST_NUMBER, RISE, number_needed
from rulespkg.pathways.health import BASE_HEALTH, CLASS_BONUSES, health
from rulespkg.pathways.initiative import threshold
from rulespkg.pathways.rulings import THRESHOLD_ROUNDING


def _health(rules: Ruleset, draw: Draw) -> Problem:
    name, level, body = draw.one_of(tuple(CLASS_BONUSES)), draw.number(2, 10), draw.number(1, 5)
    bonus, damage, anchor = rules.value(CLASS_BONUSES[name]), draw.number(2, 15), BASE_HEALTH.anchor
    left = health(rules, bonus, level).then(Step("Damage taken", anchor, -damage))
    if left.value < 0:
        left = left.becomes(0, "Health Points stop at 0", "pathways-deaths-door")
    every_level = health(rules, bonus, 1).value * level - damage
    return Problem(
        f"You are a level {level} {name.title()}, whose Health Point Bonus is {bonus}, and you have {body} in Body. "
        f"Unhurt until now, you take {damage} damage. How many Health Points are left?",
        left,
        f"You start with {rules.value(BASE_HEALTH)}, and add the bonus once for every level, the first included.",
        (
            Slip(health(rules, bonus, level - 1).value - damage, "You gave level 1 no bonus. It gets one too.", anchor),
            Slip(every_level, "You added the starting points at every level. They come only once.", anchor),
            Slip(left.value + body, "You added Body. It never changes Health Points.", anchor),
            Slip(bonus * level - damage, "You left out the points that everyone starts with.", anchor),
        ),
    )


def _deaths_door(rules: Ruleset, draw: Draw) -> Problem:
    before, since, healing = draw.number(1, 2), draw.number(0, 2), draw.number(2, 15)
    damage, anchor = healing + draw.number(0, 12), FIRST_NUMBER.anchor
    again = f" You have passed {counted(since, 'more roll')} since." * bool(since)
    return Problem(
        f"At Death's Door you pass {counted(before, 'Death Prevention Roll')}, and a friend heals you for {healing}. "
        f"In the same fight, {damage} damage drops you to 0 again.{again} What number does your next roll need?",
        number_needed(rules, before + since),
        f"The first roll of a fight needs {rules.value(FIRST_NUMBER)}, and each pass adds {rules.value(RISE)}.",
        (
            Slip(
                number_needed(rules, since).value,
                "You started afresh after the healing. The number stays up for the whole fight.",
                "pathways-recovery",
            ),
            Slip(number_needed(rules, before + since + 1).value, "You counted one roll too many.", anchor),
        ),
    )


def _initiative(rules: Ruleset, draw: Draw) -> Problem:
    enemies, face = [draw.number(1, 7) for _ in range(draw.number(2, 4))], draw.number(1, 6)
    anchor = THRESHOLD_ROUNDING.anchor
    otherwise = threshold(ruled_otherwise(rules, THRESHOLD_ROUNDING), enemies, face).value
    return Problem(
        f"Your enemies have Initiative Bonuses of {listed(map(signed, enemies))}, and the GM's d6 shows {face}. "
        f"Your table rounds {rules.ruling(THRESHOLD_ROUNDING)}. What total must you reach to act before they do?",
        threshold(rules, enemies, face),
        "Take the average of the enemies' bonuses, and add the GM's die. A tie is enough.",
        (
            Slip(threshold(rules, [max(enemies)], face).value, "You took the best bonus. Take the average.", anchor),
            Slip(threshold(rules, [sum(enemies)], face).value, "You added the bonuses up. Take the average.", anchor),
            Slip(otherwise, "You rounded the average the other way.", anchor),
        ),
    )


TOPICS = (
    Topic("pathways-health", "Health Points", "pathways-health", _health, "pathways"),
    Topic(
        "pathways-initiative",
        "Who acts first",
        "pathways-initiative",
        _initiative,
        "pathways",
        rulings=(THRESHOLD_ROUNDING.id,),
    ),
    Topic("deaths-door", "Death's Door", "pathways-death-prevention", _deaths_door, "pathways"),
)
