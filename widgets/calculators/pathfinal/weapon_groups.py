"""Weapon groups, looked up either way."""

from rulespkg.kernel.derivation import Step
from rulespkg.kernel.words import capitalised, counted, key, listed, quoted, tidy
from rulespkg.pathfinal.combat.weapon_groups import groups_of, listed_as, resembling, weapons
from rulespkg.pathfinal.combat.weapon_lists import WEAPON_GROUPS, WeaponGroup
from widgets.framework.answer import Answer, Value, Working, verdict
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Passage
from widgets.framework.inputs import choice, line

_ANCHOR = "pathfinal-weapon-groups"
_MOST_SUGGESTIONS = 12
_GROUPS: dict[str, WeaponGroup | None] = {"any": None, **{group.name.lower(): group for group in WEAPON_GROUPS}}

WEAPON = line(
    "weapon", "Weapon", lambda typed, _: tidy(typed), hint="Leave it empty to list a group", suggestions=weapons()
)
GROUP = choice(
    "group",
    "Group",
    _GROUPS,
    "any",
    {
        "blades, heavy": "heavy blades",
        "blades, light": "light blades",
        "double": "double weapons",
        "siege engines": "siege weapons",
    },
    labels={"any": "Any group"} | {group.name.lower(): group.name for group in WEAPON_GROUPS},
)


def answer(given: Given) -> Answer:
    typed, group = given[WEAPON], given[GROUP]
    weapon = listed_as(typed) if key(typed) else None
    if weapon:
        return _groups_of(weapon, group)
    if named_group := next((each for each in WEAPON_GROUPS if key(each.name) == key(typed)), None):
        return _members_of(named_group)
    if key(typed):
        return _unlisted(typed)
    if group:
        return _members_of(group)
    names = [each.name for each in WEAPON_GROUPS]
    return Answer(
        ("There are ", Value("groups", names, counted(len(names), "group")), ": name a weapon, or choose one"),
        [Working("The groups", [Step(listed(names), _ANCHOR)])],
    )


def _groups_of(weapon: str, asked: WeaponGroup | None) -> Answer:
    groups = groups_of(weapon)
    names = [group.name for group in groups]
    shown = [asked, *(group for group in groups if group != asked)] if asked else groups
    return Answer(
        (f"{capitalised(weapon)}: ", Value("groups", names, listed(names))),
        [Working("The lists", [Step(f"{name} includes the {weapon}", _ANCHOR) for name in names])],
        [
            Value("listed", True, ""),
            *([verdict("in_group", asked in groups, label=f"In {asked.name}")] if asked else []),
        ],
        figures=lambda: [_roster(group, folded=group != asked) for group in shown],
    )


def _members_of(group: WeaponGroup) -> Answer:
    parts = [counted(len(group.members), "weapon") if group.members else "", group.also]
    return Answer(
        (f"{group.name}: ", Value("weapons", group.members, ", and ".join(filter(None, parts)))),
        [Working("The list", [Step("A weapon whose own description names this group belongs to it too", _ANCHOR)])],
        glance=lambda: [_roster(group)],
    )


def _unlisted(typed: str) -> Answer:
    near = resembling(typed)[:_MOST_SUGGESTIONS]
    step = Step("The lists may have gaps: a weapon whose own description names a group belongs to it", _ANCHOR)
    return Answer(
        (f"{quoted(typed)} is ", verdict("listed", False, no="not listed")),
        [Working("The lists", [step])],
        [Value("groups", [], "")],
        [
            *([f"Did you mean {listed(near, 'or')}?"] if near else []),
            "It may still have a group: see its description. Every firearm, natural weapon and siege engine has one.",
        ],
        tone="faint",
    )


def _roster(group: WeaponGroup, folded: bool = False) -> Passage:
    return Passage(group.name, [(members_in_words(group), "")], folded)


def members_in_words(group: WeaponGroup) -> str:
    words = ", ".join(filter(None, (*group.members, group.also)))
    return f"{capitalised(words)}."


CALCULATOR = Calculator(
    "weapon-groups",
    "Weapon groups",
    "Which groups is this weapon in, and which weapons are in this group?",
    (WEAPON, GROUP),
    answer,
    {"weapon": "dagger"},
    "pathfinal",
    needs=("pathfinal",),
    house_rule="weapon-groups",
)
