from datetime import date
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from game.play import reviews
from game.play.actions import play_on
from game.play.assistance import reveal_solution
from game.play.errors import BadRequest, Refusal
from game.play.games import get_game, is_protected, open_daily, require_unprotected
from game.play.limits import spend
from game.play.models import Game, Review
from game.play.pages.replay import replay_context
from game.play.pages.review.chart import chart
from game.play.pages.table import seats
from game.play.players import ensure_player, find_player
from game.rules import Level, Status, parse_line


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    if request.method == "POST":
        return _ask_for_review(request, game)
    if delivered := reviews.delivered_review(game):
        return _show_review(request, game, delivered)
    return render(request, "review/ask.html", {"game": game})


def _ask_for_review(request: HttpRequest, game: Game) -> HttpResponse:
    confirmed = request.POST.get("confirm") == "true"
    try:
        ready = reviews.ask_review(
            find_player(request),
            game.id,
            confirmed=confirmed,
            charge=lambda: spend(request, "hint"),
        )
        if not ready:
            return render(request, "review/waiting.html", {"confirmed": confirmed}, status=202)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    if "HX-Request" in request.headers:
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
        "here": positions[step],
        "after": positions[context["replay"]["next"]],
        "turn": turn,
        "turn_row": turn and game.deal.row.replay(line[: turn.step]),
        "slips": reviews.slips(positions),
        "chart": chart(positions, step),
        "is_protected": is_protected(game.deal),
        "is_outdated": game.cursor and line != game.moves_made,
    }
    return render(request, "review/review.html", context)


@require_POST
def play_on_from_review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    delivered = reviews.delivered_review(game)
    line = parse_line(delivered.line) if delivered else ()
    openings = {str(step): line[:step] for step in range(len(line) + 1)}
    if (opening := openings.get(request.POST.get("step", ""))) is None:
        raise BadRequest("The review has no position with that number.")
    spend(request, "new_game")
    return redirect("game", play_on(game.player, game.deal, opening).id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def game_solution(request: HttpRequest, game_id: UUID) -> HttpResponse:
    if request.method == "POST":
        reveal_solution(find_player(request), game_id)
        return redirect(request.path)
    game = get_game(find_player(request), game_id)
    require_unprotected(game.deal)
    if game.assisted or game.status == Status.WON:
        replay = replay_context(request, game.deal.row, game.deal.solution)
        return render(request, "review/solution.html", {"game": game, **replay})
    return _ask_for_solution(request, game)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def daily_solution(request: HttpRequest, day: date, level: Level) -> HttpResponse:
    """The line is help with a game, so asking for it starts one."""
    daily = seats.get_daily(day, level)
    require_unprotected(daily.deal)
    game = seats.game_at(find_player(request), daily)
    if request.method == "POST":
        spend(request, "new_game")
        player = ensure_player(request)
        game = reveal_solution(player, open_daily(player, daily).id)
    if seats.is_stored(game):
        return redirect("game-solution", game.id)
    return _ask_for_solution(request, game)


def _ask_for_solution(request: HttpRequest, game: Game) -> HttpResponse:
    context = {"game": game, "back": seats.page_url(game)}
    return render(request, "review/ask_solution.html", context)
