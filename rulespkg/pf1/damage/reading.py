"""Damage and weapon qualities as people write them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rulespkg.kernel.dice import MOST_DICE, Dice, read_dice
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import quoted, tidy, unknown, whole_number
from rulespkg.pf1.damage.hit import COUNTS_AS, Part, Qualities
from rulespkg.pf1.damage.types import FORMS, PHYSICAL, DamageType, type_named, type_names

MOST_TERMS = 40
MOST_ENHANCEMENT = 20

_TERM = r"(?P<joint>plus|and|[,;&])? ?(?P<sign>\+ ?-|[+-])? ?(?P<dice>[0-9]* ?d ?(?:[0-9]+|%)|[0-9]+) ?"
_NEXT = r"(?:\b(?:plus|and) ?|[,;&] ?)?(?:\+ ?-|[+-])? ?(?:[0-9]|\bd ?[0-9%])"
_PRECISION = ("precision", "sneak")
# Words that say where a number comes from, and nothing about its type.
_SOURCES = """str dex con int wis cha strength mod modifier bonus damage dmg energy points of magic enhancement power
    attack smite rage morale luck bane extra vital strike and lethal"""
ENERGY_OF = {"flaming": "fire", "frost": "cold", "shock": "electricity", "corrosive": "acid"}


class Damage(NamedTuple):
    parts: tuple[Part, ...]
    notes: tuple[str, ...] = ()  # how it was understood


class _Term(NamedTuple):
    dice: Dice
    apart: bool  # set off by "plus" or a comma
    words: list[str]


@lru_cache(maxsize=256)
def read_damage(rules: Ruleset, typed: str, default: DamageType = PHYSICAL) -> Damage:
    """Read "7 slashing + 4 fire" or "3d6+19 plus 1d6 fire". Main damage that names no type is `default`.

    A type covers the dice before it and their modifier. What names no type is more of the main damage, and a
    critical multiplies it unless it is dice.
    """
    parts: list[Part] = []
    notes: list[str] = []
    for dice, apart, words in _joined(_terms(typed)):
        named, said = _type_of(rules, words)
        notes += said
        if named and not named.physical and dice.highest < 0:
            raise ValueError(f"An amount of {named} damage cannot be negative.")
        precision = any(word in _PRECISION for word in words)
        if not parts:
            main = replace(named, forms=named.forms or default.forms) if named and named.physical else named or default
            parts.append(Part(dice, main, not precision, precision, "nonlethal" in words))
            continue
        first = parts[0]
        if named and named.name == first.type.name == PHYSICAL.name and not first.type.forms:
            parts = [replace(part, type=named) if part.type == first.type else part for part in parts]
            first = parts[0]
        same = named in (None, first.type)
        multiplies = same and not (precision or dice.pools or apart)
        nonlethal = "nonlethal" in words or (same and first.nonlethal)
        parts.append(Part(dice, named or first.type, multiplies, precision, nonlethal))
    if sum(abs(pool.number) for part in parts for pool in part.dice.pools) > MOST_DICE:
        raise ValueError(f"That is too many dice: the limit is {MOST_DICE:,}.")
    return Damage(tuple(parts), tuple(dict.fromkeys(notes)))


def _terms(typed: str) -> Iterator[_Term]:
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}(?![0-9d]))", "", tidy(typed).casefold().replace("minus", "-"))
    text = " ".join(re.sub(r"[()\[\]]", " ", text).split()).rstrip(".")
    text = re.sub(r"\b(non|phys)[- ](?=[a-z])", r"\1", text)
    if not text:
        raise ValueError("Enter the damage, such as 7 slashing + 4 fire.")
    pattern, following, at = re.compile(_TERM), re.compile(_NEXT), 0
    for _ in range(MOST_TERMS):
        term = pattern.match(text, at)
        if not term or (at and not (term["joint"] or term["sign"])):
            raise ValueError(f"{quoted(text[at:])} is not an amount to add. Write damage like 2d6+3 slashing + 4 fire.")
        found = following.search(text, term.end())
        at = found.start() if found else len(text)
        label = text[term.end() : at]
        if re.fullmatch(r"[/x*] ?", label) or label.endswith("/x"):
            raise ValueError("Give the damage alone, without the threat range or the critical multiplier.")
        if re.search(r"[^a-z' /&,;]", label):
            raise ValueError(f"{quoted(text[term.start('dice') :])} is not a whole number or dice, with a damage type.")
        words = label.replace("/", " ").replace("&", " ").replace(",", " ").split()
        if words[:1] == ["d"]:
            raise ValueError(f"{quoted(term['dice'] + 'd')} does not say how many sides the dice have.")
        yield _Term(read_dice((term["sign"] or "") + term["dice"]), bool(term["joint"]), words)
        if at == len(text):
            return
    raise ValueError(f"That is too many terms: the limit is {MOST_TERMS}.")


def _joined(terms: Iterator[_Term]) -> list[_Term]:
    """Put each modifier with the dice before it, so that "2d6+3 fire" is all fire."""
    joined: list[_Term] = []
    sources = _SOURCES.split()
    for dice, apart, words in terms:
        telling = [word for word in words if word not in sources]
        last = joined[-1] if joined else None
        if last and not (apart or dice.pools or last.words):
            bare_dice = bool(last.dice.pools) and not last.dice.flat
            if (bare_dice if telling else len(joined) == 1 or last.apart) or (dice.flat < 0 and len(joined) == 1):
                joined[-1] = _Term(last.dice + dice, last.apart, telling)
                continue
        joined.append(_Term(dice, apart, telling))
    return joined


def _type_of(rules: Ruleset, words: list[str]) -> tuple[DamageType | None, list[str]]:
    """The one type that a term's words name. Forms go with any physical type: "B/S"."""
    types = []
    notes: list[str] = []
    for word in words:
        if word in _PRECISION or word == "nonlethal":
            continue
        if word == "or":
            raise ValueError("Choose one type of damage for this hit, not one or another.")
        found = type_named(rules, ENERGY_OF.get(word, word))
        if not found:
            raise unknown(word, "damage type", [*type_names(rules), "nonlethal", "precision"])
        types.append(found[0])
        notes += found[1]
    if not types:
        return None, notes
    special = list(dict.fromkeys(each for each in types if each.name != PHYSICAL.name))
    if len(special) > 1 or (special and not special[0].physical and any(each.physical for each in types)):
        raise ValueError(f"{quoted(' '.join(words))} names two types. Give each its own amount.")
    forms = frozenset[str]().union(*(each.forms for each in types))
    return replace((special[0] if special else PHYSICAL), forms=forms), notes


