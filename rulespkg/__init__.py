"""The rules of five combat systems. Start with `rulespkg.games.ruleset`."""
