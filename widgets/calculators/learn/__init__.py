"""Exercises and the first fight."""
