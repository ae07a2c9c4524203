"""The table's buttons. Every reply, a refusal too, carries the board as it now stands."""

from collections.abc import Callable
from datetime import date
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.views.decorators.http import require_http_methods

from game.play.actions import act
from game.play.assistance import require_confirmation
from game.play.commands import Command, follow
from game.play.errors import NeedsConfirmation, Refusal, Stale
from game.play.games import get_game, open_daily
from game.play.hints import ask_hint
from game.play.limits import Limited, spend
from game.play.models import Game
from game.play.pages.table import seats
from game.play.pages.table.intents import HintRequest, read_intent, read_version
from game.play.pages.table.replies import is_htmx, render_board, render_table
from game.play.players import ensure_player, find_player
from game.play.preferences import preferences_of
from game.rules import Level

Intent = Command | HintRequest


@require_http_methods(["GET", "HEAD", "POST"])
def act_on_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    return _serve(request, lambda: get_game(find_player(request), game_id), lambda *_: game_id)


@require_http_methods(["GET", "HEAD", "POST"])
def act_on_daily(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    """The first action on a daily, which makes the player and the game."""
    daily = seats.get_daily(day, level)

    def look() -> Game:
        return seats.game_at(find_player(request), daily)

    def begin(version: int, intent: Intent) -> UUID:
        if seats.is_stored(game := look()):
            return game.id
        _rehearse(game, version, intent)
        spend(request, "new_game")
        return open_daily(ensure_player(request), daily).id

    return _serve(request, look, begin)


def _rehearse(game: Game, version: int, intent: Intent) -> None:
    """Refuse now what the stored game would refuse, so that a bad first action leaves nothing."""
    if version != game.version:
        raise Stale(game)
    if isinstance(intent, HintRequest):
        require_confirmation(game, intent.confirmed)
    else:
        follow(game, intent)


def _serve(
    request: HttpRequest, look: Callable[[], Game], begin: Callable[[int, Intent], UUID]
) -> HttpResponse:
    """`look` reads the game without storing it; `begin` gives the id of the stored one."""
    if request.method != "POST":
        # Without a script a hint leaves this address in the browser, to reload or come back to.
        return redirect(seats.page_url(look()))
    if "pick" in request.POST:
        return redirect(f"{seats.page_url(look())}?{urlencode({'pick': request.POST['pick']})}")
    try:
        best_jump = preferences_of(find_player(request))["best_jump"]
        intent = read_intent(request.POST, best_jump=best_jump)
        version = read_version(request.POST)
        if isinstance(intent, HintRequest):
            return _hint(request, begin(version, intent), version, intent)
        return _command(request, begin(version, intent), version, intent)
    except Refusal as refusal:
        must_confirm = isinstance(refusal, NeedsConfirmation)
        return render_table(
            request, look(), refusal.status, problem=str(refusal), must_confirm=must_confirm
        )
    except Limited as limited:
        response = render_table(request, look(), 429, problem=str(limited))
        response["Retry-After"] = limited.retry_after
        return response


def _command(request: HttpRequest, game_id: UUID, version: int, command: Command) -> HttpResponse:
    spend(request, "move")
    game = act(find_player(request), game_id, version, command)
    if is_htmx(request):
        return render_board(request, game, done=command)
    return redirect("game", game.id)


def _hint(request: HttpRequest, game_id: UUID, version: int, asked: HintRequest) -> HttpResponse:
    player = find_player(request)
    hint = ask_hint(
        player, game_id, version, confirmed=asked.confirmed, charge=lambda: spend(request, "hint")
    )
    game = get_game(player, game_id)
    if game.version != version:
        raise Stale(game)
    if hint is None:
        return render_table(request, game, 202, is_thinking=True)
    return render_table(request, game, 200, hint=hint)
