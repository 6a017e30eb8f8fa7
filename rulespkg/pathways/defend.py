"""The Defend Action. The chapter gives no Defense, bonus or damage figures, so all of them are passed in."""

from rulespkg.kernel.derivation import Derivation, Step, derive

_ANCHOR = "pathways-defend"


def defense_while_defending(defense: int, bonus: int) -> Derivation:
    return derive(Step("Your usual Defense", _ANCHOR, defense), Step("Dodging or Blocking", _ANCHOR, bonus))


def damage_taken(base: int, critical_bonus: int, *, defending: bool) -> Derivation:
    hit = derive(Step("The hit's base damage", _ANCHOR, base))
    if not critical_bonus:
        return hit
    text = "Critical Hit bonus, cancelled by Dodging or Blocking" if defending else "Critical Hit bonus"
    return hit.then(Step(text, _ANCHOR, critical_bonus, counts=not defending))
