"""The calendar of past dailies, and each series of them, with the player's own results."""

import calendar
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.deals.dailies import get_daily
from game.deals.days import today
from game.deals.models import Daily
from game.history.bests import played_games
from game.history.numbers import first_day
from game.play.models import Player
from game.play.players import find_player
from game.rules import DAILY_LEVELS, Level

KINDS = ("ranked", "practice", "assisted")


@dataclass(frozen=True)
class Score:
    piles: int
    kind: str
    is_won: bool


@dataclass(frozen=True)
class Day:
    date: date
    daily: Daily | None
    score: Score | None


@require_safe
@never_cache
def archive(
    request: HttpRequest, level: Level = Level.CLASSIC, year: int | None = None, month: int = 1
) -> HttpResponse:
    now = today()
    begun = Daily.objects.filter(date__lte=now).select_related("deal")
    earliest = first_day().replace(day=1)
    first = now.replace(day=1) if year is None else _first_of(year, month)
    if not earliest <= first <= now:
        raise Http404
    following = (first + timedelta(days=31)).replace(day=1)
    dailies = {d.date: d for d in begun.filter(level=level, date__gte=first, date__lt=following)}
    scores = _scores(find_player(request), list(dailies.values()))
    weeks = [
        [Day(d, dailies.get(d), scores.get(d)) if d.month == first.month else None for d in week]
        for week in calendar.Calendar().monthdatescalendar(first.year, first.month)
    ]
    context = {
        "level": level,
        "levels": list(DAILY_LEVELS),
        "today": now,
        "month": first,
        "weeks": weeks,
        "weekdays": calendar.Calendar().monthdatescalendar(first.year, first.month)[0],
        "dailies": len(dailies),
        "worded": [daily for _, daily in sorted(dailies.items()) if daily.title or daily.note],
        "played": len(scores),
        "earlier": first - timedelta(days=1) if first > earliest else None,
        "later": following if following <= now else None,
    }
    return render(request, "history/archive.html", context)


@require_safe
@never_cache
def series(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    """The dailies that have begun and share this one's title. Its address outlives a renaming."""
    if not (title := get_daily(day, level).title):
        raise Http404
    begun = Daily.objects.filter(title=title, date__lte=today()).select_related("deal")
    dailies, player = list(begun.order_by("date", "level")), find_player(request)
    scores = {
        each.value: _scores(player, [daily for daily in dailies if daily.level == each])
        for each in DAILY_LEVELS
    }
    days = [Day(daily.date, daily, scores[daily.level].get(daily.date)) for daily in dailies]
    return render(request, "history/series.html", {"title": title, "days": days})


def _first_of(year: int, month: int) -> date:
    try:
        return date(year, month, 1)
    except (ValueError, OverflowError):
        raise Http404 from None


def _scores(player: Player | None, dailies: list[Daily]) -> dict[date, Score]:
    """A day shows a win if it has one, and otherwise the most that counts: ranked, then unaided."""
    games = played_games(player).filter(deal__in=[daily.deal_id for daily in dailies])
    goals = {daily.date: daily.deal.goal for daily in dailies}
    scores: dict[date, list[Score]] = defaultdict(list)
    for day, result, unaided, best in games.values_list(
        "deal__contest__daily__date", "entry__piles", "unaided_piles", "best_piles"
    ):
        assert best
        if result is not None:
            scores[day].append(Score(result, "ranked", result == goals[day]))
        kind = "practice" if best == unaided else "assisted"
        scores[day].append(Score(best, kind, best == goals[day]))
    return {
        day: min(each, key=lambda score: (not score.is_won, KINDS.index(score.kind), score.piles))
        for day, each in scores.items()
    }
