"""Attacks, rolled and applied."""

from collections.abc import Iterable
from functools import partial

from rulespkg.kernel.derivation import Working
from rulespkg.kernel.dice import Dice
from rulespkg.kernel.records import replace
from rulespkg.kernel.words import listed, printed, signed
from rulespkg.pf1.attack.planning import AttackRoll
from rulespkg.pf1.attack.record import Swing
from rulespkg.pf1.attack.rolled import ATTACK, CONFIRMATION, IMAGES, PERCENTILE, WHICH_IMAGE, Resolved, resolve_attack
from rulespkg.pf1.damage.defences import Defences, Mark
from rulespkg.pf1.damage.procedure import plan_hit
from rulespkg.pf1.effects.in_force import effects_on
from rulespkg.pf1.effects.situations import CHARGING
from rulespkg.pf1.encounter import harm, riders
from rulespkg.pf1.encounter.battlefield import Battlefield
from rulespkg.pf1.encounter.combatant import FOR_ONE_FOE, Combatant
from rulespkg.pf1.encounter.lasting import drop, keep_wear
from rulespkg.pf1.encounter.meeting import planned
from rulespkg.pf1.encounter.positions import melee_routine
from rulespkg.pf1.encounter.state import Landed
from rulespkg.pf1.encounter.telling import weapon
from rulespkg.pf1.turn.attacks import FEINTED, HIDDEN, single_attack, special_attack, without


def out_of_turn(field: Battlefield, who: Combatant, foe: Combatant, effects: str = "") -> None:
    """One melee attack, with nothing that takes an action of its own."""
    melee = melee_routine(who)
    if not melee:
        raise ValueError(f"{who.name} has no melee attack.")
    armed = field.change(who.id, routine=melee)
    roll_attack(field, armed, foe, swing_out_of_turn(armed), effects)
    field.change(who.id, routine=who.member.routine)


def swing_out_of_turn(who: Combatant) -> Swing:
    special = special_attack(who.rules, who.creature)
    first_only = [each.name for each in effects_on(who.rules, who.creature) if each.first_only]
    apart = [CHARGING.name, *first_only, *([special.name] if special else [])]
    return without(single_attack(who.rules, who.creature), apart)


def roll_attack(field: Battlefield, who: Combatant, foe: Combatant, swing: Swing, effects: str = "") -> Resolved:
    who = _choose_foe(field, field[who.id], foe)
    foe, roll = field[foe.id], planned(field, who, foe, swing, effects)
    resolved = apply_roll(field, who, foe, roll)
    if field.PLAYS_RIDERS and resolved.result != "miss" and not field[foe.id].is_dead:
        riders.after_hit(field, field[who.id], field[foe.id], roll, resolved)
    return resolved


def apply_roll(field: Battlefield, who: Combatant, foe: Combatant, roll: AttackRoll) -> Resolved:
    """Its dice and its damage, without what rides on a hit."""
    defences = defences_met(who, foe)
    resolved = resolve_attack(field.rules, roll, defences, partial(_throw, field, who, foe, roll))
    keep_marks(field, who, foe, resolved.after)
    drop(field, who, lambda each: each.text == HIDDEN)
    if not roll.swing.grip.ranged:
        drop(field, foe, lambda each: each.text == FEINTED)
    working = (
        Working("The roll", resolved.steps),
        Working("Attack bonus", roll.bonus.steps, signed(roll.bonus.value)),
        Working(f"{foe.name}’s AC", roll.ac.steps, printed(roll.ac.value)),
    )
    facts = {"kind": "attack", "who": who.name, "target": foe.name, "result": resolved.result, "weapon": roll.name}
    verb = {"miss": "misses", "hit": "hits", "critical": "critically hits"}[resolved.result]
    opening = f"{who.name} {verb} {foe.name}" + ("" if roll.name == "attack" else f" with {weapon(roll.swing)}")
    if dealt := resolved.damage:
        amounts = [f"{dealt.taken} damage"] if dealt.taken else []
        amounts += [f"{dealt.healed} healing"] if dealt.healed else []
        plan = plan_hit(field.rules, roll.landed(resolved.result == "critical"), defences)
        if any(part.rule == "core-rend" for part in plan.parts):
            opening += ", and rends,"
        harm.suffer(field, foe, dealt, plan, f"{opening} for {listed(amounts) or 'no damage'}", *working, **facts)
    else:
        image = resolved.steps[-1].rule == "core-mirror-image" and resolved.result == "miss"
        field.tell(f"{opening}{', and destroys an image' if image else ''}.", "core-attack-roll", *working, **facts)
        keep_wear(field, foe, resolved.after)
    return resolved


def _throw(field: Battlefield, who: Combatant, foe: Combatant, roll: AttackRoll, purpose: str, dice: Dice) -> int:
    is_damage = dice != PERCENTILE and purpose not in (IMAGES, WHICH_IMAGE)
    need = f"This is the damage of its hit on {foe.name} with {weapon(roll.swing)}." if is_damage else ""
    if purpose in (ATTACK, CONFIRMATION):
        extra = roll.confirming.value if purpose == CONFIRMATION else 0
        bonus, face = signed(roll.bonus.value + extra), roll.needs(ac_change=-extra)
        need = f"With {weapon(roll.swing)} {bonus} against {foe.name}’s AC {roll.ac.value}, it needs {face} or more."
    return field.throw(who.name, purpose, dice, need)


def _choose_foe(field: Battlefield, who: Combatant, foe: Combatant) -> Combatant:
    """A smite or a challenge is for the first foe that it is used on."""
    unbound = [each for each in who.member.lasting if not each.source and who.name_of(each) in FOR_ONE_FOE]
    if not unbound:
        return who
    bound = (replace(each, source=foe.id) if each in unbound else each for each in who.member.lasting)
    landed = {**who.member.landed, foe.id: replace(who.member.landed.get(foe.id, Landed()), marks=())}
    return field.change(who.id, lasting=tuple(bound), landed=landed)


def defences_met(who: Combatant, foe: Combatant) -> Defences:
    """The foe's, with the marks of this attacker's earlier hits."""
    defences, landed = foe.defences, who.member.landed.get(foe.id, Landed())
    if landed == Landed():
        return defences
    marks = {*_marks(landed.marks, each_round=False), *_marks(landed.this_round, each_round=True)}
    return replace(defences, marks=frozenset(marks), dr_met=landed.dr_met)


def _marks(texts: Iterable[str], each_round: bool) -> list[Mark]:
    parts = (text.rsplit("/", 2) for text in texts)
    return [Mark(combo, limb, int(number), each_round) for combo, limb, number in parts]


def keep_marks(field: Battlefield, who: Combatant, foe: Combatant, after: Defences) -> None:
    def texts(each_round: bool) -> tuple[str, ...]:
        marks = sorted(each for each in after.marks if each.each_round == each_round)
        return tuple(f"{each.combo}/{each.limb}/{each.number}" for each in marks)

    landed = Landed(texts(False), texts(True), after.dr_met)
    if landed != who.member.landed.get(foe.id, Landed()):
        field.change(who.id, landed={**who.member.landed, foe.id: landed})
