"""Races and challenges."""
