"""Endgame puzzles, and the course."""
