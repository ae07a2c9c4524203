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

from game.common.limits import spend
from game.common.middleware import is_htmx
from game.common.refusals import Malformed, Refusal
from game.deals.dailies import find_daily, get_daily
from game.deals.days import next_daily_at, today
from game.play.actions import play_command, require_playable
from game.play.games import get_game
from game.play.models import Game
from game.play.players import find_player
from game.play.preferences import preferences_of
from game.play.table import seats
from game.play.table.forms import read_command, read_version
from game.play.table.rendering import (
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
        return _show(request, seats.game_at(player, newest))
    context = {"level": level, "yesterday": unfinished_yesterday(player, level)}
    return render(request, "table/solving.html", context)


@require_safe
def daily(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    if day == today():
        return front(request, level)
    return _show(request, seats.game_at(find_player(request), get_daily(day, level)))


@require_safe
def game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _show(request, get_game(find_player(request), game_id))


def _show(request: HttpRequest, game: Game) -> HttpResponse:
    picked = None
    with suppress(Malformed):
        picked = parse_card(request.GET.get("pick", ""))
    return render_page(request, game, picked=picked)


@require_http_methods(["GET", "HEAD", "POST"])
def press_button(request: HttpRequest, **address: Any) -> HttpResponse:
    """Every reply, a refusal too, carries the position as it now stands."""
    if request.method != "POST" or "pick" in request.POST:
        # Without a script, a refusal leaves this address in the browser, and a pick is a new page.
        query = f"?{urlencode({'pick': request.POST['pick']})}" if "pick" in request.POST else ""
        return redirect(seats.table_url(seats.game_for(request, **address)) + query)
    try:
        best_jump = preferences_of(find_player(request))["best_jump"]
        command, version = (
            read_command(request.POST, best_jump=best_jump),
            read_version(request.POST),
        )
        game_id = address.get("game_id") or _begin(request, address, version, command).id
        spend(request, "move")
        game = play_command(find_player(request), game_id, version, command)
    except Refusal as refusal:
        return render_refused(request, seats.game_for(request, **address), refusal)
    if is_htmx(request):
        return render_position(request, game, done=command)
    return redirect("game", game.id)


def _begin(request: HttpRequest, address: dict[str, Any], version: int, command: Command) -> Game:
    game = seats.game_for(request, **address)
    if not seats.is_stored(game):
        # Refuse now what the stored game would refuse, so that a bad first action leaves nothing.
        require_playable(game, version)
        game.state.after(command)
    return seats.ensure_stored(request, game)


@require_safe
@never_cache
def clock(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"now": timezone.now(), "next_daily_at": next_daily_at()})
