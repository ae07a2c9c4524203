"""A game's table as a whole page, or as the short state that answers the script."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString

from common.figures import duration, result_figures
from common.middleware import is_htmx
from common.refusals import Refusal
from game.deals.days import today
from game.play.actions import why_locked
from game.play.games import is_protected
from game.play.kinds import kind_of
from game.play.models import Game
from game.play.next_daily import daily_to_play, open_yesterday
from game.play.players import find_player
from game.play.retries import latest_untried
from game.play.table import addresses, words
from game.play.table.state import GameRecord, Table
from game.rules import DAILY_LEVELS, Card, Level, Move, Status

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
    return _table(request, game, **news).reply(request, status)


def whole_state(request: HttpRequest, game: Game) -> dict[str, Any]:
    """What the script needs to put this game on a table that shows another."""
    start = {"deal": game.deal_id, "cards": game.deal.cards, "goal": game.deal.goal}
    return _table(request, game).state(request) | start


def render_catch_up(request: HttpRequest, game: Game) -> HttpResponse:
    """For a tab that has been away, perhaps for so long that it has lost its token."""
    get_token(request)
    response = render_position(request, game, with_notice=True)
    add_never_cache_headers(response)
    return response


def render_page(
    request: HttpRequest, game: Game, status: int = 200, *, picked: Card | None = None, **news: Any
) -> HttpResponse:
    kind = kind_of(game)
    table = _table(request, game, with_notice=True, **news)
    context = {
        **_context(game),
        "is_today": game.daily and game.daily.date == today(),
        "hint_url": addresses.table_url(game, "hint"),
        "difficulty": game.deal.get_difficulty_display(),
        "levels": DAILY_LEVELS,
        **kind.context(request, game),
    }
    if context["is_today"]:
        context["yesterday"] = open_yesterday(find_player(request), game.level)
    response = table.page(request, kind.page, context, status, picked)
    # The back button must not bring back a position that the game has left.
    add_never_cache_headers(response)
    return response


def _context(game: Game) -> dict[str, Any]:
    """`table` is always the game on show, and `game` is that once it is stored."""
    return {
        "table": game,
        "kind": kind_of(game),
        "game": game if addresses.is_stored(game) else None,
        "daily": game.daily,
        "level": game.level,
        "count": len(game.row),
    }


def _table(
    request: HttpRequest,
    game: Game,
    *,
    with_notice: bool = False,
    hinted: Move | None = None,
    **note: object,
) -> Table:
    """The notice costs queries, so an ordinary move leaves it as it was."""
    now, kind, is_stored = timezone.now(), kind_of(game), addresses.is_stored(game)
    locked = why_locked(game, now)
    context = _context(game) | {"hinted": hinted, "locked": locked, **note}
    parts = {
        "standing": escape(words.standing(game)),
        "note": _note(request, game, context, has_news=bool(note)),
        "ending": "",
        **{part: render_to_string(name, context, request) for part, name in kind.parts.items()},
    }
    if is_stored and kind.has_ending(game, is_locked=bool(locked)):
        context |= {"ending": _ending(game, is_locked=bool(locked)), **kind.context(request, game)}
        parts["ending"] = render_to_string(kind.ending, context, request)
    if with_notice:
        parts["notice"] = SafeString(
            render_to_string("table/_notice.html", context, request).strip()
        )
    is_competing, ends_at = game.is_competing_at(now), kind.ends_at(game)
    closes_at = ends_at or (game.contest.closes_at if is_competing and game.contest else None)
    stopped_at = game.updated_at if game.status == Status.WON or locked else now
    return Table(
        position=game.state,
        url=addresses.table_url(game, "act"),
        version=game.version,
        parts=parts,
        hinted=hinted,
        locked=locked is not None,
        record=GameRecord(
            deal_id=game.deal_id,
            game_id=game.id if is_stored else None,
            clue=game.deal.clue,
            sweeper=game.sweeper,
            best_piles=game.best_piles,
            is_competing=is_competing,
            elapsed=(stopped_at - game.started_at).total_seconds() if game.started_at else None,
            closes_in=(closes_at - now).total_seconds() if closes_at else None,
            counts_down=ends_at is not None,
        ),
    )


def _note(request: HttpRequest, game: Game, context: dict[str, Any], *, has_news: bool) -> str:
    """An ordinary move's reply needs no template."""
    kind = kind_of(game)
    if kind.note or has_news:
        return render_to_string(kind.note or "table/_note.html", context, request)
    if context["locked"] and kind.locked_note:
        return render_to_string(kind.locked_note, context, request)
    text = context["locked"] or words.usual_note(game)
    return format_html("<p>{}</p>", text) if text else ""


def _ending(game: Game, *, is_locked: bool) -> dict[str, object]:
    taken = game.updated_at - game.started_at if game.started_at else timedelta()
    seconds = max(int(taken.total_seconds()), 0)
    retry = latest_untried(game) if game.state.can_undo and not is_locked else None
    next_daily = daily_to_play(game.player) if game.daily and not retry else None
    return {
        "is_fine": len(game.row) <= FINE_PILES,
        "can_replay": not is_protected(game.deal),
        "time": duration(seconds),
        "figures": result_figures(len(game.row), game.takebacks, seconds),
        "retry": retry,
        "next_daily": next_daily,
        "is_next_today": next_daily and next_daily.date == today(),
    }
