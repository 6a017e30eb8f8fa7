"""The three-action hybrid: a layer of house rules over Pathfinder."""
