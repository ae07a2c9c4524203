"""A player's past games: the archive, saved games, bests and sharing."""
