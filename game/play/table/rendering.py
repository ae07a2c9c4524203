"""The table as a whole page, or as the fragment that answers an action."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers

from game.common.middleware import is_htmx
from game.common.refusals import Refusal
from game.deals.dailies import find_daily
from game.deals.days import last_closed_day, today
from game.play.games import is_protected
from game.play.models import Game, Player
from game.play.players import find_player
from game.play.preferences import preferences_of
from game.play.table import seats, words
from game.play.table.markup import moves_html, piles_html
from game.rules import (
    DAILY_LEVELS,
    RANK_NAMES,
    SUIT_NAMES,
    Card,
    Command,
    Level,
    Move,
    Status,
)

# Relaxed's goal, which is worth praise in Classic too.
FINE_PILES = Level.RELAXED.goal


def render_table(request: HttpRequest, game: Game, status: int, **news: Any) -> HttpResponse:
    return (render_position if is_htmx(request) else render_page)(request, game, status, **news)


def render_refused(request: HttpRequest, game: Game, refusal: Refusal) -> HttpResponse:
    response = render_table(request, game, refusal.status, problem=str(refusal))
    for name, value in refusal.headers.items():
        response[name] = value
    return response


def render_position(
    request: HttpRequest, game: Game, status: int = 200, **news: Any
) -> HttpResponse:
    context = _position_context(find_player(request), game, **news)
    return render(request, "table/reply.html", context, status=status)


def render_page(request: HttpRequest, game: Game, status: int = 200, **news: Any) -> HttpResponse:
    player = find_player(request)
    context = _position_context(player, game, **news) | {
        "is_today": game.daily and game.daily.date == today(),
        "hint_url": seats.table_url(game, "hint"),
        "levels": list(DAILY_LEVELS),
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


def _position_context(
    player: Player | None,
    game: Game,
    *,
    done: Command | None = None,
    picked: Card | None = None,
    hinted: Move | None = None,
    **note: object,
) -> dict[str, Any]:
    is_stored = seats.is_stored(game)
    context = {
        "table": game,
        "game": game if is_stored else None,
        "daily": game.daily,
        "level": game.level,
        "action_url": seats.table_url(game, "act"),
        "count": len(game.row),
        "score": words.score(game),
        "said": words.announcement(game, done) if done else "",
        "hinted": hinted,
        "moves": moves_html(game.state.moves, game.cursor),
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
            "can_replay": not is_protected(game.deal),
        }
    return context
