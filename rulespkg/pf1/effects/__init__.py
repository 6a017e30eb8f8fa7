"""Effects: the only way in which anything changes a creature's figures."""
