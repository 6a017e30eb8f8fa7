"""Calculators for use in play."""
