"""A pasted stat block: what was read, what was not, and whether its CMB and CMD follow the rules."""

from collections.abc import Iterator

from rulespkg.kernel.derivation import Derivation, Step
from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import capitalised, listed, printed, signed, tidy
from rulespkg.pf1.odds.recovery import recovery_of
from rulespkg.pf1.odds.targets import defences_of
from rulespkg.pf1.statblock.attack_line import Listed
from rulespkg.pf1.statblock.derived import derived_cmb, derived_cmd
from rulespkg.pf1.statblock.reading import CORRECTIONS, read_stat_block, split_blocks
from rulespkg.pf1.statblock.record import ABILITIES, StatBlock
from widgets.calculators.shared.ready_made import or_ready_made, ready_made
from widgets.editions.edition import Edition
from widgets.framework.answer import Answer, Button, Json, Value, Working
from widgets.framework.calculator import Calculator, Given
from widgets.framework.figures import Figure, Passage
from widgets.framework.inputs import line, number, paste

_RULE = "table-stat-blocks"
_LABELS = {
    "touch": "Touch",
    "flat_footed": "Flat-footed",
    "hd": "Hit Dice",
    "init": "Init",
    "fort": "Fort",
    "ref": "Ref",
    "will": "Will",
    **{ability: ability.title() for ability in ABILITIES},
    "bab": "BAB",
    "cmb": "CMB",
    "cmd": "CMD",
}
_SIGNED = ("init", "fort", "ref", "will", "bab", "cmb")


def _read_corrections(typed: str, _: Ruleset) -> str:
    text = " ".join(tidy(typed).split())
    if text:
        read_stat_block(text)
    return text


TEXT = or_ready_made(
    paste(
        "text",
        "Stat block",
        lambda typed, _: split_blocks(typed),
        saved="monster",
        hint="From a web page or a PDF, whole or in part; or the name of a ready-made creature",
    )
)
BLOCK = number("block", "Which of the stat blocks", 1, 1000, 1)
CORRECTION = line(
    "corrections", "Corrections", _read_corrections, hint="Whatever it should have read, such as AC 26; DR 5/silver"
)


def answer(given: Given) -> Answer:
    texts = given[TEXT]
    at = given[BLOCK] - 1 if len(texts) > 1 else 0
    if at >= len(texts):
        raise BLOCK.error(f"The text holds {len(texts)} stat blocks.")
    corrected = texts[at] + f"\n{CORRECTIONS} {given[CORRECTION]}" * bool(given[CORRECTION])
    block = read_stat_block(corrected)
    defences, unknown = defences_of(given.rules, block)
    unread = [*(each.text for each in unknown), *block.unread]
    missed = {each.text for each in unknown}
    derived = {"cmb": derived_cmb(given.rules, block), "cmd": derived_cmd(given.rules, block)}
    notes = [*defences.notes, *(note for name, by_rule in derived.items() for note in _differs(block, name, by_rule))]
    if healing := recovery_of(given.rules, block).clauses:
        notes.append(f"Only the attack calculator counts its {listed(healing)}, in the chance to drop it.")
    if len(texts) > 1:
        notes.insert(0, f"The text holds {len(texts)} stat blocks. This is number {at + 1}.")
    keep = Button("keep", "Write the corrections in", lambda: {"text": corrected, "corrections": "", "block": "1"})
    return Answer(
        _headline(block),
        [
            *(
                Working(f"{name.upper()} by the rules", by_rule.steps, _shown(name, by_rule.value))
                for name, by_rule in derived.items()
                if by_rule
            ),
            Working("Reading", [Step("Figures are used as printed, even where the rules give others", _RULE)]),
        ],
        facts=[
            Value("cr", block.cr, block.cr or "", "CR"),
            Value("size", block.size and block.size.name, block.size.name if block.size else "", "Size"),
            *(_figure(block, name, label) for name, label in _LABELS.items()),
            *(Value(name, None, "") for name in ("ac", "hp") if name not in block.figures),
            *(Value(f"derived_{name}", by_rule and by_rule.value, "") for name, by_rule in derived.items()),
            Value("ac_parts", [{"name": name, "amount": amount} for name, amount in block.ac_parts], ""),
            Value("defences", list(block.defences), ""),
            Value(
                "attacks",
                [_attack(at, each) for at, routine in enumerate(block.routines, 1) for each in routine.attacks],
                "",
            ),
            Value("unread", unread, ""),
        ],
        notes=notes,
        glance=lambda: list(_passages(block, missed, unread)),
        buttons=[keep] if given[CORRECTION] else [],
        hidden=[] if len(texts) > 1 else [BLOCK.name],
    )


