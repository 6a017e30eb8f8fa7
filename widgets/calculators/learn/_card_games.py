"""The panels of the turn cards for the two games that stand alone."""

from collections.abc import Iterator

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import counted
from rulespkg.pathways import actions, activation, deaths_door
from rulespkg.scentfinder.attacks import GRAZE, STRIKE_COST
from rulespkg.scentfinder.defences import RESISTANCE, WEAKNESS
from rulespkg.scentfinder.degrees import MARGIN
from rulespkg.scentfinder.persistent import FADE
from widgets.calculators.shared.card_grids import death_prevention, save_outcomes, strike_outcomes
from widgets.framework.figures import Cell, DataGrid, Figure, Passage


def pathways(rules: Ruleset) -> Iterator[Figure]:
    def lands(kind: str) -> str:
        return f"Begin one {kind}. It lands after {counted(activation.rounds_to_wait(rules, kind), 'Round')}"

    attacks = counted(rules.value(actions.ATTACK_MANEUVERS), "Attack Maneuver")
    deeds = {
        actions.EXECUTE_MANEUVERS: f"Up to {attacks}, and any Tactical ones",
        actions.CAST_SPELLS: "One Spell, which works at once",
        actions.RECITE_CHANTS: lands("Chant"),
        actions.EVOKE_EVOCATIONS: f"{lands('Evocation')}. Needs High Magic",
        actions.USE_TOOLS: "Use an item, such as a potion",
        actions.DEFEND: "Dodge or block: more Defense, and no bonus damage from Critical Hits",
    }
    rows = [(Cell(action.name, rule=action.anchor), words) for action, words in deeds.items()]
    yield DataGrid(
        f"Your Round: {counted(actions.check_round(rules, []).allowed, 'Action')}", ("Action", "What you do"), rows
    )
    besides = [
        ("Move, which takes no Action.", "pathways-actions"),
        ("Use each Free Action once.", "pathways-reactions"),
        (f"Answer a Trigger: {counted(rules.value(actions.REACTIONS), 'Reaction')} a Round.", "pathways-reactions"),
    ]
    yield Passage("Besides that", besides)
    opening = [
        ("Roll a d6 and add the best of Technique, Acuity and Attunement.", "pathways-initiative"),
        ("Match or beat the enemies’ roll to act in the Initial Round.", "pathways-initiative"),
        ("Then the sides take turns, the enemies first. A side acts all together.", "pathways-rounds"),
    ]
    yield Passage("When a fight begins", opening)
    needs = activation.concentration_number(rules).value
    keeping = (
        f"Hit by an Attack? Roll {needs} or more on a d6 with your modifier: Resist for a Spell, Endure for a Chant."
    )
    yield Passage("Keeping your concentration", [(keeping, "pathways-concentration")])
    door = [
        (
            f"You can only Use Tools, and your Run is at most {rules.value(deaths_door.DYING_RUN)}.",
            "pathways-deaths-door",
        ),
        ("Roll a d6 as your Round ends, and whenever you are hurt. Fail, and you die.", "pathways-death-prevention"),
        ("Any healing gets you up, but the number stays high for the rest of the combat.", "pathways-recovery"),
    ]
    yield Passage("At 0 HP: Death’s Door", door)
    yield death_prevention(rules)


def scentfinder(rules: Ruleset) -> Iterator[Figure]:
    rolls = [
        (
            f"Strike, for {counted(STRIKE_COST, 'action')}: test a skill against the target’s Save.",
            "scentfinder-strike",
        ),
        ("Save, for no action: test VIG, REF or WIL whenever you are in danger.", "scentfinder-save"),
        ("Monsters never roll. When one attacks, you Save.", "scentfinder-npcs"),
    ]
    yield Passage("You roll everything", rolls)
    degrees = [
        ("Triumph", f"{MARGIN} or more under your value"),
        ("Success", "Otherwise, your value or less"),
        ("Failure", "Over your value"),
        ("Bungle", f"{MARGIN} or more over it"),
    ]
    yield DataGrid("The d20, from the author’s other post: low is good", ("Degree", "Your roll"), degrees)
    yield strike_outcomes(rules)
    yield save_outcomes(rules)
    defences = [
        (f"A graze deals {rules.value(GRAZE)}, whatever the dice and bonuses.", GRAZE.anchor),
        ("Immune to every type in it: no damage. To only some: halve it, rounding up.", "scentfinder-immunity"),
        (f"Take off {rules.value(RESISTANCE)} for each type that the target is Resistant to.", RESISTANCE.anchor),
        (f"Add {rules.value(WEAKNESS)} for each that it is Weak to, if any damage is dealt.", WEAKNESS.anchor),
    ]
    yield Passage("Damage, in order", defences)
    lasting = [
        (f"As your turn ends, take its value in damage. Then lower it by {rules.value(FADE)}.", FADE.anchor),
        ("Treat it for an action: a Success halves it, rounding down. A Triumph ends it.", "scentfinder-treatment"),
    ]
    yield Passage("Persistent damage", lasting)
