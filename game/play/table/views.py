"""The table's page, which stores nothing, and its buttons."""

from contextlib import suppress
from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from common.limits import spend
from common.middleware import is_htmx
from common.refusals import Malformed, Refusal
from game.deals.dailies import find_daily, get_daily
from game.deals.days import next_daily_at, today
from game.play.actions import play_command, require_playable
from game.play.games import get_game, mark_sweeper
from game.play.models import Game
from game.play.players import find_player
from game.play.table import addresses
from game.play.table.forms import read_command, read_version
from game.play.table.rendering import (
    render_catch_up,
    render_page,
    render_position,
    render_refused,
    unfinished_yesterday,
)
from game.rules import Command, Level, parse_card


@require_safe
@never_cache
def front(request: HttpRequest, level: Level) -> HttpResponse:
    player, newest = find_player(request), find_daily(today(), level)
    if is_htmx(request):
        # Only the page that waits for the deal asks this way.
        return HttpResponseClientRefresh() if newest else HttpResponse(status=204)
    if newest:
        return show_table(request, addresses.daily_game(player, newest))
    context = {"level": level, "yesterday": unfinished_yesterday(player, level)}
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


@require_http_methods(["GET", "HEAD", "POST"])
def act_on_game(request: HttpRequest, **address: Any) -> HttpResponse:
    """Every reply, a refusal too, carries the position as it now stands."""
    if request.method != "POST" and is_htmx(request):
        return render_catch_up(request, addresses.game_at_address(request, **address))
    if request.method != "POST" or "pick" in request.POST:
        # Without a script, a refusal leaves this address in the browser, and a pick is a new page.
        query = f"?{urlencode({'pick': request.POST['pick']})}" if "pick" in request.POST else ""
        return redirect(addresses.table_url(addresses.game_at_address(request, **address)) + query)
    if "player" in request.POST and "game_id" not in address:
        addresses.require_same_visitor(request, request.POST["player"])
    try:
        game = (_mark if "sweeper" in request.POST else _play)(request, address)
    except Refusal as refusal:
        return render_refused(request, addresses.game_at_address(request, **address), refusal)
    return (
        render_position(request, game) if is_htmx(request) else redirect(addresses.table_url(game))
    )


def _play(request: HttpRequest, address: dict[str, Any]) -> Game:
    command, version = read_command(request.POST), read_version(request.POST)
    game_id = address.get("game_id") or _begin(request, address, version, command).id
    spend(request, "move")
    return play_command(find_player(request), game_id, version, command)


def _mark(request: HttpRequest, address: dict[str, Any]) -> Game:
    game = addresses.game_at_address(request, **address)
    spend(request, "move")
    mark_sweeper(game, request.POST["sweeper"])
    return game


def _begin(request: HttpRequest, address: dict[str, Any], version: int, command: Command) -> Game:
    game = addresses.game_at_address(request, **address)
    if not addresses.is_stored(game):
        # Refuse now what the stored game would refuse, so that a bad first action leaves nothing.
        require_playable(game, version)
        game.state.after(command)
    return addresses.ensure_stored(request, game)


@require_safe
@never_cache
def clock(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"now": timezone.now(), "next_daily_at": next_daily_at()})
