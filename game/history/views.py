"""The player's own games: those to go back to, the best of them, and links for friends."""

from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from common.limits import spend
from common.refusals import Illegal
from game.deals.models import Contest
from game.history.bests import Tally, played_games, statistics
from game.history.sharing import as_sent, find_shared, play_shared_deal
from game.play.games import get_game, protected
from game.play.kinds import kind_of
from game.play.models import Game
from game.play.players import ensure_player, find_player
from game.rules import DAILY_LEVELS, Status

GAMES_A_PAGE = 20


class Bar(NamedTuple):
    """A row of the chart. Its lengths are percentages of the longest bar."""

    tally: Tally
    unaided: float
    assisted: float


@require_safe
@never_cache
def saved_games(request: HttpRequest) -> HttpResponse:
    games = played_games(find_player(request))
    won = request.GET.get("show") == "won"
    if won:
        games = games.filter(status=Status.WON)
    else:
        # Only a daily can be played on once it has closed.
        games = games.exclude(status=Status.WON).exclude(
            kind=Game.Kind.CONTEST,
            deal__contest__kind__in=[Contest.Kind.ROUND, Contest.Kind.CHALLENGE],
            deal__contest__closes_at__lte=timezone.now(),
        )
    pages = Paginator(games.order_by("-updated_at", "pk"), GAMES_A_PAGE)
    context = {"page": pages.get_page(request.GET.get("page")), "won": won}
    return render(request, "history/saved_games.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@transaction.atomic
def remove_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    """Any help that the player had with its cards stays on record."""
    game = get_game(find_player(request), game_id, lock=request.method == "POST")
    if not kind_of(game).can_remove:
        raise Illegal(_("Only a practice game can be removed."))
    back = reverse("saved-games", query={"show": "won"} if game.status == Status.WON else {})
    if request.method != "POST":
        return render(request, "history/remove_game.html", {"game": game, "back": back})
    game.delete()
    messages.success(request, _("The game is removed."))
    return redirect(back)


@require_safe
@never_cache
def bests(request: HttpRequest) -> HttpResponse:
    levels = [statistics(find_player(request), level) for level in DAILY_LEVELS]
    context = {"levels": [(each, _bars(each.tallies)) for each in levels]}
    return render(request, "history/bests.html", context)


def _bars(tallies: list[Tally]) -> list[Bar]:
    longest = max(tally.unaided + tally.assisted for tally in tallies) or 1
    return [Bar(t, 100 * t.unaided / longest, 100 * t.assisted / longest) for t in tallies]


@require_safe
@never_cache
def share_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    if not kind_of(game).can_share(game):
        raise protected()
    return render(request, "history/share.html", {"game": game})


@require_http_methods(["GET", "HEAD", "POST"])
def shared_deal(request: HttpRequest, deal_code: str, share_code: str) -> HttpResponse:
    deal, sent = find_shared(deal_code, share_code)
    said = request.GET.get("piles", "")[:9]
    sent = sent and as_sent(sent, int(said) if said.isdecimal() else None)
    if request.method == "POST":
        spend(request, "new_game")
        return redirect("game", play_shared_deal(ensure_player(request), deal, sent).id)
    player = find_player(request)
    is_own = sent is not None and player is not None and sent.player_id == player.pk
    context = {"deal": deal, "sent": sent, "is_own": is_own}
    return render(request, "history/shared_deal.html", context)
