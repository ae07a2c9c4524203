"""Teaching the game: the tutorial, the rules and tips."""
