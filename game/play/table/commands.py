"""The view that takes a table's commands."""

from functools import reduce
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from common.limits import spend
from common.middleware import is_htmx
from common.refusals import Refusal
from game.play.actions import play_commands, require_playable
from game.play.games import get_game, mark_sweeper
from game.play.models import Game
from game.play.players import find_player
from game.play.table import addresses
from game.play.table.forms import read_commands, read_version
from game.play.table.rendering import (
    render_catch_up,
    render_position,
    render_refused,
)
from game.play.table.stamps import read_stamp
from game.rules import Command, GameState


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
    commands, version = read_commands(request.POST), read_version(request.POST)
    game_id = address.get("game_id") or _begin(request, address, version, commands).id
    spend(request, "move", uses=len(commands))
    player, stamp = find_player(request), request.POST.get("stamp")
    shown_at = read_stamp(get_game(player, game_id).deal_id, stamp) if stamp else None
    return play_commands(player, game_id, version, commands, shown_at=shown_at)


def _mark(request: HttpRequest, address: dict[str, Any]) -> Game:
    game = addresses.game_at_address(request, **address)
    spend(request, "move")
    mark_sweeper(game, request.POST["sweeper"])
    return game


def _begin(
    request: HttpRequest, address: dict[str, Any], version: int, commands: list[Command]
) -> Game:
    game = addresses.game_at_address(request, **address)
    if not addresses.is_stored(game):
        require_first_commands(game, version, commands)
    return addresses.ensure_stored(request, game)


def require_first_commands(game: Game, version: int, commands: list[Command]) -> None:
    """Refuse now what the stored game would refuse, so that a bad first request leaves nothing."""
    require_playable(game, version)
    reduce(GameState.after, commands, game.state)
