"""Defences as stat blocks print them: "DR 10/silver; Resist fire 5, cold 10; Immune poison, undead traits"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from rulespkg.kernel.dice import LARGEST_NUMBER, read_dice
from rulespkg.kernel.layers import Slot
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import quoted, tidy, unknown, whole_number
from rulespkg.pf1.damage.defences import CRITICAL_HITS, DR, KINDS, NONLETHAL, PRECISION, WEAPONS, Defences, Resistance
from rulespkg.pf1.damage.hit import COUNTS_AS
from rulespkg.pf1.damage.reading import quality_named
from rulespkg.pf1.damage.types import type_named, type_names

MOST_PHRASES = 200
LONGEST_PHRASE = 200
LONGEST_TEXT = 30_000

# Things to be immune to that are not damage.
EFFECTS = (
    "ability damage", "ability drain", "bleed", "blindness", "charm", "compulsion", "confusion", "curse", "daze",
    "deafness", "death", "disease", "energy drain", "exhaustion", "fatigue", "fear", "flanking", "gaze", "grapple",
    "illusion", "mind affecting", "nausea", "pain", "paralysis", "petrification", "poison", "polymorph", "sleep",
    "stun", "trip",
)  # fmt: skip
_OTHER_NAMES = {
    **dict.fromkeys(("critical", "criticals", "crit", "crits", "critical hit", CRITICAL_HITS), CRITICAL_HITS),
    **dict.fromkeys(("precision", "sneak attack", "sneak attacks", PRECISION), PRECISION),
    **dict.fromkeys(("nonlethal", "non lethal", NONLETHAL), NONLETHAL),
    **dict.fromkeys(("weapons", WEAPONS), WEAPONS),
    "magic": "magic",
    "stunning": "stun",
    "poisons": "poison",
    "curses": "curse",
    "diseases": "disease",
}


class Phrase(NamedTuple):
    """One thing that a stat block can say. `read` gives None, or raises ValueError, if it cannot use the match."""

    pattern: str  # matches the whole phrase, in lower case, with spaces for hyphens between letters
    read: Callable[[Ruleset, re.Match[str]], Defences | None]


class Unread(NamedTuple):
    text: str  # with its heading: "immune fier"
    cause: str


def subject(rules: Ruleset, name: str) -> tuple[str, tuple[str, ...]]:
    """The usual name of a thing to be immune or vulnerable to, with any note on it."""
    effect = re.sub(r" (effects?|attacks)$", "", name)
    if name in _OTHER_NAMES or effect in EFFECTS:
        return _OTHER_NAMES.get(name, effect), ()
    if found := type_named(rules, name):
        return str(found[0]), found[1]
    raise unknown(name, "damage type or effect", [*type_names(rules), CRITICAL_HITS, PRECISION, "magic", *EFFECTS])


def energy_named(rules: Ruleset, name: str) -> tuple[str, tuple[str, ...]]:
    found = type_named(rules, name)
    if not found or found[0].physical or not found[0].energy:
        known = [each for each in type_names(rules) if (other := type_named(rules, each)) and not other[0].physical]
        raise unknown(name, "kind of energy", known)
    return found[0].energy, found[1]


def points(typed: str) -> int:
    return whole_number(typed, 0, LARGEST_NUMBER)


def _dr(rules: Ruleset, found: re.Match[str]) -> Defences:
    if re.fullmatch(r"-*|none", found[2]):
        return Defences(dr=(DR(points(found[1])),))
    either = []
    notes: list[str] = []
    for alternative in found[2].split(" or "):
        needs = []
        for word in map(quality_named, re.split(" and | & ", alternative)):
            damage = type_named(rules, word)
            if damage and damage[0].physical and (damage[0].forms or damage[0].energy):
                needs.append(str(damage[0]))
                notes += damage[1]
            elif word in COUNTS_AS:
                needs.append(word)
            else:
                raise unknown(word, "way past DR", [*COUNTS_AS, "bludgeoning", "piercing", "slashing"])
        either.append(tuple(needs))
    return Defences(dr=(DR(points(found[1]), tuple(either)),), notes=tuple(notes))


def _wearing_dr(rules: Ruleset, found: re.Match[str]) -> Defences:
    lasting = _dr(rules, found)
    return replace(lasting, dr=(replace(lasting.dr[0], points=points(found[3])),))


def _bare_dr(rules: Ruleset, found: re.Match[str]) -> None:
    raise ValueError(f"Say what bypasses it, as in DR {found[1]}/silver, or write DR {found[1]}/- if nothing does.")


def _resist(rules: Ruleset, found: re.Match[str]) -> Defences:
    energy, notes = energy_named(rules, found["energy"])
    return Defences(resist=(Resistance(energy, points(found["amount"]), not found["granted"]),), notes=notes)


def _bare_resist(rules: Ruleset, found: re.Match[str]) -> None:
    energy, _ = energy_named(rules, found[1])
    raise ValueError(f"Say how much it resists, as in Resist {energy} 10.")


def _immune(rules: Ruleset, found: re.Match[str]) -> Defences:
    name, notes = subject(rules, found[1])
    return Defences(immune=frozenset([name]), notes=notes)


def _vulnerable(rules: Ruleset, found: re.Match[str]) -> Defences:
    name, notes = energy_named(rules, found[1])
    return Defences(vulnerable=frozenset([name]), notes=notes)


def _kind(rules: Ruleset, found: re.Match[str]) -> Defences:
    return Defences(kinds=frozenset([found[1]]))


def _small_swarm(rules: Ruleset, found: re.Match[str]) -> Defences:
    return Defences(immune=frozenset([WEAPONS]), kinds=frozenset(["swarm"]))


_AMOUNT = r"(?P<amount>-?[0-9]+)(?P<granted> \(?(?:granted|spell|item|no dr)\)?)?"
VULNERABLE = "(?:weak|weakness|weaknesses|vulnerable|vulnerability|vulnerabilities)"
_NO_BEARING = (
    r"none|channel resistance \+?[0-9]+|bravery \+?[0-9]+|trap sense \+?[0-9]+"
    rf"|(?:{VULNERABLE} )?light (?:sensitivity|blindness)"
    r"|(?:orc )?ferocity|rock catching|rejuvenation|freedom of movement|fast healing [0-9]+"
    r"|regeneration [0-9]+(?: \(.*\))?"
)

# A line break parts two phrases, unless the word before or after it shows that a phrase was wrapped.
_WRAPPED = (
    r"(\b(?:and|or|to|non|all|mind)|/)\n"
    r"|\n(?=[0-9]+(?![0-9/])|[/(]|(?:and|or|iron|traits|hits|damage|drain|effects|energy(?! drain))\b)"
)

# A heading carries over the commas and "and"s that follow it.
HEADINGS = Slot(
    "defence-headings",
    ("dr", "damage reduction", "immune", "immunity", "immunities", "resist", "resists", "resistance", "resistances",
     "weak", "weakness", "weaknesses", "vulnerable", "vulnerability", "vulnerabilities", "sr", "defensive abilities"),
)  # fmt: skip
# The last to match and succeed is used, so that a layer's phrases come before these.
PHRASES = Slot(
    "defence-phrases",
    (
        Phrase(r"(?:dr|damage reduction) ?(-?[0-9]+) ?/ ?(.*)", _dr),
        Phrase(r"(?:dr|damage reduction) ?([0-9]+) ?/ ?(.*?) ?\(([0-9]+) points\)", _wearing_dr),
        Phrase(r"images (1d4\+[0-9]{1,2}|[0-9]{1,3})", lambda _, found: Defences(images=read_dice(found[1]))),
        Phrase(r"fortified ([0-9]{1,2}|100)", lambda _, found: Defences(fortification=int(found[1]))),
        Phrase(r"(?:dr|damage reduction) ?([0-9]+)", _bare_dr),
        Phrase(rf"resist(?:s|ances?)? (?:to )?(?P<energy>[a-z ]+?) ?{_AMOUNT}", _resist),
        Phrase(rf"resist(?:s|ances?)? {_AMOUNT} (?P<energy>[a-z]+)", _resist),
        Phrase(rf"(?P<energy>(?!spell|channel)[a-z]+) resist(?:ance)? {_AMOUNT}", _resist),
        Phrase(r"resist(?:s|ances?)? (?:to )?([a-z ]+)", _bare_resist),
        Phrase(r"immun(?:e|ity|ities) (?:to )?(.+)", _immune),
        Phrase(r"([a-z]+) immunity", _immune),
        Phrase(rf"{VULNERABLE} (?:to )?(.+)", _vulnerable),
        Phrase(rf"(?:{VULNERABLE} )?([a-z]+) {VULNERABLE}", _vulnerable),
        Phrase(rf"(?:immune (?=.* traits))?({'|'.join(KINDS)})(?: traits)?", _kind),
        Phrase(r"(?:fine|diminutive) swarm", _small_swarm),
        Phrase(r"hardness ([0-9]+)(?: \(or more\))?", lambda _, found: Defences(hardness=points(found[1]))),
        Phrase(r"(?:sr|spell resistance) ?([0-9]+)", lambda _, found: Defences(spell_resistance=points(found[1]))),
        Phrase(_NO_BEARING, lambda *_: Defences()),
    ),
)


def read_defences(rules: Ruleset, typed: str) -> Defences:
    """Refuses the first phrase that it cannot use."""
    defences, unread = read_what_is_known(rules, typed)
    if unread:
        raise ValueError(unread[0].cause)
    return defences


def read_what_is_known(rules: Ruleset, typed: str) -> tuple[Defences, tuple[Unread, ...]]:
    """The defences that the text states, and the phrases that were not understood."""
    if len(typed) > LONGEST_TEXT:
        raise ValueError(f"That is too long for a list of defences: the limit is {LONGEST_TEXT:,} characters.")
    defences, unread = Defences(), []
    for count, wordings in enumerate(_phrases(rules, typed)):
        if count == MOST_PHRASES:
            raise ValueError(f"That is too many defences: the limit is {MOST_PHRASES}.")
        found = _read(rules, wordings)
        if isinstance(found, Unread):
            unread.append(found)
        else:
            defences += found
    return defences, tuple(unread)


def _read(rules: Ruleset, wordings: list[str]) -> Defences | Unread:
    text, causes = wordings[0].strip(), []
    for wording in wordings if len(text) <= LONGEST_PHRASE else ():
        for phrase in reversed(rules.all(PHRASES)):
            try:
                if (match := re.fullmatch(phrase.pattern, wording)) and (found := phrase.read(rules, match)):
                    return found
            except ValueError as error:
                causes.append(f"{quoted(text)}: {error}")
    examples = "Write defences like DR 10/silver; Resist fire 5; Immune cold."
    return Unread(text, causes[0] if causes else f"{quoted(text)} is not a known defence. {examples}")


def _phrases(rules: Ruleset, typed: str) -> Iterator[list[str]]:
    """The ways to read each phrase: under the heading in force, and failing that, if it follows a comma, alone."""
    headings = "|".join(sorted(rules.all(HEADINGS), key=len, reverse=True))
    opening = re.compile(rf"(?:(?:{headings}) )*({headings})(?![a-z]) ?(.*)")
    # Print often loses the semicolon before a heading. These nouns are left alone, as in "fire resistance 5".
    run_on = re.compile(rf"(?<!to) (?!resistance|immunity|vulnerability|resist [0-9])(?=(?:{headings})(?: |[0-9]))")
    text = re.sub(r'(?<=[a-z])-(?=[a-z])|[:*"]', " ", tidy(typed).casefold())
    text = re.sub(_WRAPPED, r"\1 ", "\n".join(filter(None, map(str.strip, text.splitlines()))))
    for clause in text.split(";"):
        heading, used = "", True
        for piece in run_on.sub(",", " ".join(clause.replace("\n", ",").split())).split(","):
            phrase = piece.strip(" .").removeprefix("and ").removesuffix(" and")
            if opened := opening.fullmatch(phrase):
                heading, phrase, used = opened[1], opened[2], False
            joiner = r" and (?=[0-9])" if re.match("-?[0-9]+ ?/", phrase) else r" (?:and|&) |/"
            for each in filter(None, re.split(joiner, phrase)):
                if heading and re.fullmatch("-+|none", each):  # a row of the block that was left blank
                    pass
                elif heading in ("", "defensive abilities"):
                    yield [each]
                else:
                    yield [f"{heading} {each}", each] if used else [f"{heading} {each}"]
                used = True
        if not used:
            yield [heading]
