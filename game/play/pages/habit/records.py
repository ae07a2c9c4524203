"""The player's own games: those to go back to, and the best of them."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.deals.days import last_closed_day
from game.play.bests import Tally, played_games, statistics
from game.play.players import find_player
from game.rules import Level, Status

GAMES_A_PAGE = 20


class Bar(NamedTuple):
    """A row of the chart. Its lengths are percentages of the longest bar."""

    tally: Tally
    unaided: float
    assisted: float


@require_safe
def saved_games(request: HttpRequest) -> HttpResponse:
    # A game that is set aside cannot be resumed until its daily closes.
    games = played_games(find_player(request)).exclude(
        ranked=False, daily__date__gt=last_closed_day()
    )
    won = request.GET.get("show") == "won"
    games = games.filter(status=Status.WON) if won else games.exclude(status=Status.WON)
    pages = Paginator(games.order_by("-updated_at", "pk"), GAMES_A_PAGE)
    context = {"page": pages.get_page(request.GET.get("page")), "won": won}
    return render(request, "habit/saved_games.html", context)


@require_safe
def bests(request: HttpRequest) -> HttpResponse:
    levels = [statistics(find_player(request), level) for level in Level]
    context = {"levels": [(each, _bars(each.tallies)) for each in levels]}
    return render(request, "habit/bests.html", context)


def _bars(tallies: list[Tally]) -> list[Bar]:
    longest = max(tally.unaided + tally.assisted for tally in tallies) or 1
    return [Bar(t, 100 * t.unaided / longest, 100 * t.assisted / longest) for t in tallies]
