"""Players' ratings, for puzzles and for races."""
