"""The table as a whole page, or as the fragment that answers an action."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from game.deals.dailies import find_daily
from game.deals.days import last_closed_day, today
from game.play.bests import best_piles
from game.play.commands import Command
from game.play.games import is_protected
from game.play.models import Game, Hint, Player
from game.play.pages.table import seats, words
from game.play.pages.table.markup import moves_html, piles_html
from game.play.players import find_player
from game.play.preferences import preferences_of
from game.rules import RANK_NAMES, SUIT_NAMES, Card, Level, Status, parse_move

# Relaxed's goal, which is worth praise in Classic too.
FINE_PILES = Level.RELAXED.goal


def is_htmx(request: HttpRequest) -> bool:
    return "HTTP_HX_REQUEST" in request.META


def render_table(request: HttpRequest, game: Game, status: int, **news: Any) -> HttpResponse:
    return (render_board if is_htmx(request) else render_page)(request, game, status, **news)


def render_board(request: HttpRequest, game: Game, status: int = 200, **news: Any) -> HttpResponse:
    context = _board(find_player(request), game, **news)
    return render(request, "table/reply.html", context, status=status)


def render_page(request: HttpRequest, game: Game, status: int = 200, **news: Any) -> HttpResponse:
    player = find_player(request)
    context = _board(player, game, **news) | {
        "is_today": game.daily and game.daily.date == today(),
        "levels": list(Level),
        "ranks": RANK_NAMES,
        "suits": SUIT_NAMES,
    }
    if context["is_today"]:
        context["yesterday"] = unfinished_yesterday(player, game.level)
    response = render(request, "table/page.html", context, status=status)
    # The back button must not bring back a position that the game has left.
    add_never_cache_headers(response)
    return response


def unfinished_yesterday(player: Player | None, level: Level) -> Game | None:
    day = today() - timedelta(days=1)
    if day > last_closed_day() and (daily := find_daily(day, level)):
        game = seats.game_at(player, daily)
        if game.is_competing and game.status != Status.WON:
            return game
    return None


def _board(
    player: Player | None,
    game: Game,
    *,
    done: Command | None = None,
    picked: Card | None = None,
    hint: Hint | None = None,
    **note: object,
) -> dict[str, Any]:
    hinted = parse_move(hint.move) if hint and hint.move else None
    is_stored = seats.is_stored(game)
    context = {
        "table": game,
        "game": game if is_stored else None,
        "daily": game.daily,
        "level": game.level,
        "action_url": seats.action_url(game),
        "count": len(game.row),
        "score": words.score(game),
        "said": words.announcement(game, done) if done else "",
        "hint": hint,
        "hinted": hinted,
        "moves": moves_html(game.moves, game.cursor),
        "piles": piles_html(
            game.row,
            playable=game.status == Status.PLAYING and not game.is_set_aside,
            best_jump=preferences_of(player)["best_jump"],
            picked=picked,
            hinted=hinted,
        ),
        **note,
    }
    if is_stored and game.status != Status.PLAYING:
        context["ending"] = {
            "is_fine": len(game.row) <= FINE_PILES,
            "personal_best": best_piles(player, game.level),
            "can_replay": not is_protected(game.deal),
            "was_helped": game.best_piles < game.unaided_piles,
        }
    return context