_SAME = {
    "magical": "magic", "silvered": "silver", "alchemical silver": "silver", "mithral": "silver", "law": "lawful",
    "chaos": "chaotic", "adamantium": "adamantine", "coldiron": "cold iron", "ghosttouch": "ghost touch",
}  # fmt: skip
ALIGNING = {"holy": "good", "unholy": "evil", "axiomatic": "lawful", "anarchic": "chaotic"}
_ADDS_DAMAGE = (*ENERGY_OF, "flaming burst", "icy burst", "shocking burst", "thundering", "vicious", "merciful")
_NO_BEARING = """masterwork mwk keen steel iron wooden weapon sword blade axe mace hammer bow arrow heavy light short
    bastard composite aligned enhancement bonus and none"""
QUALITIES = (*COUNTS_AS, *FORMS, *ALIGNING, "ghost touch", "incorporeal")


def quality_named(word: str) -> str:
    """The usual name of a quality: mithral is silver."""
    return _SAME.get(word, word)


def read_qualities(rules: Ruleset, typed: str) -> Qualities:
    """Read "+3, silver" or "+1 holy cold iron"."""
    text = " ".join(re.sub(r"(?<=[a-z])-(?=[a-z])|[,;/&]", " ", tidy(typed).casefold()).split())
    text = re.sub(r"\bphys (?=[a-z])", "phys", text)
    phrases = "|".join(name for name in (*QUALITIES, *_SAME, *_ADDS_DAMAGE) if " " in name)
    bonuses, named, deals = set(), set(), None
    notes: list[str] = []
    for word in map(quality_named, re.findall(rf"{phrases}|[+-]? ?[0-9][0-9.]*|[^ ]+", text)):
        if word[-1].isdigit():
            bonuses.add(whole_number(word, 0, MOST_ENHANCEMENT))
        elif word in ALIGNING:
            named |= {ALIGNING[word], "magic"}
            notes.append(
                f"The {word} weapon property counts as {ALIGNING[word]} against DR. It is not a damage type and "
                "does not raise the enhancement bonus; put any extra dice in the damage."
            )
        elif word in _ADDS_DAMAGE:
            named.add("magic")
            notes.append(f"Any dice for {word} belong in the damage; none are added for you.")
        elif word in QUALITIES:
            named |= {word, *(["magic"] if word in ("ghost touch", "epic") else [])}
        elif (found := type_named(rules, word)) and found[0].physical and word != "weapon":
            named |= found[0].forms
            if found[0].energy:
                if deals not in (None, found[0]):
                    raise ValueError("A weapon's own damage has one type. Give each its own amount in the damage.")
                deals = found[0]
                notes += found[1]
        elif word not in _NO_BEARING.split():
            named |= _forms_of_weapon(word)
    if len(bonuses) > 1:
        raise ValueError("A weapon has one enhancement bonus. Give the real one, without the price of its properties.")
    return Qualities(max(bonuses, default=0), frozenset(named), deals, tuple(dict.fromkeys(notes)))


def _forms_of_weapon(word: str) -> set[str]:
    """People name the weapon too: "+3 longsword"."""
    from rulespkg.pf1.attack.weapons import weapon_in

    weapon = weapon_in(word) if word.isalpha() else None
    if not weapon:
        raise unknown(word, "weapon quality", QUALITIES)
    return set(weapon.types)
