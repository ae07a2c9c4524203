"""Sending a game to a friend, and opening one that a friend sent."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from game.play.errors import Protected
from game.play.games import get_game
from game.play.limits import spend
from game.play.players import ensure_player, find_player
from game.play.sharing import can_share, find_shared, take_up


@require_safe
def share_game(request: HttpRequest, game_id: UUID) -> HttpResponse:
    game = get_game(find_player(request), game_id)
    if not can_share(game):
        raise Protected
    return render(request, "habit/share.html", {"game": game})


@require_http_methods(["GET", "HEAD", "POST"])
def shared_deal(request: HttpRequest, deal_code: str, share_code: str) -> HttpResponse:
    deal, sent = find_shared(deal_code, share_code)
    if request.method == "POST":
        spend(request, "new_game")
        return redirect("game", take_up(ensure_player(request), deal, sent).id)
    player = find_player(request)
    is_own = sent is not None and player is not None and sent.player_id == player.pk
    context = {"deal": deal, "sent": sent, "is_own": is_own}
    return render(request, "habit/shared_deal.html", context)
