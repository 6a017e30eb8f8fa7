"""Where the sample fight bends the rules, each with the anchor of the rule that it bends."""

SLIPS = {
    "drop": ("The spiders drop 20 feet unhurt. We count the drop as a Move.", "three-action-move"),
    "ambush": (
        "It is an ambush, yet nobody is surprised or flat-footed. If the Fighter's +2 to initiative is Dexterity, "
        "the first bite should hit.",
        "core-flat-footed",
    ),
    "draw": (
        "The source numbers both the draw and the Move as the Fighter's first action. It charges nothing for the draw.",
        "three-action-other-actions",
    ),
    "distance": (
        "The Fighter walks 30 feet to reach a spider that has just bitten at close quarters, and its readied bite "
        "never comes.",
        "core-delay-and-ready",
    ),
    "totals": (
        "The sword's 10 and the bite's 7 come with no breakdown, so we take them to include any level bonus. A +5 to "
        "hit is low for a Fighter who deals that much.",
        "three-action-level-bonus",
    ),
    "demoralize": (
        "The DC of 16 is hard to get from Pathfinder's formula. Beating it by 6 should last 2 rounds, not 1, and "
        "a spider has no mind to frighten. The spider falls before it matters.",
        "core-demoralize",
    ),
    "poison": (
        "The poison is a flat 1 point of Strength, and its second save comes in the spider's turn, not the Mage's.",
        "core-saves",
    ),
    "level": (
        "No one level fits the Mage. The damage bonus says 4 or 5, burning hands says 2, two rays say 7 or more, and "
        "having no house DR says 4 at most. We use level 4, with the dice and rays as printed.",
        "three-action-level-bonus",
    ),
    "provoking": (
        "The Mage casts and walks away beside a spider, and draws no attack of opportunity. Cover and shooting into "
        "melee never come up either.",
        "core-aoo",
    ),
    "shield": (
        "The Mage treats shield as a swift spell, though Pathfinder makes it a standard one. That matters only if the "
        "two cost different amounts.",
        "three-action-casting",
    ),
    "chase": ("The Centipede makes up the Mage's 30-foot retreat in 20 feet.", "three-action-move"),
    "web": (
        "The source calls the web a Skill and gives it only a save. In Pathfinder it is a ranged touch attack.",
        "three-action-other-actions",
    ),
    "flank": ("The Fighter moves to flank Spider 2, but swings at the other spider and adds nothing.", "core-flanking"),
    "defeated": (
        "The source calls anything below 0 hit points defeated. In Pathfinder it would be dying or dead.",
        "core-hit-points",
    ),
    "touch": ("No touch AC is given for either target. Both rays hit, as printed.", "core-touch-ac"),
    "take-10": (
        "The Mage takes 10 against DC 10 before the round is over, if only after the last foe has fallen. We are "
        "never told how it went.",
        "three-action-skill",
    ),
}
