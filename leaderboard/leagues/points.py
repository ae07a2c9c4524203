"""The league's rule: a point for each daily or event played, and one for each member beaten."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.db.models import Q

from game.deals.days import opens_at
from game.deals.models import Daily
from game.races.models import Challenger, Racer
from leaderboard.boards.listing import listed_results, unlisted_users


class Score(NamedTuple):
    points: int
    played: int


# A contest's results by account. Less is better.
Results = dict[int, Any]


def scores_between(
    group_id: int, first: date, last: date, players: Mapping[int, date]
) -> dict[int, Score]:
    """`players` gives the day from which each account counts."""
    points: Counter[int] = Counter()
    played: Counter[int] = Counter()
    for results in (*_dailies(first, last, players), *_events(group_id, first, last, players)):
        ordered = sorted(results.values())
        for user_id, result in results.items():
            points[user_id] += 1 + len(ordered) - bisect_right(ordered, result)
            played[user_id] += 1
    return {user_id: Score(points[user_id], played[user_id]) for user_id in played}


def _dailies(first: date, last: date, players: Mapping[int, date]) -> Iterator[Results]:
    days = dict(Daily.objects.filter(date__range=(first, last)).values_list("pk", "date"))
    entries = listed_results(public=False).filter(user__in=list(players), contest__in=list(days))
    by_daily: dict[int, Results] = defaultdict(dict)
    for daily_id, user_id, *result in entries.values_list(
        "contest", "user", "piles", "takebacks", "seconds"
    ):
        if players[user_id] <= days[daily_id]:
            by_daily[daily_id][user_id] = result
    yield from by_daily.values()


def _events(
    group_id: int, first: date, last: date, players: Mapping[int, date]
) -> Iterator[Results]:
    """The stored places. A race counts on the day of its start, a challenge on that of its end."""
    start, end = opens_at(first), opens_at(last + timedelta(days=1))
    counted = Q(place__isnull=False, player__user__in=list(players))
    counted &= ~Q(player__user__in=unlisted_users(public=False).values("user"))
    racers = Racer.objects.filter(
        counted, race__group=group_id, race__starts_at__gte=start, race__starts_at__lt=end
    )
    # Only a weekly challenge has a title, which it keeps when the owner stops the weekly event.
    challengers = Challenger.objects.filter(
        counted,
        challenge__group=group_id,
        challenge__closes_at__gte=start,
        challenge__closes_at__lt=end,
    ).exclude(challenge__title="")
    for people, event in ((racers, "race"), (challengers, "challenge")):
        by_event: dict[int, Results] = defaultdict(dict)
        for event_id, user_id, place in people.values_list(event, "player__user", "place"):
            by_event[event_id][user_id] = place
        yield from by_event.values()
