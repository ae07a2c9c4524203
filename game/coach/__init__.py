"""Hints, reviews and the solver's line, and the seal that keeps them from open contests."""
