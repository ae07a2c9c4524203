"""Dailies are numbered by their day, from the site's first."""

from datetime import date

from django.db.models import Min

from game.deals.days import today
from game.deals.models import Daily


def first_day() -> date:
    """It never moves, because a day that has begun can neither gain nor lose its cards."""
    first: date = Daily.objects.aggregate(first=Min("date", default=today()))["first"]
    return min(first, today())


def number_of(day: date) -> int:
    return (day - first_day()).days + 1
