"""Piles, takebacks and time, written the same way wherever they are shown."""

from django.template.defaultfilters import pluralize


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{pluralize(number)}"


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def result_figures(piles: int, takebacks: int, seconds: int) -> str:
    return " · ".join([count(piles, "pile"), count(takebacks, "takeback"), duration(seconds)])
