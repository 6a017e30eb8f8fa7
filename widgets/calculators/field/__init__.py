"""Calculators for injury, position and special attacks."""
