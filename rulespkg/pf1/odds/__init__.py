"""Probability alone: the exact odds of a round, a fight and a duel."""
