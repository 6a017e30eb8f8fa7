"""Lessons, exercises, the first fight and the turn cards."""
