"""The course that follows the tutorial: short lessons on how to win."""
