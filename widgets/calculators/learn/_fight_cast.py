"""Who meets whom in the first fight."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.pf1.fight.fighters import Fighter, fighter
from rulespkg.pf1.statblock.reading import read_stat_block
from widgets.calculators.shared.ready_made import ready_made
from widgets.framework.edition import EditionLike

FAIR = "fair"
EMBER = "1d6 fire"  # lent to the hero against the imp, so that every character has an element to try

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


def cast(edition: EditionLike, rules: Ruleset, character: str, encounter: str) -> tuple[Fighter, list[Fighter]]:
    """The hero and their foes."""
    block = read_stat_block(ready_made(edition)["character"][character])
    monsters = ready_made(edition)["monster"]
    hero = fighter(rules, character, block, is_hero=True, extra_damage=EMBER if encounter == FAIR else "")
    if encounter == FAIR:
        level = block.figures.get("hd") or 0
        texts = [monsters[next(name for least, name in _COMPANIONS.items() if level >= least)], _imp(rules)]
    else:
        texts = [monsters[encounter]]
    return hero, [fighter(rules, f"the {each.name.lower()}", each) for each in map(read_stat_block, texts)]


def _imp(rules: Ruleset) -> str:
    weakness = "Weak fire" if rules.has("interactions") else "Weaknesses vulnerability to fire"
    return _IMP.format(defences=weakness + "; Guard 1" * rules.has("guard"))
