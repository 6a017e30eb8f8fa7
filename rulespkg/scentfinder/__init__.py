"""Scentfinder: a game of its own, which rounds up."""
