"""pathFinal Fantasy: a layer of house rules over Pathfinder."""
