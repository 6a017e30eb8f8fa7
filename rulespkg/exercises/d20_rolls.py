"""Questions on Pathfinder's attack rolls, Armor Class and maneuvers."""

from rulespkg.exercises.problem import Draw, Problem, Slip, Topic
from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed, printed, signed
from rulespkg.pf1.armor_class import armor_class
from rulespkg.pf1.attack import adjusted_attack, attack_bonus
from rulespkg.pf1.combatant import Combatant
from rulespkg.pf1.d20 import die_needed
from rulespkg.pf1.maneuvers.bonus import cmb, cmd
from rulespkg.pf1.modifiers import Modifier, stacked
from rulespkg.pf1.routines import ITERATIVE_PENALTY, iteratives
from rulespkg.pf1.size import HUGE, LARGE, MEDIUM, SIZES, SMALL, TINY, Size
from rulespkg.pf1.turn.attacks import attacks_in_turn
from rulespkg.three_action.strikes import late_penalty


def _creature(draw: Draw, *sizes: Size) -> Combatant:
    return Combatant(draw.number(2, 12), draw.number(0, 6), draw.number(1, 5), draw.one_of(sizes))


def _described(creature: Combatant) -> str:
    return (
        f"A {creature.size.name} creature has base attack bonus {signed(creature.bab)}, "
        f"and modifiers of {signed(creature.strength)} for Strength and {signed(creature.dexterity)} for Dexterity."
    )


def _resized(creature: Combatant) -> Combatant:
    """As one sees it who has the size modifier's sign the wrong way round."""
    mirror = next(size for size in SIZES.values() if size.category == -creature.size.category)
    return creature._replace(size=mirror)


def _swapped(creature: Combatant) -> Combatant:
    return creature._replace(strength=creature.dexterity, dexterity=creature.strength)


def _to_hit(rules: Ruleset, draw: Draw) -> Problem:
    bonus, extra = draw.number(1, 14), draw.one_of((-2, -1, 1, 2, 3))
    ac = max(bonus + extra + draw.number(4, 17), 8)
    source = "A friend's spell" if extra > 0 else "A curse"

    def total(modifier: int) -> int:
        return adjusted_attack(rules, bonus, modifiers=[Modifier(source, modifier)]).value

    needed, anchor = die_needed(total(extra), ac), "core-attack-roll"
    working = derive(
        Step("The Armor Class to reach", "core-ac", ac),
        Step(f"Less all that you add to the die, {signed(total(extra))}", anchor, -total(extra)),
    )
    if working.value != needed:
        working = working.becomes(needed, "A 1 always misses, and a 20 always hits", anchor)
    return Problem(
        f"Your attack bonus is {signed(bonus)}. {source} gives you {signed(extra)} on attack rolls as well. "
        f"Your foe has Armor Class {ac}. What is the lowest number on the d20 that hits?",
        working,
        "Add up what goes on top of the die. Then ask what the die must show to bring that up to the Armor Class.",
        (
            Slip(die_needed(total(extra), ac + 1), "You tried to beat the Armor Class. Equalling it is a hit.", anchor),
            Slip(die_needed(total(0), ac), f"You left out the {signed(extra)}. It counts on every attack.", anchor),
            Slip(die_needed(total(-extra), ac), f"You applied the {signed(extra)} the wrong way round.", anchor),
        ),
    )


def _attack_bonus(rules: Ruleset, draw: Draw) -> Problem:
    creature, ranged = _creature(draw, SMALL, LARGE, HUGE), draw.coin()

    def bonus(seen: Combatant) -> Derivation:
        return attack_bonus(rules, seen, ranged=ranged)

    return Problem(
        f"{_described(creature)} What is its attack bonus with {'a longbow' if ranged else 'a battleaxe'}?",
        bonus(creature),
        "Add the base attack bonus, Strength for a blow or Dexterity for a shot, and the size modifier: "
        f"{signed(creature.size.attack_and_ac)} for {creature.size.name}.",
        (
            Slip(
                bonus(_resized(creature)).value,
                "Your size modifier has the wrong sign. Small creatures hit more easily, and large ones less.",
                "core-size",
            ),
            Slip(bonus(creature._replace(size=MEDIUM)).value, "You left out the size modifier.", "core-size"),
            Slip(
                bonus(_swapped(creature)).value,
                "You used the wrong ability. An axe is aimed with Strength, and a bow with Dexterity.",
                "core-attack-roll",
            ),
        ),
    )


