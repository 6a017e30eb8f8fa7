"""Combat maneuvers: CMB and CMD, the check, and what each maneuver does."""
