"""Who meets whom in the first fight."""

from dataclasses import replace
from functools import partial

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.creature import Creature
from rulespkg.pf1.effects.effect import Effect
from rulespkg.pf1.fight.fighters import Fighter, fighter
from widgets.calculators.shared.creatures import ready_made
from widgets.framework.edition import EditionLike

FAIR = "fair"
# Lent to the hero against the imp, so that every character has an element to try. With no name, it is told as
# the weapon's own damage.
EMBER = Effect("", rule="core-damage", damage="1d6 fire")

_IMP = """\
Rime imp CR 1/2
NE Small fey
Init +1
AC 13, touch 12, flat-footed 12 (+1 Dex, +1 natural, +1 size)
hp 19 (3d6+9)
Fort +4, Ref +4, Will +3
{defences}
Melee claw +2 (1d3)
Str 10, Dex 12, Con 16, Int 8, Wis 10, Cha 10
Base Atk +1; CMB +0; CMD 11"""
# The imp's companion, for a hero of at least each level.
_COMPANIONS = {8: "Cinder hound", 6: "Barrow sentry", 3: "Thicket boar", 0: "Ditch goblin"}


def characters(edition: EditionLike) -> dict[str, str]:
    return {name: name for name in ready_made(edition)["character"]}


def encounters(edition: EditionLike) -> dict[str, str]:
    return {name: name for name in (FAIR, *ready_made(edition)["monster"])}


def cast(
    edition: EditionLike, rules: Ruleset, character: str, encounter: str, as_printed: bool
) -> tuple[Fighter, list[Fighter]]:
    """The hero and their foes."""
    blocks = ready_made(edition)
    entering = partial(fighter, rules, as_printed=as_printed)
    hero = entering(replace(Creature.read(blocks["character"][character]), name=character), is_hero=True)
    if encounter == FAIR:
        hero = hero._replace(creature=hero.creature.with_effects(EMBER))
        companion = next(name for least, name in _COMPANIONS.items() if hero.creature.level >= least)
        texts = [blocks["monster"][companion], _imp(rules)]
    else:
        texts = [blocks["monster"][encounter]]
    return hero, [entering(replace(each, name=f"the {each.name.lower()}")) for each in map(Creature.read, texts)]


def _imp(rules: Ruleset) -> str:
    weakness = "Weak fire" if rules.has("interactions") else "Weaknesses vulnerability to fire"
    return _IMP.format(defences=weakness + "; Guard 1" * rules.has("guard"))
