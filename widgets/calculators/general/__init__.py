"""Calculators for any game."""
