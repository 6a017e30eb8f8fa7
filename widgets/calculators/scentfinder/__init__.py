"""Calculators for Scentfinder."""
