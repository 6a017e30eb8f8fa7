"""The places where the hybrid says two things, or half of one."""

from rulespkg.kernel.layers import Ruling

CASTING_COST = Ruling(
    "casting-cost",
    "What does a spell cost?",
    {"text": "What the rules text says (cheaper)", "table": "What the quick-reference table says (dearer)"},
    "text",
    "The source's own sample turn, and both of the Mage's turns in its sample fight, fit only at the text's prices. "
    "The table may be a later attempt at balance.",
    "three-action-casting",
    needs="three-actions",
)

SPLIT_MOVEMENT = Ruling(
    "split-movement",
    "Can one Move be split around another action?",
    {"two-moves": "No, each stretch is a Move", "one-move": "Yes, up to your speed in all"},
    "two-moves",
    "The text allows it and the table forbids it. Twice in the sample fight a creature moves a short way on each "
    "side of a Strike, and it pays for two Moves.",
    "three-action-move",
    needs="three-actions",
)

THIRD_ATTACK_PENALTY = Ruling(
    "third-attack-penalty",
    "What penalty do the third and later attacks of a turn take?",
    {},
    "0",
    "The table mentions a penalty called MAP and never gives it a size, while the text says that every attack is at "
    "the full bonus. So there is none, unless your table picks a number.",
    "three-action-third-attack",
    range(-20, 21),
    needs="three-actions",
)

EXTRA_ATTACKS = Ruling(
    "extra-attacks",
    "How often do extra attacks, such as an off-hand weapon's, come?",
    {"every-strike": "With every Strike", "once-a-turn": "With the first Strike of a turn only"},
    "every-strike",
    "The source puts them inside a Strike and sets no limit.",
    "three-action-extra-attacks",
    needs="three-actions",
)

SONG_CAP = Ruling(
    "song-cap",
    "Does a singer's limit on attacks count each Strike, or the whole turn?",
    {"per-strike": "Each Strike", "per-turn": "The whole turn"},
    "per-strike",
    "Both the text's explanation and the table tie the limit to the Strike.",
    "three-action-singing",
    needs="three-actions",
)

SAVE_FOR_HALF = Ruling(
    "save-for-half",
    "Does a save for half damage halve the level bonus too?",
    {"dice-only": "No, halve the dice and then add it", "total": "Yes, halve the total"},
    "dice-only",
    "The sample fight does it that way, the one time that it comes up. Pathfinder would halve the total.",
    "three-action-save-for-half",
    needs="level-bonus",
)

DR_STOPS = Ruling(
    "dr-stops",
    "What does house DR stop?",
    {"physical": "Weapon damage only", "all": "All damage"},
    "physical",
    "One passage says all damage. A later and more exact one says physical damage, and never spells or energy.",
    "three-action-what-dr-stops",
    needs="house-dr",
)

SMITE_AND_HOUSE_DR = Ruling(
    "smite-and-house-dr",
    "Does a smite ignore house DR?",
    {"ignored": "A smite ignores it, as it does any DR", "holds": "House DR holds even against a smite"},
    "ignored",
    "The source calls house DR a floor that remains when typed DR is bypassed. A smite bypasses nothing: it ignores "
    "all DR, DR/— included.",
    "three-action-smite",
)
AVERAGE_DAMAGE = Ruling(
    "average-damage",
    "Do ordinary hits deal average damage?",
    {"off": "No, roll the dice", "on": "Yes, roll only for critical hits"},
    "off",
    "The source makes it optional, and leaves the choice to the GM.",
    "three-action-average-damage",
    needs="average-damage",
)

RULINGS = (
    CASTING_COST,
    SPLIT_MOVEMENT,
    THIRD_ATTACK_PENALTY,
    EXTRA_ATTACKS,
    SONG_CAP,
    SAVE_FOR_HALF,
    DR_STOPS,
    SMITE_AND_HOUSE_DR,
    AVERAGE_DAMAGE,
)
