"""The Run's pages, and what its script asks for. A GET stores nothing."""

from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from common.limits import spend
from common.middleware import is_htmx
from common.refusals import Malformed, Unavailable
from game.play.kinds import TimeUp
from game.play.players import ensure_player, find_player
from game.play.table.rendering import whole_state
from game.play.table.views import show_table
from game.runs import runs
from game.runs.ladder import SKIP_COSTS
from game.runs.models import Run


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        spend(request, "new_game")
        try:
            return redirect("run", runs.start_run(ensure_player(request)).id)
        except Unavailable as refusal:
            messages.info(request, str(refusal))
            return redirect("runs")
    player = find_player(request)
    if unfinished := runs.unfinished_run(player):
        return redirect("run", unfinished.id)
    return render(request, "runs/start.html", {"best": runs.best_score(runs.runs_of(player))})


@never_cache
@require_safe
def table(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """The row in play. The script gets it as data, with the next."""
    run = runs.get_run(find_player(request), run_id)
    if is_htmx(request):
        return _rows(request, run)
    return show_table(request, runs.game_on(run, run.rung))


@require_POST
def skip(request: HttpRequest, run_id: UUID) -> HttpResponse:
    spend(request, "move")
    with suppress(TimeUp):
        runs.skip_row(find_player(request), run_id, _named_game(request))
    return HttpResponse(status=204) if is_htmx(request) else redirect("run", run_id)


@require_POST
def try_again(request: HttpRequest, run_id: UUID) -> HttpResponse:
    spend(request, "new_game")
    return redirect("game", runs.try_again(find_player(request), run_id, _named_game(request)).id)


def _named_game(request: HttpRequest) -> UUID:
    try:
        return UUID(request.POST.get("game", ""))
    except ValueError:
        raise Malformed(_("There is no such game of yours.")) from None


def _rows(request: HttpRequest, run: Run) -> JsonResponse:
    rows: dict[str, Any] = {
        "score": run.score,
        "skipCosts": SKIP_COSTS.total_seconds(),
        "current": whole_state(request, runs.game_on(run, run.rung)),
        "next": None,
    }
    if not run.is_over:
        # It is locked only until its turn, which is when the script shows it.
        rows["next"] = whole_state(request, runs.game_on(run, run.rung + 1)) | {"locked": False}
    return JsonResponse(rows)
