"""Attacks of opportunity: who may make one, and how many."""

from collections.abc import Collection

from rulespkg.kernel.derivation import Derivation, Step, derive
from rulespkg.kernel.layers import Parameter
from rulespkg.kernel.ruleset import Ruleset

A_ROUND = Parameter("opportunity.attacks-a-round", "Attacks of opportunity in a round", 1, 0, 10, "core-aoo")

FLAT_FOOTED = "flat-footed"
HINDRANCES = {
    FLAT_FOOTED: "You are flat-footed",
    "unarmed": "You are unarmed, so you threaten nothing",
    "grappled": "You are grappled",
    "total-defense": "You are in total defense",
    "long-casting": "You are in the middle of a long casting",
    "foe-has-cover": "The foe has cover against you",
    "foe-unseen": "The foe has total concealment from you",
}


def opportunities(
    rules: Ruleset, dex: int = 0, combat_reflexes: bool = False, made: int = 0, hindrances: Collection[str] = ()
) -> Derivation:
    """How many attacks of opportunity are left to you this round, against this foe."""
    left = derive(Step("Everyone's allowance for the round", A_ROUND.anchor, rules.value(A_ROUND)))
    if combat_reflexes:
        left = left.then(Step("Combat Reflexes adds your Dexterity bonus", "core-aoo", max(dex, 0)))
    if made:
        left = left.becomes(max(left.value - made, 0), "Already made this round", "core-aoo")
    for name in hindrances:
        if name == FLAT_FOOTED and combat_reflexes:
            left = left.then(Step("Combat Reflexes works while you are flat-footed", "core-flat-footed"))
        else:
            left = left.becomes(0, HINDRANCES[name], "core-aoo")
    return left
