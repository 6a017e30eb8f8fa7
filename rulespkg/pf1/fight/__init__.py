"""A small fight, hand to hand and without a map, played one choice at a time."""
