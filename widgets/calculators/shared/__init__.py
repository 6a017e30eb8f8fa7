"""What the calculators of several parts have in common."""
