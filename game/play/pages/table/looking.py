"""The pages that show a table. None of them stores anything."""

from contextlib import suppress
from datetime import date
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from game.deals.dailies import find_daily
from game.deals.days import today
from game.play.games import get_game
from game.play.models import Game
from game.play.pages.table import seats
from game.play.pages.table.replies import is_htmx, render_page, unfinished_yesterday
from game.play.players import find_player
from game.rules import Level, Malformed, parse_card


@require_safe
@never_cache
def front(request: HttpRequest, level: Level) -> HttpResponse:
    player, newest = find_player(request), find_daily(today(), level)
    if is_htmx(request):
        # Only the page that waits for the deal asks this way.
        return HttpResponseClientRefresh() if newest else HttpResponse(status=204)
    if newest:
        return _show(request, seats.game_at(player, newest))
    context = {"level": level, "yesterday": unfinished_yesterday(player, level)}
    return render(request, "table/solving.html", context)


@require_safe
def daily(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    if day == today():
        return front(request, level)
    return _show(request, seats.game_at(find_player(request), seats.get_daily(day, level)))


@require_safe
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _show(request, get_game(find_player(request), game_id))


def _show(request: HttpRequest, game: Game) -> HttpResponse:
    picked = None
    with suppress(Malformed):
        picked = parse_card(request.GET.get("pick", ""))
    return render_page(request, game, picked=picked)
