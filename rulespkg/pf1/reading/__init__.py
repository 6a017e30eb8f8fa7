"""Stat blocks and attack lines, read as people paste them."""
