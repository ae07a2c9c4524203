"""The player's own games: those to go back to, the best of them, and links for friends."""

from typing import NamedTuple
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from game.common.limits import spend
from game.history.bests import Tally, played_games, statistics
from game.history.sharing import can_share, find_shared, play_shared_deal
from game.play.games import get_game, protected
from game.play.players import ensure_player, find_player
from game.rules import DAILY_LEVELS, Status

GAMES_A_PAGE = 20


class Bar(NamedTuple):
    """A row of the chart. Its lengths are percentages of the longest bar."""

    tally: Tally
    unaided: float
    assisted: float


@require_safe
def saved_games(request: HttpRequest) -> HttpResponse:
    games = played_games(find_player(request))
    won = request.GET.get("show") == "won"
    games = games.filter(status=Status.WON) if won else games.exclude(status=Status.WON)
    pages = Paginator(games.order_by("-updated_at", "pk"), GAMES_A_PAGE)
    context = {"page": pages.get_page(request.GET.get("page")), "won": won}
    return render(request, "history/saved_games.html", context)


@require_safe
def bests(request: HttpRequest) -> HttpResponse:
    levels = [statistics(find_player(request), level) for level in DAILY_LEVELS]
    context = {"levels": [(each, _bars(each.tallies)) for each in levels]}
    return render(request, "history/bests.html", context)


def _bars(tallies: list[Tally]) -> list[Bar]:
    longest = max(tally.unaided + tally.assisted for tally in tallies) or 1
    return [Bar(t, 100 * t.unaided / longest, 100 * t.assisted / longest) for t in tallies]


@require_safe
def share_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    if not can_share(game):
        raise protected()
    return render(request, "history/share.html", {"game": game})


@require_http_methods(["GET", "HEAD", "POST"])
def shared_deal(request: HttpRequest, deal_code: str, share_code: str) -> HttpResponse:
    deal, sent = find_shared(deal_code, share_code)
    if request.method == "POST":
        spend(request, "new_game")
        return redirect("game", play_shared_deal(ensure_player(request), deal, sent).id)
    player = find_player(request)
    is_own = sent is not None and player is not None and sent.player_id == player.pk
    context = {"deal": deal, "sent": sent, "is_own": is_own}
    return render(request, "history/shared_deal.html", context)