def _full_attack(rules: Ruleset, draw: Draw) -> Problem:
    bab, moves = draw.number(4, 20), draw.one_of((0, 0, 1))
    bonus = bab + draw.number(1, 14)
    weapon = draw.one_of(("longsword", "spear", "mace", "greataxe"))

    def last(bab: int, moves: int) -> Derivation:
        routine = iteratives(rules, bab)
        volley = attacks_in_turn(rules, [at > 0 for at in range(len(routine))], moves)
        steps = [step for swing in volley.swings[-1:] for step in (*stacked([routine[swing.attack]]), *swing.modifiers)]
        return derive(Step("Your attack bonus", "core-attack-roll", bonus), volley.why, *steps)

    anchor, counts_actions = ITERATIVE_PENALTY.anchor, rules.has("no-iteratives")
    if moves and not attacks_in_turn(rules, [False], moves).swings:
        moves = 0
    as_printed = bonus + iteratives.as_written(rules, bab)[-1].amount
    penalised = "three-action-third-attack" if counts_actions else anchor
    slips = [Slip(bonus, "You gave the last attack your whole bonus. A later attack takes a penalty.", penalised)]
    if counts_actions:
        text = "You took Pathfinder's penalty on later attacks. At your table a high base attack bonus brings none."
        slips.append(Slip(as_printed, text, "three-action-strike"))
    else:
        slips += [
            Slip(last(bab, 0).value, "You counted the attacks of a turn spent standing still.", anchor),
            Slip(last(bonus, moves).value, "You counted attacks from the whole bonus. Only the base counts.", anchor),
        ]
    late = ""
    if rules.has("three-actions"):
        penalty = derive(*late_penalty(rules, 2)).value
        late = f" Your table's ruling: attacks after the second take {signed(penalty) if penalty else 'no penalty'}."
    return Problem(
        f"You attack with a {weapon} at {signed(bonus)}, of which {signed(bab)} is base attack bonus. You "
        f"{'move up to a foe' if moves else 'stand still'}, and attack as often as the turn allows.{late} "
        "What is the bonus of your last attack?",
        last(bab, moves),
        "Each Strike is made at your whole bonus, apart from the ruling."
        if counts_actions
        else "A full attack holds a further attack at base attack bonus +6, +11 and +16, each "
        f"{printed(-rules.value(ITERATIVE_PENALTY))} lower than the one before. Is there time for a full attack?",
        tuple(slips),
    )


def _armor_class(rules: Ruleset, draw: Draw) -> Problem:
    creature = _creature(draw, SMALL, MEDIUM, LARGE)
    armor, shield = Modifier("", draw.number(2, 9), "armor"), Modifier("", draw.number(1, 3), "shield")
    dodge, touch = Modifier("", draw.number(1, 2), "dodge"), draw.coin()

    def ac(seen: Combatant = creature, dodging: Modifier = dodge, *, touch: bool = touch) -> Derivation:
        return armor_class(rules, seen, [armor, shield, dodging], touch=touch, denied=not touch)

    kept = ac(dodging=dodge._replace(type="luck")).value
    return Problem(
        f"A {creature.size.name} creature has a Dexterity modifier of {signed(creature.dexterity)}, "
        f"armor {signed(armor.amount)}, a shield {signed(shield.amount)} and a {signed(dodge.amount)} dodge bonus. "
        f"What is its Armor Class {'against a touch attack' if touch else 'while it is flat-footed'}?",
        ac(),
        f"Start from 10, with {signed(creature.size.attack_and_ac)} for size. "
        + ("A touch ignores what is worn or held." if touch else "The flat-footed cannot get out of the way."),
        (
            Slip(kept, "You kept the dodge bonus. It is lost along with Dexterity.", "core-denied-dex"),
            Slip(ac(_resized(creature)).value, "Your size modifier has the wrong sign.", "core-size"),
            Slip(armor_class(rules, creature, [armor, shield, dodge]).value, "That is its ordinary AC.", "core-ac"),
            Slip(ac(touch=not touch).value, "You mixed up touch AC and flat-footed AC.", "core-touch-ac"),
        ),
    )


