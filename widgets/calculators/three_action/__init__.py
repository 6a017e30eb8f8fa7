"""Calculators for the three-action hybrid."""
