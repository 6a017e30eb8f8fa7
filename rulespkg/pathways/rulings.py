"""The questions that Pathways to Adventure leaves open and a table may answer differently."""

from rulespkg.kernel.layers import Ruling

NATURAL_SIX = Ruling(
    "natural-six",
    "Does a 6 always pass, and a 1 always fail?",
    {"off": "No: only the number needed counts", "on": "Yes, as the game's page on dice says"},
    "off",
    "The combat chapter raises the number with no ceiling and makes no exception for a 6. The game's page on dice "
    "does make one. This switch covers Death Prevention Rolls and Concentration.",
    "pathways-natural-six",
)

THRESHOLD_ROUNDING = Ruling(
    "threshold-rounding",
    "Which way does the enemies' average initiative round?",
    {"up": "Up, which is the same as not rounding", "down": "Down, in the players' favour"},
    "up",
    "The chapter never says to round. Players' totals are whole numbers, so reaching 6.5 takes a 7.",
    "pathways-initiative",
)
