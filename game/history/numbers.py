"""Dailies are numbered by their day, from the site's first."""

from datetime import date

from common.lookups import Query
from game.deals.days import today
from game.deals.models import Daily

_earliest = Query(lambda: Daily.objects.order_by("date").values_list("date")[:1])


def first_day() -> date:
    """It never moves, because a day that has begun can neither gain nor lose its cards."""
    return min([today(), *(day for (day,) in _earliest())])


def number_of(day: date) -> int:
    return (day - first_day()).days + 1
