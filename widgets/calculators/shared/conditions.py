"""Conditions as tick boxes, and in words."""

from collections.abc import Sequence

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import items, listed, signed
from rulespkg.pf1.condition_list import by_name, named
from rulespkg.pf1.conditions import STATISTICS, Condition, barring, number_in
from rulespkg.pf1.situations import CHARGING
from widgets.framework.inputs import Input, Presentation, several

MOST_CONDITIONS = 100

_ACTIONS = {
    "all": "",
    "one": "One standard or move action a turn.",
    "move": "One move action a turn, and nothing else.",
    "none": "No actions.",
}
_SPEEDS = {"full": "", "half": "Half speed.", "none": "Cannot move."}
_DEEDS = {"aoo": "make attacks of opportunity"}


def conditions_input(*statistics: str, fold: str = "Conditions and situation") -> Input[tuple[Condition, ...]]:
    """Offers what bears on `statistics` or on "actions", or else everything. Any condition may be typed."""

    def bears(rules: Ruleset, name: str) -> bool:
        return any(
            {*each.modifiers, *each.zeroes}.intersection(statistics)
            or ("ac" in statistics and (each.denies_dex or each.miss_chance))
            or ("actions" in statistics and (each.actions != "all" or each.speed != "full" or _in_the_way(each)))
            or ("attack" in statistics and (each.own_miss_chance or "attack" in each.bars))
            for each in named(rules, name)
        )

    def offered(rules: Ruleset) -> dict[str, Condition]:
        return {name: each for name, each in sorted(by_name(rules).items()) if not statistics or bears(rules, name)}

    def read(typed: str, rules: Ruleset) -> tuple[Condition, ...]:
        if len(items(typed)) > MOST_CONDITIONS:
            raise ValueError(f"That is too many conditions: the limit is {MOST_CONDITIONS}.")
        return named(rules, *items(typed))

    look: Presentation = {"fold": fold} if fold else {}
    return several("conditions", "Conditions", offered, **look)._replace(read=read)


def _in_the_way(condition: Condition) -> bool:
    return condition.name == "prone" or any(deed != "aoo" for deed in condition.bars)


def in_numbers(rules: Ruleset, condition: Condition) -> str:
    """ "−2 to attack rolls and saves."."""
    by_amount: dict[int, list[str]] = {}
    for statistic, amount in condition.modifiers.items():
        by_amount.setdefault(number_in(rules, amount), []).append(STATISTICS[statistic])
    return " ".join(f"{signed(amount)} to {listed(names)}." for amount, names in by_amount.items())


def in_words(rules: Ruleset, condition: Condition) -> str:
    """Everything that it does besides its modifiers."""
    against, own = number_in(rules, condition.miss_chance), number_in(rules, condition.own_miss_chance)
    sentences = [
        condition.implies and f"Also {listed(condition.implies)}.",
        _ACTIONS[condition.actions],
        condition.denies_dex and "Denied its Dexterity bonus.",
        condition.denies_target_dex and "Its targets are denied their Dexterity bonus.",
        *(f"Counts {STATISTICS[ability]} as −5." for ability in condition.zeroes),
        against and f"Attacks on it have a {against}% miss chance.",
        own and f"Its attacks have a {own}% miss chance.",
        _SPEEDS[condition.speed],
        condition.bars and f"Cannot {listed((_DEEDS.get(deed, deed) for deed in condition.bars), 'or')}.",
        condition.text,
    ]
    return " ".join(str(sentence) for sentence in sentences if sentence)


def hindrances(conditions: Sequence[Condition]) -> list[str]:
    """A warning, if the conditions rule out the attack."""
    deeds = ("attack", "charge") if CHARGING in conditions else ("attack",)
    barred = ((deed, barring(conditions, deed)) for deed in deeds)
    return [f"A creature that is {by.name} cannot {deed}." for deed, by in barred if by][:1]
