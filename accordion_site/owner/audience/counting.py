"""The worker's count. It reads every game, which is too slow for a page.

A player counts on each day on which they began a game. Looking at a page stores nothing, so
visitors who never move are not counted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Count, F, Min, Q, QuerySet
from django.db.models.functions import TruncDate
from django.utils import timezone

from accordion_site.owner.models import Census
from game.deals.days import today
from game.deals.models import Daily, chance_of
from game.history.finishing import PLAYED_OUT
from game.play.models import Entry, Game
from game.rules import DAILY_LEVELS

DAYS = 56
WEEK = 7
RETURNS = (1, 7)
DAILIES_FROM = timedelta(days=365)


def take_census() -> None:
    counts = {"counted_at": timezone.now(), "days": count_days(), "dailies": count_dailies()}
    Census.objects.update_or_create(pk=1, defaults=counts)


def count_days() -> dict[str, dict[str, int]]:
    """The figures of today and the `DAYS` before it, by ISO date. One that is 0 is left out."""
    days = [today() - timedelta(days=back) for back in range(DAYS, -1, -1)]
    figures: dict[int, Counter[str]] = defaultdict(Counter)
    for day, figure in _players(days[0]):
        figures[day][figure] += 1
    games = _games().filter(day__gte=days[0]).values_list("day", "kind", "deal__contest__kind")
    for begun, kind, contest_kind, number in games.annotate(Count("pk")):
        is_entry = kind in {Game.Kind.CONTEST, Game.Kind.SET_ASIDE}
        figures[begun.toordinal()][contest_kind if is_entry else kind] += number
    return {day.isoformat(): dict(figures[day.toordinal()]) for day in days}


def _games() -> QuerySet[Any]:
    begun = Game.objects.exclude(started_at=None).exclude(kind=Game.Kind.TEST)
    return begun.annotate(day=TruncDate("started_at"))


def _players(since: date) -> Iterator[tuple[int, str]]:
    """A day's ordinal and a figure, each time that a player adds one to it."""
    players = (
        _games()
        .values("player")
        .annotate(
            joined=Min("player__user__date_joined"),
            first=Min("started_at"),
            days=ArrayAgg("day", distinct=True, filter=Q(day__gt=since - timedelta(days=WEEK))),
        )
        .filter(Q(days__isnull=False) | Q(joined__date__gte=since))
    )
    for joined, first, dates in players.values_list("joined", "first", "days").iterator():
        days = {day.toordinal() for day in dates or []}
        yield from ((day, "players") for day in days)
        in_weeks_ending = {day + later for day in days for later in range(WEEK)}
        yield from ((day, "weekly_players") for day in in_weeks_ending)
        start = first.toordinal()
        yield start, "newcomers"
        yield from ((start, f"back_after_{gap}") for gap in RETURNS if start + gap in days)
        # A guest's games pass to their account, which is then younger than its first game.
        if joined is None or first < joined:
            yield start, "new_guests"
            if joined:
                yield joined.toordinal(), "guests_signed_up"


def count_dailies() -> dict[str, list[dict[str, Any]]]:
    """For each level, the estimate and the real outcome of each closed daily that was played."""
    closed = Daily.objects.filter(date__gte=today() - DAILIES_FROM, closes_at__lte=timezone.now())
    outcomes: QuerySet[Any, Any] = (
        Entry.results.filter(PLAYED_OUT, contest__in=closed)
        .exclude(contest__deal__casual_chance=None)
        .values(estimate=chance_of("contest__deal"), band=F("contest__deal__difficulty"))
        .order_by("contest")
    )
    return {
        level.value: list(
            outcomes.filter(contest__deal__level=level).annotate(
                results=Count("pk"),
                wins=Count("pk", filter=Q(piles__lte=level.goal)),
            )
        )
        for level in DAILY_LEVELS
    }
