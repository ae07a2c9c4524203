"""Accordion itself, from the rules up to the curator's screens."""
