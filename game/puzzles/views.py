"""The puzzles' pages. A GET stores nothing, so it never shows a rated row that has not begun."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from common.limits import spend
from common.middleware import is_htmx
from common.refusals import NotFound, Refusal, Unavailable
from game.play.models import Game
from game.play.players import ensure_player, find_player
from game.play.table.addresses import table_url
from game.play.table.rendering import whole_state
from game.puzzles import attempts
from game.puzzles.mistakes import others_turning_point, start_mistake, unsolved_mistakes
from game.puzzles.models import Attempt
from game.ratings.models import Pool
from game.ratings.ratings import rating_of

MISTAKES_SHOWN = 20
_page_with_a_button = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@_page_with_a_button
def puzzles(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        spend(request, "new_game")
        try:
            return _open(request, attempts.start_rated_puzzle(ensure_player(request)))
        except Unavailable as refusal:
            return _decline(request, refusal, "puzzle-progress")
    if unfinished := attempts.open_rated_attempt(find_player(request)):
        return redirect("game", unfinished.game_id)
    return progress(request)


@never_cache
@require_safe
def progress(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    # A guest's tries lose their changes when the account's own rating stands.
    rated = attempts.attempts_of(player).exclude(change=None)
    context = {
        "player": player,
        "rating": rating_of(player, Pool.PUZZLES),
        "solved": rated.filter(outcome=Attempt.Outcome.SOLVED).count(),
        "tried": rated.count(),
        "unfinished": attempts.open_rated_attempt(player),
        "mistakes": unsolved_mistakes(player).count(),
    }
    return render(request, "puzzles/progress.html", context)


@never_cache
@_page_with_a_button
def mistakes(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    if request.method == "POST":
        spend(request, "new_game")
        try:
            return _open(request, start_mistake(player))
        except (NotFound, Unavailable) as refusal:
            return _decline(request, refusal, "mistakes")
    unsolved = unsolved_mistakes(player)
    context: dict[str, object] = {
        "mistakes": unsolved[:MISTAKES_SHOWN],
        "count": (count := unsolved.count()),
    }
    if not count:
        context["others"] = others_turning_point(player)
    return render(request, "puzzles/mistakes.html", context)


@never_cache
@_page_with_a_button
def shared_puzzle(request: HttpRequest, code: str) -> HttpResponse:
    puzzle = attempts.get_public_puzzle(code)
    if request.method != "POST":
        return render(request, "puzzles/shared.html", {"puzzle": puzzle})
    spend(request, "new_game")
    game = attempts.start_attempt(ensure_player(request), puzzle.deal, Attempt.Purpose.UNRATED)
    return redirect("game", game.id)


@require_POST
def give_up(request: HttpRequest, game_id: UUID) -> HttpResponse:
    spend(request, "move")
    return redirect("game", attempts.give_up(find_player(request), game_id).game_id)


def _open(request: HttpRequest, game: Game) -> HttpResponse:
    """The game's page or, for the script of a table, all that it needs to change its row."""
    if not is_htmx(request):
        return redirect(table_url(game))
    addresses = {"page": table_url(game), "hintUrl": table_url(game, "hint")}
    return JsonResponse(whole_state(request, game) | addresses)


def _decline(request: HttpRequest, refusal: Refusal, page: str) -> HttpResponse:
    if is_htmx(request):
        raise refusal
    messages.info(request, str(refusal))
    return redirect(page)
