"""The puzzle of the day: one short row, unrated and the same for everyone, here and in a frame."""
