"""The check to keep a spell."""

from rulespkg.pf1.d20 import FACES, check_chance, check_passes
from rulespkg.pf1.maneuvers.bonus import cmb
from rulespkg.pf1.maneuvers.catalogue import GRAPPLE
from rulespkg.pf1.turn.concentration import concentration_bonus, concentration_dc, distractions
from widgets.calculators.shared.creatures import AGAINST, AS_CHARACTER, feat
from widgets.framework.answer import Answer, Value, amount, bonus_working, chance, modifier, total_working
from widgets.framework.bindings import figure
from widgets.framework.calculator import Calculator, Given
from widgets.framework.inputs import choice, number, switch
from widgets.framework.plots import faces_strip

CAUSE = choice(
    "cause",
    "Why you must concentrate",
    distractions,
    "defensive",
    {"defensively": "defensive", "casting defensively": "defensive", "damage": "hurt", "pinned": "grappled"},
    labels={
        "defensive": "Casting defensively",
        "hurt": "Hurt while casting",
        "ongoing-damage": "Ongoing damage",
        "spell": "A spell that deals no damage",
        "grappled": "Grappled or pinned",
        "vigorous-motion": "Vigorous motion, or a moving mount",
        "violent-motion": "Violent motion, or a running mount",
        "extreme-motion": "Extremely violent motion",
        "rain": "Wind with rain or sleet",
        "hail": "Wind with hail or debris",
    },
)
SPELL_LEVEL = number("spell_level", "Spell level", 0, 9)
AMOUNTS = (
    number("damage", "Damage taken", 0, 5000),
    number("save_dc", "That spell's save DC", 0, 100),
    figure(number("cmb", "The grappler's CMB", -20, 200), "foe", "cmb"),
)
CASTER_LEVEL = figure(number("caster_level", "Caster level", 0, 100), "character", "caster_level")
ABILITY = number("ability", "Casting ability modifier", -5, 50)
COMBAT_CASTING = feat(switch("combat_casting", "Combat Casting"), "Combat Casting")
OTHER = number("other", "Other modifiers", -50, 50, fold="Other bonuses and penalties")


def answer(given: Given) -> Answer:
    cause = given[CAUSE]
    amounts = {field.name: given[field] for field in AMOUNTS} | {"cmb": cmb(given.rules, given.foe, GRAPPLE).value}
    dc = concentration_dc(cause, given[SPELL_LEVEL], amounts.get(cause.adds, 0))
    bonus = concentration_bonus(given.rules, given.character, cause, given[ABILITY], given[OTHER])
    keeping = [face for face in FACES if check_passes(face, bonus.value, dc.value)]
    needed = "no roll is enough" if not keeping else "any" if keeping[0] == 1 else f"{keeping[0]} or more"
    unused = [field for field in AMOUNTS if field.name != cause.adds and field in given.in_use]
    return Answer(
        (
            "DC ",
            amount("dc", dc.value),
            ": ",
            chance("success", check_chance(bonus.value, dc.value)),
            " to keep the spell",
        ),
        [total_working("The DC", dc), bonus_working("Your bonus", bonus)],
        facts=(
            modifier("bonus", bonus.value, "Your bonus"),
            Value("needed", min(keeping, default=None), needed, "Die needed"),
        ),
        notes=[f"“{field.label}” has no part in this check." for field in unused if given[field]],
        glance=lambda: [faces_strip("The faces of the d20", FACES, keeping, "Spell kept", "Spell lost")],
        hidden=[field.name for field in unused if not given[field]],
    )


CALCULATOR = Calculator(
    "concentration",
    "Concentration",
    "Do I keep the spell?",
    (CAUSE, SPELL_LEVEL, *AMOUNTS, CASTER_LEVEL, ABILITY, COMBAT_CASTING, OTHER, AS_CHARACTER, AGAINST),
    answer,
    {"spell_level": "3", "caster_level": "5", "ability": "4"},
)
