"""The puzzles' pages. A GET stores nothing, so it never shows a puzzle that has not begun."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from common.limits import spend
from common.refusals import NotFound, Unavailable
from game.play.players import ensure_player, find_player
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
            return redirect("game", attempts.start_rated_puzzle(ensure_player(request)).id)
        except Unavailable as refusal:
            messages.info(request, str(refusal))
            return redirect("puzzle-progress")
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
            return redirect("game", start_mistake(player).id)
        except (NotFound, Unavailable) as refusal:
            messages.info(request, str(refusal))
            return redirect("mistakes")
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
