"""A creature in the fight, from its stat block."""

from typing import NamedTuple

from rulespkg.kernel.derivation import Derivation
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.condition_list import named
from rulespkg.pf1.conditions import Condition, modifiers_to
from rulespkg.pf1.injury.hit_points import Health
from rulespkg.pf1.modifiers import stacked
from rulespkg.pf1.odds.attackers import printed_attacker, with_extra_damage
from rulespkg.pf1.odds.sides import Attacker, Target
from rulespkg.pf1.odds.targets import target_of
from rulespkg.pf1.statblock.derived import modifier_of
from rulespkg.pf1.statblock.record import StatBlock
from rulespkg.pf1.turn.attacks import attacks_in_turn
from rulespkg.pf1.turn.record import Actor, Blow


class Fighter(NamedTuple):
    name: str
    block: StatBlock
    attacker: Attacker
    target: Target  # its defences change as the fight goes on
    health: Health
    initiative: int
    stance: tuple[Condition, ...]  # what lasts until its next turn begins
    is_hero: bool = False
    near: bool = False  # a foe that is within the hero's reach

    @property
    def fights_on(self) -> bool:
        """A hero fights for as long as they can act. A foe gives up at 0 hit points."""
        return self.health.can_act and (self.is_hero or self.health.current > 0)

    @property
    def actor(self) -> Actor:
        blows = tuple(Blow(attack.name) for attack in self.attacker.attacks)
        return Actor(bab=self.attacker.bab, full_attack=blows, restricted=self.health.state != "active")


def fighter(rules: Ruleset, name: str, block: StatBlock, *, is_hero: bool = False, extra_damage: str = "") -> Fighter:
    """Flat-footed and unhurt, with its first melee routine."""
    routine = next((each for each in block.routines if not any(entry.ranged for entry in each.attacks)), None)
    if not routine or not block.figures.get("hp") or block.figures.get("ac") is None:
        raise ValueError(f"This fight is hand to hand, so {name} needs an AC, hit points and a Melee line.")
    level = block.figures.get("hd") or 0
    attacker = printed_attacker(rules, routine, block)
    attacker = with_extra_damage(rules, attacker, extra_damage) if extra_damage else attacker
    # Not every attack of a printed routine is made under every set of rules.
    swings = attacks_in_turn(rules, [attack.later for attack in attacker.attacks]).swings
    made = [attacker.attacks[at] for at in dict.fromkeys((0, *(swing.attack for swing in swings)))]
    attacks = tuple(attack._replace(hit=attack.hit._replace(level=level)) for attack in made)

    target = target_of(rules, block)
    defences = target.defences._replace(level=level if is_hero else block.whole_cr, tier="pc" if is_hero else "regular")
    printed = block.figures.get("init")
    initiative = modifier_of(block, "dex") if printed is None else printed
    return Fighter(
        name,
        block,
        attacker._replace(attacks=attacks),
        target._replace(defences=defences),
        Health(target.hp or 1, target.hp or 1, target.constitution),
        initiative + Derivation(stacked(modifiers_to(rules, (), "initiative"))).value,
        named(rules, "flat-footed"),
        is_hero,
    )
