"""A player's own page, and their choice to stay off the public boards."""
