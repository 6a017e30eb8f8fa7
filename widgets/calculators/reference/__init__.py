"""Calculators for the reference pages."""
