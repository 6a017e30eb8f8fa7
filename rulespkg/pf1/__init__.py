"""Pathfinder first edition: the base game."""
