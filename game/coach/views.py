from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from game.coach import reviews
from game.coach.chart import chart
from game.coach.hints import ask_hint, is_queue_long
from game.coach.models import Review
from game.coach.reviews import play_on
from game.common.limits import spend
from game.common.middleware import is_htmx
from game.common.refusals import Malformed, Refusal
from game.play.actions import require_playable
from game.play.exposures import record_exposure
from game.play.games import get_game, is_protected, require_unprotected
from game.play.models import Exposure, Game
from game.play.players import find_player
from game.play.table import seats
from game.play.table.forms import read_version
from game.play.table.rendering import render_refused, render_table
from game.play.table.replay import replay_context
from game.rules import parse_line, parse_move


@require_http_methods(["GET", "HEAD", "POST"])
def hint(request: HttpRequest, **address: Any) -> HttpResponse:
    """The table's Hint button. The reply is the table, with the hint in its note."""
    game = seats.game_for(request, **address)
    if request.method != "POST":
        # Without a script a hint leaves this address in the browser, to reload or come back to.
        return redirect(seats.table_url(game))
    try:
        version = read_version(request.POST)
        require_playable(game, version)
        if not game.is_sealed:
            game = seats.ensure_stored(request, game)
        found = ask_hint(game, version, charge=lambda: spend(request, "hint"))
        if found:
            game = seats.game_for(request, **address)
            require_playable(game, version)
    except Refusal as refusal:
        return render_refused(request, seats.game_for(request, **address), refusal)
    if found is None:
        response = render_table(request, game, 202, is_thinking=True, hint_url=request.path)
        if is_queue_long():
            response["Retry-After"] = 1
        return response
    hinted = parse_move(found.move) if found.move else None
    return render_table(request, game, 200, hint=found, hinted=hinted)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    if request.method == "POST":
        return _ask_for_review(request, game)
    if delivered := reviews.delivered_review(game):
        return _show_review(request, game, delivered)
    return render(request, "coach/ask.html", {"game": game, "may_review": reviews.may_review(game)})


def _ask_for_review(request: HttpRequest, game: Game) -> HttpResponse:
    of_result = "result" in request.POST
    try:
        ready = reviews.ask_review(
            find_player(request),
            game.id,
            of_result=of_result,
            charge=lambda: spend(request, "hint"),
        )
        if not ready:
            return render(request, "coach/waiting.html", {"of_result": of_result}, status=202)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    if is_htmx(request):
        return HttpResponseClientRedirect(request.path)
    return redirect(request.path)


def _show_review(request: HttpRequest, game: Game, delivered: Review) -> HttpResponse:
    line, positions = parse_line(delivered.line), reviews.positions(delivered)
    turn = reviews.turning_point(delivered)
    context = replay_context(request, game.deal.row, line, first_step=turn.step if turn else 0)
    step = context["replay"]["step"]
    context |= {
        "game": game,
        "end": positions[-1],
        "piles_left": len(game.deal.row) - len(line),
        "turn": turn,
        "turn_row": turn and game.deal.row.replay(line[: turn.step]),
        "slips": reviews.slips(positions),
        "is_proved": all(position.proved for position in positions),
        "chart": chart(positions, step),
        "is_protected": is_protected(game.deal),
        "is_outdated": game.cursor
        and line != game.moves_made
        and game.updated_at > delivered.asked_at,
    }
    return render(request, "coach/review.html", context)


@require_POST
def play_on_from_review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    delivered = reviews.delivered_review(game)
    line = parse_line(delivered.line) if delivered else ()
    openings = {str(step): line[:step] for step in range(len(line) + 1)}
    if (opening := openings.get(request.POST.get("step", ""))) is None:
        raise Malformed("The review has no position with that number.")
    spend(request, "new_game")
    return redirect("game", play_on(game.player, game.deal, opening).id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def solution(request: HttpRequest, **address: Any) -> HttpResponse:
    """The solver's line. It is shown only to those whose help with these cards is on record."""
    game = seats.game_for(request, **address)
    require_unprotected(game.deal)
    if request.method == "POST":
        stored = seats.ensure_stored(request, game)
        record_exposure(stored, Exposure.Kind.LINE)
        return redirect("game-solution", stored.id)
    context = {"game": game, "back": seats.table_url(game)}
    if not game.assisted:
        return render(request, "coach/ask_solution.html", context)
    context |= replay_context(request, game.deal.row, game.deal.solution)
    return render(request, "coach/solution.html", context)
