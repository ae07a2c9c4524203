"""A player's download and deletion, which reach into every package."""
