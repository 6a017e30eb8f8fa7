"""From Python's values to the text that a reader would type for them."""

import keyword
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from rulespkg.games import LAYERS
from rulespkg.kernel.derivation import Derivation
from rulespkg.kernel.records import replace
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import key
from rulespkg.pf1.creature import Creature
from widgets.framework.bindings import CHOSEN
from widgets.framework.calculator import Calculator
from widgets.framework.edition import EditionLike
from widgets.framework.inputs import LONGEST_PASTE, Input, InputError


def as_typed(edition: EditionLike, calculator: Calculator, *inputs: Mapping[str, object]) -> dict[str, str]:
    """Later `inputs` go on top of earlier ones, and None leaves an input out, as if it had never been given."""
    fields = {field.name: field for field in calculator.inputs}
    given: dict[str, object] = {}
    for each in inputs:
        given |= {declared_name(fields, name): plain(value) for name, value in each.items()}
    typed: dict[str, str] = {}
    for name, value in given.items():
        try:
            if name == "rules" and isinstance(value, Ruleset):
                typed = _rules_typed(edition, value) | typed
            elif value is not None:
                typed[name] = _text(value, fields.get(name))
        except ValueError as error:
            raise InputError(name, str(error)) from None
    return typed


def declared_name(declared: Iterable[str], name: str) -> str:
    """`class_` stands for "class". Letter case, and hyphens for underscores, make no difference."""
    if name in declared:
        return name
    wanted = key(name)
    return next((each for each in declared if key(each) == wanted), unescaped(name))


def unescaped(name: str) -> str:
    """Without the underscore that lets one of Python's keywords be an argument."""
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name


def plain(value: Any) -> object:
    """numpy's and pandas' numbers and arrays as Python's own, 4.0 as 4, and an empty cell as None."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if type(value).__name__ == "NAType" or (isinstance(value, float) and value != value):
        return None
    if isinstance(value, float | Fraction) and -(2**53) < value < 2**53 and value % 1 == 0:
        return int(value)
    return value


def _text(value: object, field: Input[Any] | None) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Creature):
        return _creature_text(value, field)
    if isinstance(value, Derivation):
        return str(value.value)
    if hasattr(value, "save"):  # a fight, whose module is too large to import for this
        return str(value.save())
    if isinstance(value, Mapping | bytes) or hasattr(value, "columns"):
        raise ValueError(f"Give text, a number, a list, a Creature or dice, not a {type(value).__name__}.")
    if isinstance(value, Iterable):
        return _list_text(sorted(value, key=str) if isinstance(value, set | frozenset) else value, field)
    return str(value)


def _list_text(values: Iterable[object], field: Input[Any] | None) -> str:
    """A box takes an entry on each line, and a blank line between stat blocks."""
    if field and field.control in ("number", "choice", "switch"):
        raise ValueError("It takes one value, not several. To try each in turn, use sweep.")
    texts = []
    for at, value in enumerate(map(plain, values)):
        if at > LONGEST_PASTE:
            raise ValueError(f"That is too long: the limit is {LONGEST_PASTE:,} characters.")
        if value is not None:
            texts.append(_text(value, field))
    if not (field and field.control == "paste"):
        return ", ".join(texts)
    return ("\n\n" if any("\n" in text for text in texts) else "\n").join(texts)


def _creature_text(creature: Creature, field: Input[Any] | None) -> str:
    from rulespkg.pf1.reading.writing import stat_block_of

    # These inputs make a player character of whoever is in them.
    played = field and (field.name == CHOSEN["character"] or field.look.get("saved") == "character")
    return stat_block_of(replace(creature, tier="minion") if played else creature)


def _rules_typed(edition: EditionLike, rules: Ruleset) -> dict[str, str]:
    layers = tuple(id for id in LAYERS if rules.has(id))
    usual = edition.ruleset(rules.game.id, layers)
    if usual.house_rules != rules.house_rules:
        raise ValueError("That ruleset has other house rules than this edition. Name its layers, as in “pathfinal”.")
    answers = {id: rules.ruling(each) for id, each in rules.rulings.items() if rules.ruling(each) != usual.ruling(each)}
    return {"rules": ",".join(layers) or rules.game.id, **answers}
