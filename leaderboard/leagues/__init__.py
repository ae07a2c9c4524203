"""A group's leagues: one table of its dailies and events between two dates."""
