"""Calculators for Pathfinder combat."""
