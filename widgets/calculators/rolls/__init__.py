"""Calculators for d20 rolls: attacks, AC, maneuvers and combat options."""
