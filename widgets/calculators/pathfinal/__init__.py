"""Calculators for pathFinal Fantasy."""
