"""What pathFinal Fantasy changes before a hit lands: maneuvers, combat options, weapons and Scanned."""
