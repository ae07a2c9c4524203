"""The table's page, which stores nothing."""

from contextlib import suppress
from datetime import date
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from common.middleware import is_htmx
from common.refusals import Malformed
from game.deals.dailies import find_daily, get_daily
from game.deals.days import next_daily_at, today
from game.play.games import get_game
from game.play.models import Game
from game.play.next_daily import front_levels, open_yesterday
from game.play.players import find_player
from game.play.table import addresses
from game.play.table.rendering import (
    render_page,
)
from game.rules import Level, parse_card


@require_safe
@never_cache
def front(request: HttpRequest, level: Level | None = None) -> HttpResponse:
    """Today's daily at a level or, with none, the one that suits the visitor and is ready."""
    player = find_player(request)
    levels = [level] if level else front_levels(player)
    newest = next(filter(None, (find_daily(today(), each) for each in levels)), None)
    if is_htmx(request):
        # Only the page that waits for the deal asks this way.
        return HttpResponseClientRefresh() if newest else HttpResponse(status=204)
    if newest:
        return show_table(request, addresses.daily_game(player, newest))
    context = {"level": levels[0], "yesterday": open_yesterday(player, levels[0])}
    return render(request, "table/solving.html", context)


@require_safe
def daily(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    if day == today():
        return front(request, level)
    return show_table(request, addresses.daily_game(find_player(request), get_daily(day, level)))


@require_safe
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    if (url := addresses.table_url(game)) != request.path:
        return redirect(url)
    return show_table(request, game)


def show_table(request: HttpRequest, game: Game) -> HttpResponse:
    """The game's page, at whatever address its kind gives it."""
    picked = None
    with suppress(Malformed):
        picked = parse_card(request.GET.get("pick", ""))
    return render_page(request, game, picked=picked)


@require_safe
@never_cache
def clock(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"now": timezone.now(), "next_daily_at": next_daily_at()})
