"""Pathways to Adventure: a d6 game of its own."""
