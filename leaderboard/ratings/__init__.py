"""The boards of ratings, and the progress that a profile shows."""
