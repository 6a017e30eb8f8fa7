"""Everything that shows the rules to people. `calculate` runs any calculator on inputs given as text."""

from widgets.declaration.running import calculate

__all__ = ["calculate"]
