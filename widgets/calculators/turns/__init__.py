"""Calculators for rounds, turns and actions."""
