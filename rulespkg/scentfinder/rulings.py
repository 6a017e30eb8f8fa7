"""The questions that Scentfinder leaves open and a table may answer differently."""

from rulespkg.kernel.layers import Ruling

WEAKNESS_CHECK = Ruling(
    "weakness-check",
    "Does a Weakness still count when Resistance would stop all the damage?",
    {"before-resistance": "Yes: the two cancel out", "after-resistance": "No: some damage must get past Resistance"},
    "before-resistance",
    "A Weakness needs at least 1 damage to work on, and the post does not say when to look. It gives Resistance "
    "and Weakness no order, so we let them cancel.",
    "scentfinder-defences",
)

SAME_TYPE = Ruling(
    "persistent-same-type",
    "What if you gain persistent damage of a type that you already have?",
    {"higher": "Keep the higher value", "add": "Add them together", "replace": "The new value replaces the old"},
    "higher",
    "The post only says that different types run side by side.",
    "scentfinder-several-types",
)
