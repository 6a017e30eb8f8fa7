"""Tables for the chapters on damage, defences and elements."""

from rulespkg.kernel.ruleset import Ruleset
from rulespkg.kernel.words import listed, signed, spanning
from rulespkg.pathfinal.damage import interactions
from rulespkg.pathfinal.damage.elements import PRIMARIES, beaten_by, beats
from rulespkg.pathfinal.damage.guard import capacity
from rulespkg.pf1.attack.grips import LIGHT, OFF_HAND, ONE_HANDED, RANGED, THROWN, TWO_HANDED
from rulespkg.pf1.damage.defence_text import read_what_is_known
from rulespkg.pf1.damage.defences import KINDS
from rulespkg.pf1.damage.hit import COUNTS_AS, Hit
from rulespkg.pf1.damage.outcome import resolve
from rulespkg.pf1.damage.procedure import factor, plan_hit
from rulespkg.pf1.damage.reading import read_damage
from rulespkg.pf1.damage.weapons import DICE_BY_SIZE, TABLED_SIZES, strength_to_damage
from widgets.framework.figures import Cell, DataGrid

_SAMPLE_STRENGTHS = (-2, 1, 3, 4, 6)


def strength_shares(rules: Ruleset) -> DataGrid:
    uses = [(grip.words, grip, 0) for grip in (ONE_HANDED, LIGHT, TWO_HANDED, OFF_HAND, THROWN)]
    bows = [("Ordinary bow", RANGED, 0), ("Composite bow, rated +3", RANGED, 3), ("Crossbow", RANGED, None)]
    rows = [
        [
            name,
            *(signed(strength_to_damage(rules, each, grip, rating=rating).amount or 0) for each in _SAMPLE_STRENGTHS),
        ]
        for name, grip, rating in (*uses, *bows)
    ]
    return DataGrid("What a Strength modifier adds to damage", ("Strength", *map(signed, _SAMPLE_STRENGTHS)), rows)


def dice_by_size() -> DataGrid:
    smaller_and_larger = [at for at, size in enumerate(TABLED_SIZES) if size.category]
    words = {"0": "none", "": "—"}
    rows = [
        [medium, *(words.get(row[at], row[at]) for at in smaller_and_larger)] for medium, row in DICE_BY_SIZE.items()
    ]
    return DataGrid(
        "The same weapon at each size", ("Medium", *(TABLED_SIZES[at].name for at in smaller_and_larger)), rows
    )


def enhancement() -> DataGrid:
    rows = [
        [signed(bonus), listed(quality for quality, needed in COUNTS_AS.items() if needed == bonus)]
        for bonus in sorted(set(COUNTS_AS.values()))
    ]
    return DataGrid("What an enhancement bonus counts as", ("From", "Gets past DR that asks for"), rows)


def immunities_by_kind() -> DataGrid:
    kinds = ("elemental", "ooze", "swarm", "undead", "construct")
    return DataGrid(
        "Immunities in a fight", ("Creature", "Immune to"), [[each.title(), listed(KINDS[each])] for each in kinds]
    )


def elements() -> DataGrid:
    rows = [[each.title(), str(beats(each)), str(beaten_by(each))] for each in PRIMARIES]
    return DataGrid("The wheel as a table", ("Element", "Beats", "Is beaten by"), rows)


def four_interactions(rules: Ruleset) -> DataGrid:
    rows: list[list[str | Cell]] = [
        [
            Cell(kind.title(), rule=f"pathfinal-{kind}"),
            factor(rules.value(damage)),
            f"{signed(rules.value(save))} to save",
        ]
        for kind, damage, save in (
            ("weak", interactions.WEAK, interactions.WEAK_SAVE),
            ("strong", interactions.STRONG, interactions.STRONG_SAVE),
        )
    ]
    rows += [
        [Cell("Immune", rule="pathfinal-immune"), "none", "no effect"],
        [Cell("Absorb", rule="pathfinal-absorb"), "heals instead", "no other effect"],
    ]
    return DataGrid("The four interactions", ("", "Damage", "Spells"), rows)


def elemental_dr(rules: Ruleset) -> DataGrid:
    """Empty at a table that has left physElemental damage out."""
    dealt = ("slashing", "physFire", "physIce", "fire")
    targets = ("DR 5/non physFire", "DR 5/physFire", "DR 5/—", "Resist fire 5", "Resist fire 5 (granted)")

    def taken(damage: str, target: str) -> Cell:
        hit = Hit(read_damage(rules, f"12 {damage}").parts)
        amount = resolve(plan_hit(rules, hit, read_what_is_known(rules, target)[0])).taken
        return Cell(str(amount), amount, tone="bad" if amount < 12 else "plain")

    rows: list[list[str | Cell]] = [
        [target, *(taken(damage, target) for damage in dealt)] for target in targets if rules.has("phys-elemental")
    ]
    return DataGrid("What is left of 12 damage", ("Against", *dealt), rows)


def guard_capacity(rules: Ruleset) -> DataGrid:
    spans: dict[int, list[int]] = {}
    for hit_dice in range(1, 24):
        spans.setdefault(capacity(rules, hit_dice).value, []).append(hit_dice)
    rows: list[list[str | int]] = [[spanning(span[0], span[-1]), most] for most, span in spans.items()]
    return DataGrid("Charges by Hit Dice", ("Hit Dice", "Charges"), rows)
