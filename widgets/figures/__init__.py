"""The grids, charts and drawings that chapters show beside their text."""
