from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from common.form_keys import once_per_form
from common.refusals import Malformed, Refusal
from game.curation import clues, log, secrecy
from game.curation.candidates import all_candidates
from game.curation.outcomes import outcomes, simulated_outcome
from game.curation.pages.common import curator_id, page
from game.deals.models import Deal
from game.play.exposures import start_test_play
from game.play.table.replay import replay_context
from game.rules import RANK_NAMES


@require_safe
def show(request: HttpRequest, pk: int) -> HttpResponse:
    deal = _get(pk)
    context: dict[str, Any] = {
        "deal": deal,
        "daily": deal.daily,
        "candidate": all_candidates().filter(deal=deal).first(),
        "simulated": simulated_outcome(deal),
        "ranks": RANK_NAMES,
        "changes": log.history(deal),
    }
    if deal.daily and deal.daily.is_closed:
        context["people"] = outcomes([deal.daily]).get(deal.daily.pk)
    if secrecy.may_inspect(curator_id(request), deal):
        context["sweepers"] = [
            (card, place) for place, card in enumerate(deal.row.tops, 1) if card.rank == deal.clue
        ]
        context |= replay_context(request, deal.row, deal.solution)
    return page(request, "deal", str(deal), context)


@require_POST
@once_per_form
def reveal(request: HttpRequest, pk: int) -> HttpResponse:
    deal, user_id = _get(pk), curator_id(request)
    if not secrecy.may_inspect(user_id, deal) and request.POST.get("confirm") != "true":
        messages.error(request, "Confirm first that you will play this deal unranked.")
        return redirect("admin:deal", pk)
    secrecy.reveal(user_id, [deal], "on the deal's page")
    if "play" in request.POST:
        return redirect("game", start_test_play(user_id, deal).pk)
    return redirect("admin:deal", pk)


@require_POST
def set_clue(request: HttpRequest, pk: int) -> HttpResponse:
    deal, clue = _get(pk), request.POST.get("clue", "")
    try:
        if clue and clue not in RANK_NAMES:
            raise Malformed("Choose a clue from the list.")
        clues.set_clue(curator_id(request), deal.pk, clue, seen=request.POST.get("seen", ""))
        messages.success(request, "Saved the clue.")
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect("admin:deal", pk)


def _get(pk: int) -> Deal:
    """The deals of practice, races and puzzles are no curator's business, and may be secret."""
    return get_object_or_404(
        Deal.objects.select_related("contest__daily"), pk=pk, use=Deal.Use.RESERVED
    )
