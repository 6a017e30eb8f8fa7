"""Calculators for what a hit does."""
