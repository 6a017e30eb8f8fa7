"""The round: who acts when, what a turn can hold, and casting in a fight."""
