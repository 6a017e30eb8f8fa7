"""Hit points: losing them, dying, and getting them back."""
