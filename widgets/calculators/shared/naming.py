"""The stat block that a name stands for: a ready-made creature's, the edition's, or one on the reader's shelf."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from rulespkg.kernel.words import key, nearest, unknown
from rulespkg.pf1.creature import ANYONE, Creature
from rulespkg.pf1.reading.stat_block import CORRECTIONS
from rulespkg.pf1.reading.typed import split_choices, with_choices
from rulespkg.pf1.ready_made import CHARACTERS, MONSTERS
from widgets.framework.edition import EditionLike

_LONGEST_NAME = 100

# Switching an effect changes only the last lines of a creature's text.
read_printed = lru_cache(maxsize=8)(Creature.read)


def name_typed(edition: EditionLike, typed: str, kind: str = "") -> str:
    """The name of the creature that `typed` names, or blank. It raises for what is nearly a name."""
    words, _ = _name_and_corrections(typed)
    if not words or len(words) > _LONGEST_NAME or "\n" in words:
        return ""
    name = words if words in _blocks(edition, kind) else _names(edition, kind).get(key(words), "")
    if name:
        return "" if _is_a_figure(words) else name
    if not (_is_a_figure(words) or _read(words).defences) and (meant := _name_meant(edition, words, kind)):
        raise unknown(words, "creature", [meant])
    return ""


def block_for(edition: EditionLike, typed: str, kind: str = "") -> str:
    """The stat block that `typed` names, or any other text as it is. Where two share a name, this `kind` is meant."""
    name = name_typed(edition, typed, kind)
    if not name:
        return typed
    blocks = _blocks(edition, kind)
    block = blocks[name]
    # A shelf may keep a ready-made creature by its name.
    if kept := name_typed(edition, block, kind):
        block = _with_lines_of(block, blocks[kept])
    return _with_lines_of(typed, block)


def on_the_shelf(edition: EditionLike, kind: str) -> dict[str, str]:
    """Those of this kind come first."""
    return _first_of_each(edition.shelf[each] for each in sorted(edition.shelf, key=lambda each: each != kind))


@lru_cache(maxsize=4)
def _blocks(edition: EditionLike, kind: str) -> Mapping[str, str]:
    """The shelf comes last, so that it never changes what a chapter's example means."""
    return _first_of_each((edition.characters, edition.monsters, CHARACTERS, MONSTERS, on_the_shelf(edition, kind)))


def _first_of_each(sources: Iterable[Mapping[str, str]]) -> dict[str, str]:
    blocks: dict[str, str] = {}
    for source in sources:
        blocks |= {name: text for name, text in source.items() if name not in blocks}
    return blocks


@lru_cache(maxsize=4)
def _names(edition: EditionLike, kind: str) -> Mapping[str, str]:
    return {key(name): name for name in reversed(list(_blocks(edition, kind)))}


@lru_cache(maxsize=16)
def _name_meant(edition: EditionLike, words: str, kind: str) -> str | None:
    """One answer reads a box many times, and a shelf may hold a thousand names."""
    return nearest(words, _blocks(edition, kind))


def _name_and_corrections(typed: str) -> tuple[str, str]:
    words, label, corrections = split_choices(typed)[0].partition(CORRECTIONS)
    return words.strip(), label + corrections


def _with_lines_of(typed: str, block: str) -> str:
    """The stat block, with the corrections and choices that were typed under its name."""
    printed, effects, routine = split_choices(block)
    _, typed_effects, typed_routine = split_choices(typed)
    _, corrections = _name_and_corrections(typed)
    added = [each for each in typed_effects if key(each) not in map(key, effects)]
    corrected = f"{printed}\n{corrections}" if corrections else printed
    return with_choices(corrected, [*effects, *added], typed_routine if typed_routine > 1 else routine)


def _is_a_figure(words: str) -> bool:
    """ "17" and "AC 17" mean what they say, whatever is on the shelf."""
    read = _read(words)
    return read.ac is not None or read.hp is not None or bool(read.routines)


@lru_cache(maxsize=16)
def _read(words: str) -> Creature:
    try:
        return read_printed(words)
    except ValueError:
        return ANYONE