def _stacking(rules: Ruleset, draw: Draw) -> Problem:
    types = ("morale", "luck", "insight", "dodge")
    twice = draw.one_of(types)
    bonuses = [Modifier("", draw.number(1, 4), kind) for kind in (twice, draw.one_of(types), twice, draw.one_of(types))]
    best = {each.type: max(other.amount for other in bonuses if other.type == each.type) for each in bonuses}
    anchor = "core-stacking"
    return Problem(
        "Four different spells give you bonuses to Armor Class: "
        f"{listed(f'{signed(each.amount)} {each.type}' for each in bonuses)}. What do they come to together?",
        derive(*stacked(bonuses)),
        "Sort them by type. Of most types only the best counts, but dodge bonuses all add up.",
        (
            Slip(sum(each.amount for each in bonuses), "You added two of one type. Only the better counts.", anchor),
            Slip(sum(best.values()), "You kept only the best dodge bonus. Dodge bonuses add up.", anchor),
            Slip(max(best.values()), "You kept only the best bonus of all. Different types add up.", anchor),
        ),
    )


def _cmb(rules: Ruleset, draw: Draw) -> Problem:
    creature = _creature(draw, TINY, SMALL, SMALL, LARGE, LARGE, HUGE)
    right, size = cmb(rules, creature), creature.size.maneuvers
    ability = (
        "A Tiny creature uses Dexterity, not Strength."
        if creature.size == TINY
        else "You used Dexterity. It takes Strength."
    )
    return Problem(
        f"{_described(creature)} Nothing else helps or hinders it. What is its Combat Maneuver Bonus (CMB)?",
        right,
        f"Add the base attack bonus, Strength (Dexterity, if Tiny) and {signed(size)} for being {creature.size.name}.",
        (
            Slip(
                right.value - size + creature.size.attack_and_ac,
                "Your size modifier has the wrong sign. In a maneuver, being big helps and being small hinders.",
                "core-cmb",
            ),
            Slip(right.value - size, "You left out the size modifier.", "core-cmb"),
            Slip(cmb(rules, _swapped(creature)).value, ability, "core-cmb"),
        ),
    )


def _cmd(rules: Ruleset, draw: Draw) -> Problem:
    creature, denied = _creature(draw, SMALL, MEDIUM, LARGE), draw.coin()
    armor, dodge = Modifier("", draw.number(2, 9), "armor"), Modifier("", draw.number(1, 2), "dodge")

    def defense(seen: Combatant = creature, worn: Modifier = armor, dodging: Modifier = dodge) -> Derivation:
        return cmd(rules, seen, [worn, dodging], denied=denied)

    twice = creature._replace(strength=2 * creature.strength)
    return Problem(
        f"{_described(creature)} It has armor {signed(armor.amount)} and a {signed(dodge.amount)} dodge bonus. "
        f"What is its Combat Maneuver Defense (CMD){' while it is flat-footed' * denied}?",
        defense(),
        f"Start from 10. Add the base attack bonus, Strength and {signed(creature.size.maneuvers)} for size, then "
        "Dexterity and dodge unless it is flat-footed.",
        (
            Slip(defense(worn=armor._replace(type="luck")).value, "You added armor. It is no help here.", "core-cmd"),
            Slip(
                defense(dodging=dodge._replace(type="sacred")).value,
                "You kept the dodge bonus. It is lost along with Dexterity.",
                "core-denied-dex",
            ),
            Slip(defense(_resized(creature)).value, "Your size modifier has the wrong sign.", "core-cmd"),
            Slip(defense(twice).value, "You counted Strength twice: it is already part of the CMB.", "core-cmd"),
        ),
    )


TOPICS = (
    Topic("to-hit", "The roll to hit", "core-attack-roll", _to_hit),
    Topic("attack-bonus", "Attack bonus", "core-attack-roll", _attack_bonus),
    Topic(
        "full-attack", "Several attacks in a turn", "core-full-attack", _full_attack, rulings=("third-attack-penalty",)
    ),
    Topic("armor-class", "Touch and flat-footed AC", "core-ac", _armor_class),
    Topic("bonus-stacking", "Which bonuses add up", "core-stacking", _stacking),
    Topic("cmb", "Combat Maneuver Bonus", "core-cmb", _cmb),
    Topic("cmd", "Combat Maneuver Defense", "core-cmd", _cmd),
)
