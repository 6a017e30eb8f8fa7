"""A game master's own edition of the book."""
