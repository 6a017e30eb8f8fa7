"""The inputs of `compare`, and the bouts that they describe under each set of rules."""

from collections.abc import Mapping
from typing import NamedTuple

from rulespkg.comparison.bout import Bout, Side
from rulespkg.comparison.builds import BUILDS, Build, character
from rulespkg.comparison.monsters import LEVELS, MOST_ATTACKS, USUAL_ATTACKS, USUAL_TIER, typical_monster
from rulespkg.games import PATHFINDER, read_rules
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import tidy
from rulespkg.pf1.odds.attackers import printed_attacker
from rulespkg.pf1.odds.targets import target_of
from rulespkg.pf1.statblock.record import StatBlock
from widgets.calculators.shared import levels
from widgets.calculators.shared.ready_made import or_ready_made
from widgets.calculators.table import _attack_inputs
from widgets.framework.calculator import Given
from widgets.framework.edition import EditionLike
from widgets.framework.inputs import choice, folded, number, optional_number, paste, switch

# By the text that the `rules` input of other calculators takes.
TITLES = {
    PATHFINDER: "Base game",
    "pathfinal": "pathFinal",
    "three-action": "Three actions",
    "pathfinal,three-action": "Both",
}

_OWN, _ASSUMED = "Your other figures", "Change the assumptions"


def _read_target(typed: str, rules: Ruleset) -> StatBlock | None:
    return _attack_inputs.read_target(typed, rules)[0] if tidy(typed) else None


BUILD = choice("build", "Character", BUILDS, "fighter", labels={name: each.title for name, each in BUILDS.items()})
LEVEL = number("level", "Level, and the monster's CR", LEVELS[0], LEVELS[-1], LEVELS[0])

ATTACK = or_ready_made(
    paste(
        "attack",
        "Or your own attack",
        _attack_inputs.read_attacker,
        saved="character",
        hint="Such as greatsword +5 (2d6+6/19-20), or a stat block",
    )
)
ROUTINE = number("routine", "Which of your routines", 1, 100, 1)
BAB = optional_number("bab", "Your base attack bonus", 0, 100, fold=_OWN)
HAS_FEAT = switch("power_attack_feat", "You have Power Attack or Deadly Aim", fold=_OWN)
OWN_AC = optional_number("own_ac", "Your AC", 0, 100, fold=_OWN)
OWN_HP = optional_number("own_hp", "Your hit points", 1, 5_000, fold=_OWN)
TARGET = or_ready_made(
    paste("target", "Or your own monster", _read_target, saved="monster", hint="Such as AC 12, or a stat block")
)

TRADING = switch("power_attack", "Power Attack, when it is allowed and it pays", True, fold=_ASSUMED)
MONSTER_ATTACKS = number(
    "monster_attacks", "The monster's natural attacks", 1, MOST_ATTACKS, USUAL_ATTACKS, fold=_ASSUMED
)
TIER = folded(levels.TIER, _ASSUMED)._replace(label="The monster is a", default=USUAL_TIER)

DETAILS = (ATTACK, ROUTINE, TARGET, BAB, HAS_FEAT, OWN_AC, OWN_HP, TRADING, MONSTER_ATTACKS, TIER)


def rulesets(edition: EditionLike, rulings: Mapping[str, str]) -> dict[str, Ruleset]:
    """The base game, each layer and both, as this edition plays them and with the reader's rulings."""
    found = {}
    for id in TITLES:
        rules = edition.ruleset(*read_rules(id))
        chosen = {name: answer for name, answer in rulings.items() if name in rules.rulings}
        found[id] = Ruleset(rules.game, rules.layers, chosen, rules.left_out)
    return found


class Samples(NamedTuple):
    """A sample character and the typical monsters that it meets."""

    build: Build
    monster_attacks: int = USUAL_ATTACKS
    tier: str = USUAL_TIER
    trading: bool = True

    def bout(self, rules: Ruleset, level: int) -> Bout:
        monster = typical_monster(level, self.monster_attacks, self.tier)
        return Bout(rules, character(rules, self.build, level), monster, self.trading)


def samples_of(given: Given) -> Samples:
    return Samples(given[BUILD], given[MONSTER_ATTACKS], given[TIER], given[TRADING])


def is_own(given: Given) -> bool:
    """Whether the reader gave figures of their own, which hold for one level only."""
    return any(each is not None for each in (given[ATTACK], given[OWN_AC], given[OWN_HP], given[TARGET]))


def stated_level(given: Given) -> int | None:
    block = given[ATTACK]
    return block.figures.get("hd") if block else None


def level_of(given: Given) -> int:
    return stated_level(given) or given[LEVEL]


def bout_of(given: Given, rules: Ruleset) -> Bout:
    """The samples, with whatever the reader gave in place of their figures."""
    level, own, foe = level_of(given), given[ATTACK], given[TARGET]
    sample = samples_of(given).bout(rules, min(level, LEVELS[-1]))
    you, monster = sample.character, sample.monster
    if own:
        if 1 < len(own.routines) < given[ROUTINE]:
            raise ROUTINE.error(f"You have {len(own.routines)} routines.")
        try:
            you = _as_printed(rules, you, own, min(given[ROUTINE], len(own.routines))).at_level(level, level, "pc")
        except ValueError as error:
            raise ATTACK.error(f"{rules.title}: {error}") from None
        bab = you.attacker.bab if given[BAB] is None else given[BAB]
        you = Side(you.attacker._replace(bab=bab), you.target, you.has_feat or given[HAS_FEAT])
    own_ac = given[OWN_AC]
    ac = you.target.ac if own_ac is None else own_ac
    you = you._replace(target=you.target._replace(ac=ac, hp=given[OWN_HP] or you.target.hp))
    if foe:
        hit_dice = foe.figures.get("hd") or monster.attacker.attacks[0].hit.level
        try:
            monster = _as_printed(rules, monster, foe).at_level(
                hit_dice, foe.whole_cr if foe.cr else level, given[TIER]
            )
        except ValueError as error:
            raise TARGET.error(f"{rules.title}: {error}") from None
    return Bout(rules, you, monster, given[TRADING])


def _as_printed(rules: Ruleset, sample: Side, block: StatBlock, routine: int = 1) -> Side:
    """The sample fills in what the block does not say."""
    attacker, target = sample.attacker, sample.target._replace(hp=block.figures.get("hp") or sample.target.hp)
    if block.routines:
        attacker = printed_attacker(rules, block.routines[routine - 1], block)
        attacker = attacker._replace(bab=sample.attacker.bab) if attacker.bab is None else attacker
    if block.figures.get("ac") is not None:
        target = target_of(rules, block)._replace(hp=target.hp)
    feat = "Deadly Aim" if attacker.attacks[0].grip.ranged else "Power Attack"
    return Side(attacker, target, block.has_feat(feat))
