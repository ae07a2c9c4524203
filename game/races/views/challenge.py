"""A challenge's pages."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from common.limits import spend
from common.refusals import NotFound, Protected, Refusal
from game.play.actions import line_at
from game.play.games import find_contest_game
from game.play.players import ensure_player, find_player
from game.play.table import addresses
from game.play.table.replay import replay_context
from game.play.table.views import show_table
from game.races.challenges import (
    challenge_standings,
    remove_nickname,
    renamable,
    sender_of,
    start_challenge,
    visit_challenge,
)
from game.races.names import last_nickname
from game.races.views.members import offers_sign_in
from game.rules import Level


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@offers_sign_in
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    challenge, problem = visit_challenge(request, code), None
    if "do" in request.POST:
        spend(request, "race")
        remove_nickname(challenge, find_player(request), request.POST["do"].removeprefix("rename:"))
        return redirect(challenge)
    if request.method == "POST":
        try:
            spend(request, "new_game")
            game = start_challenge(challenge, ensure_player(request), request.POST.get("name", ""))
            return redirect(addresses.table_url(game))
        except Refusal as refusal:
            problem = refusal
    player = find_player(request)
    context = {
        "challenge": challenge,
        "level": Level(challenge.deal.level),
        "standings": challenge_standings(challenge),
        "game": find_contest_game(player, challenge),
        "sender": "" if player and challenge.maker_id == player.pk else sender_of(challenge),
        "is_named": player is not None and challenge.challengers.filter(player=player).exists(),
        "renamable": renamable(challenge, player),
        "nickname": request.POST.get("name") or last_nickname(player),
        "problem": problem,
    }
    status = problem.status if problem else 200
    return render(request, "races/challenge.html", context, status=status)


@require_safe
@offers_sign_in
def table(request: HttpRequest, code: str) -> HttpResponse:
    challenge = visit_challenge(request, code)
    game = find_contest_game(find_player(request), challenge)
    return show_table(request, game) if game else redirect(challenge)


@require_safe
@offers_sign_in
def replay(request: HttpRequest, code: str, challenger_id: int) -> HttpResponse:
    challenge = visit_challenge(request, code)
    if not challenge.is_closed:
        raise Protected(_("Replays open when the challenge has closed."))
    for each in challenge_standings(challenge):
        if each.challenger.pk == challenger_id:
            line = line_at(each.entry.game, each.entry.version)
            context = {"challenge": challenge, "shown": each.challenger}
            context |= replay_context(request, challenge.deal.row, line)
            return render(request, "races/replay.html", context)
    raise NotFound(_("There are no such moves to replay."))
