"""Calculators for Pathways to Adventure."""
