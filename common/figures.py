"""Piles, takebacks and time, written the same way wherever they are shown."""

from django.template.defaultfilters import pluralize
from django.utils.formats import number_format
from django.utils.translation import ngettext


def count(number: int, noun: str) -> str:
    """A number with its noun, for the admin, which is in English."""
    return f"{number:,} {noun}{pluralize(number)}"


def piles(number: int) -> str:
    return ngettext("%(count)s pile", "%(count)s piles", number) % {"count": number}


def takebacks(number: int) -> str:
    # Every move's reply comes here, and few need the slow look-up of a separator.
    written = number if number < 1000 else number_format(number, force_grouping=True)
    return ngettext("%(count)s takeback", "%(count)s takebacks", number) % {"count": written}


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def result_figures(piles_left: int, taken_back: int, seconds: int) -> str:
    return " · ".join([piles(piles_left), takebacks(taken_back), duration(seconds)])
