"""The calendar of past dailies, with the player's own results."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Min
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.deals.days import today
from game.deals.models import Daily
from game.history.bests import played_games
from game.play.models import Player
from game.play.players import find_player
from game.rules import DAILY_LEVELS, Level


@dataclass(frozen=True)
class Score:
    piles: int
    kind: str
    """ranked, practice or assisted."""


@dataclass(frozen=True)
class Day:
    date: date
    daily: Daily | None
    score: Score | None


@require_safe
def archive(
    request: HttpRequest, level: Level = Level.CLASSIC, year: int | None = None, month: int = 1
) -> HttpResponse:
    now = today()
    begun = Daily.objects.filter(date__lte=now)
    earliest = (begun.aggregate(first=Min("date"))["first"] or now).replace(day=1)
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
        "weekdays": list(calendar.day_name),
        "dailies": len(dailies),
        "played": len(scores),
        "earlier": first - timedelta(days=1) if first > earliest else None,
        "later": following if following <= now else None,
    }
    return render(request, "history/archive.html", context)


def _first_of(year: int, month: int) -> date:
    try:
        return date(year, month, 1)
    except (ValueError, OverflowError):
        raise Http404 from None


def _scores(player: Player | None, dailies: list[Daily]) -> dict[date, Score]:
    """A day shows its ranked result; failing that the best practice, unaided if there is any."""
    games = played_games(player).filter(deal__in=[daily.deal_id for daily in dailies])
    ranked: dict[date, Score] = {}
    practice: dict[date, Score] = {}
    assisted: dict[date, Score] = {}
    # From the worst game to the best, so that the best is the one that stays.
    for day, result, unaided, best in games.order_by("-unaided_piles", "-best_piles").values_list(
        "deal__contest__daily__date", "entry__piles", "unaided_piles", "best_piles"
    ):
        if result is not None:
            ranked[day] = Score(result, "ranked")
        elif unaided is not None:
            practice[day] = Score(unaided, "practice")
        elif best is not None:
            assisted[day] = Score(best, "assisted")
    return assisted | practice | ranked
