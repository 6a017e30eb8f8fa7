"""Small rules that sit beside combat."""

# The highest face of the d20 for each lasting injury, the injury, and what it does.
LASTING_INJURIES = (
    (5, "Slight scar", "Nothing"),
    (8, "Facial scar", "+1 on Charisma skills; any later one counts as severe"),
    (10, "Severe facial scar", "−1 on Charisma skills"),
    (14, "Lost finger", "−1 Dexterity for every three"),
    (16, "Grave wound", "−1 Constitution"),
    (17, "Lost eye", "−4 on Perception by sight"),
    (18, "Lost leg", "Half speed, and no charging"),
    (19, "Lost hand", "Nothing two-handed"),
    (20, "Lost arm", "−1 Strength, and nothing two-handed"),
)