def _shown(name: str, figure: int | None) -> str:
    return "—" if figure is None else signed(figure) if name in _SIGNED else printed(figure)


def _figure(block: StatBlock, name: str, label: str = "") -> Value:
    figure = block.figures.get(name)
    return Value(name, figure, _shown(name, figure) if name in block.figures else "", label)


def _headline(block: StatBlock) -> list[str | Value]:
    parts: list[str | Value] = [Value("name", block.name, block.name or "This creature")]
    parts += [": AC ", _figure(block, "ac")] if "ac" in block.figures else []
    parts += [", " if len(parts) > 1 else ": ", _figure(block, "hp"), " hp"] if "hp" in block.figures else []
    return parts


def _differs(block: StatBlock, name: str, by_rule: Derivation | None) -> Iterator[str]:
    figure = block.figures.get(name)
    if name in block.figures and figure is None:
        yield f"{name.upper()} is printed as a dash: it does not apply to this creature."
    elif by_rule and figure is None:
        yield f"No {name.upper()} is printed. The rules give {_shown(name, by_rule.value)}."
    elif by_rule and by_rule.value != figure:
        yield (
            f"{name.upper()} is printed as {_shown(name, figure)}, but the rules give {_shown(name, by_rule.value)}. "
            "The printed figure is used."
        )


def _attack(routine: int, attack: Listed) -> Json:
    return {
        "routine": routine,
        "text": str(attack).replace("−", "-"),
        "name": attack.name,
        "count": attack.number,
        "bonuses": list(attack.bonuses),
        "damage": [str(dose).replace("−", "-") for dose in attack.damage],
        "threat": attack.threat,
        "multiplier": attack.multiplier,
        "touch": attack.touch,
        "ranged": attack.ranged,
        "effects": list(attack.effects),
    }


def _passages(block: StatBlock, missed: set[str], unread: list[str]) -> Iterator[Figure]:
    parts = ", ".join(f"{signed(amount)} {name.replace('dex', 'Dex')}" for name, amount in block.ac_parts)
    kind = f"{block.kind} ({', '.join(block.subtypes)})" if block.subtypes else block.kind
    understood = [
        each.replace("/-", "/—")
        for each in block.defences
        if each.lower().replace("-", " ") not in missed and each not in missed
    ]
    defences = [*([f"Type: {kind}"] * bool(kind)), *([f"AC: {parts}"] * bool(parts)), "; ".join(understood)]
    attacks = [
        f"{at}. {'Ranged' if routine.attacks[0].ranged else 'Melee'}: {routine}"
        for at, routine in enumerate(block.routines, 1)
    ]
    for title, lines in ("Defences", defences), ("Attacks", attacks), ("Not worked into any number", unread):
        if any(lines):
            yield Passage(title, [(capitalised(each), "") for each in lines if each])


CALCULATOR = Calculator(
    "stat-block",
    "Stat block reader",
    "What does this stat block say, and do its CMB and CMD follow the rules?",
    (TEXT, BLOCK, CORRECTION),
    answer,
    {"text": ready_made(Edition())["monster"]["Barrow sentry"]},
    remember=("text", "block", "corrections"),
)
