from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from common.form_keys import once_per_form
from common.limits import spend
from common.middleware import is_htmx
from common.refusals import Malformed, NotFound, Refusal
from game.coach import reviews
from game.coach.choices import Choice
from game.coach.hints import ask_hint, is_queue_long
from game.coach.models import Review
from game.coach.outlook import outlook_context
from game.coach.question import Question
from game.coach.reviews import play_on
from game.coach.wording import say_reason
from game.deals.models import Deal
from game.play.actions import require_playable
from game.play.exposures import record_exposure
from game.play.games import get_game, is_protected, require_unprotected
from game.play.kinds import kind_of
from game.play.models import Exposure, Game
from game.play.players import find_player
from game.play.table import addresses
from game.play.table.forms import read_version
from game.play.table.rendering import render_refused, render_table
from game.play.table.replay import replay_context
from game.rules import parse_line, parse_move
from game.solver.verdicts import Verdict


@require_http_methods(["GET", "HEAD", "POST"])
def hint(request: HttpRequest, **address: Any) -> HttpResponse:
    """The table's Hint button. The reply is the table, with the hint in its note."""
    game = addresses.game_at_address(request, **address)
    if request.method != "POST":
        # Without a script a hint leaves this address in the browser, to reload or come back to.
        return redirect(addresses.table_url(game))
    try:
        version = read_version(request.POST)
        require_playable(game, version)
        if not game.is_sealed:
            game = addresses.ensure_stored(request, game)
        found = ask_hint(game, version, charge=lambda: spend(request, "hint"))
        if found:
            game = addresses.game_at_address(request, **address)
            require_playable(game, version)
    except Refusal as refusal:
        return render_refused(request, addresses.game_at_address(request, **address), refusal)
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
    if "asked" in request.GET and reviews.is_asked_for(game):
        return _wait(request, game, of_result=request.GET["asked"] == "result")
    return render(request, "coach/ask.html", {"game": game})


def _ask_for_review(request: HttpRequest, game: Game) -> HttpResponse:
    of_result, onward = "result" in request.POST, request.path
    try:
        charge = partial(spend, request, "hint")
        ready = reviews.ask_review(game.player, game.id, of_result=of_result, charge=charge)
        if not ready and is_htmx(request):
            return _wait(request, game, of_result=of_result, status=202)
        if not ready:
            # A page that answered the form itself could not be returned to with Back.
            return redirect(f"{request.path}?asked={'result' if of_result else 'moves'}")
        if ready.choices:
            onward = reverse("review-question", args=[game.id])
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return HttpResponseClientRedirect(onward) if is_htmx(request) else redirect(onward)


def _wait(request: HttpRequest, game: Game, *, of_result: bool, status: int = 200) -> HttpResponse:
    context = {"game": game, "of_result": of_result}
    return render(request, "coach/waiting.html", context, status=status)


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
        "why_lost": turn and _say_why_lost(delivered, turn),
        "choices": _by_outcome(reviews.choices(delivered)),
        "slips": reviews.slips(positions),
        "is_proved": all(position.proved for position in positions),
        **outlook_context(positions, step),
        "is_protected": is_protected(game.deal),
        "is_outdated": game.cursor
        and line != game.moves_made
        and game.updated_at > delivered.asked_at,
    }
    return render(request, "coach/review.html", context)


def _say_why_lost(delivered: Review, turn: reviews.Position) -> str:
    played = (choice for choice in reviews.choices(delivered) if choice.move == turn.played)
    return next((say_reason(choice.reason) for choice in played if choice.reason), "")


def _by_outcome(choices: list[Choice]) -> dict[str, list[tuple[int, Choice]]]:
    """Each with its number, and `all` of them."""
    numbered = list(enumerate(choices, 1))
    return {"all": numbered} | {
        verdict.value: [(number, each) for number, each in numbered if each.verdict == verdict]
        for verdict in Verdict
    }


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def question(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Find a move that keeps the win. It tells only what a delivered review already has."""
    delivered = reviews.delivered_review(get_game(find_player(request), game_id))
    if delivered and (turn := reviews.turning_point(delivered)):
        return Question(delivered, turn).respond(request)
    if is_htmx(request):
        # The table's script would follow a redirect, and take the page for a dropped connection.
        raise NotFound(_("This game’s review has changed. Reload the page."))
    return redirect("review", game_id)


@never_cache
@require_safe
def way_to_win(request: HttpRequest, game_id: UUID, number: int) -> HttpResponse:
    """The winning line after one of the turning point's moves, counted from 1."""
    game = get_game(find_player(request), game_id)
    delivered = reviews.delivered_review(game)
    choice = delivered and dict(enumerate(reviews.choices(delivered), 1)).get(number)
    if not (delivered and choice and choice.line and (turn := reviews.turning_point(delivered))):
        return redirect("review", game_id)
    context = replay_context(request, reviews.row_at(delivered, turn), choice.line)
    context |= {
        "game": game,
        "turn": turn,
        "choice": choice,
        "is_protected": is_protected(game.deal),
    }
    return render(request, "coach/way_to_win.html", context)


@require_POST
@once_per_form
def play_on_from_review(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    delivered = reviews.delivered_review(game)
    line = parse_line(delivered.line) if delivered else ()
    openings = {str(step): line[:step] for step in range(len(line) + 1)}
    if (opening := openings.get(request.POST.get("step", ""))) is None:
        raise Malformed(_("The review has no move with that number."))
    spend(request, "new_game")
    return redirect("game", play_on(game.player, game.deal, opening).id)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def solution(request: HttpRequest, **address: Any) -> HttpResponse:
    """The solver's line. It is shown only to those whose help with these cards is on record."""
    game = addresses.game_at_address(request, **address)
    kind_of(game).require_help_allowed()
    # A puzzle's cards are kept from practice games, but not from their own player.
    if game.deal.use != Deal.Use.PUZZLE:
        require_unprotected(game.deal)
    if request.method == "POST":
        stored = addresses.ensure_stored(request, game)
        record_exposure(stored, Exposure.Kind.LINE)
        return redirect("game-solution", stored.id)
    context = {"game": game, "back": addresses.table_url(game)}
    if not game.assisted:
        return render(request, "coach/ask_solution.html", context)
    context |= replay_context(request, game.deal.row, game.deal.solution)
    return render(request, "coach/solution.html", context)
