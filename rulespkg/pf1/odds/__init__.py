"""Exact odds of a round, a fight and a duel, and the same attacks from rolled dice."""
