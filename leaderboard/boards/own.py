"""Where a visitor stands on a daily: their place, or the rank that they would have."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from common.lookups import Lookup
from game.coach.reviews import delivered_review
from game.deals.dailies import find_daily
from game.deals.days import last_closed_day, today
from game.deals.models import Daily
from game.play.games import find_contest_game
from game.play.models import Entry, Game, Player
from game.rules import Level, Result, Status
from leaderboard.boards.orders import daily_board
from leaderboard.boards.ranking import Board, Place

# By its game: asked for a new contest's entry, Postgres would read all of them to find it.
_entry = Lookup(Entry, ["game__player", "game__deal"])


@dataclass(frozen=True)
class WouldBe:
    piles: int
    takebacks: int
    seconds: int
    rank: int
    total: int
    """The board with them on it."""


@dataclass
class Own:
    entry: Entry | None = None
    """Their entry, if it has a result."""
    place: Place | None = None
    would_be: WouldBe | None = None
    """For a result that is not listed."""
    practice: WouldBe | None = None
    """For their latest game from the archive."""

    @property
    def piles(self) -> int | None:
        shown = self.entry or self.practice
        return shown.piles if shown else None


@dataclass(frozen=True)
class ClosedDaily:
    """The latest daily to have closed, where the player has a review to look at."""

    game: Game
    rank: int
    is_listed: bool

    @property
    def was_yesterday(self) -> bool:
        return last_closed_day() == today() - timedelta(days=1)


def own_place(player: Player | None, daily: Daily, board: Board) -> Own:
    own = Own()
    if player is None:
        return own
    entry = _entry(player.pk, daily.deal_id)
    if entry and entry.result:
        own.entry = entry
        own.place = board.place_of(player.user_id) if player.user_id else None
        if own.place is None:
            own.would_be = _would_be(board, entry.result)
    if daily.is_closed:
        games = player.games.filter(deal=daily.deal_id).exclude(kind=Game.Kind.CONTEST)
        if game := games.exclude(unaided_piles=None).order_by("-updated_at").first():
            own.practice = practice_place(game, board)
    return own


def practice_place(game: Game, board: Board) -> WouldBe:
    return _would_be(board, _practice_result(game))


def closed_daily_to_review(player: Player | None, level: Level) -> ClosedDaily | None:
    """It is on offer until they have looked, or the next daily closes."""
    daily = player and find_daily(last_closed_day(), level)
    game = daily and find_contest_game(player, daily)
    if not daily or not game or not game.result or game.result.piles == level.goal:
        return None
    if game.status == Status.WON or delivered_review(game):
        return None
    own = own_place(player, daily, daily_board(daily))
    if own.place:
        return ClosedDaily(game, own.place.listing.rank, is_listed=True)
    return ClosedDaily(game, own.would_be.rank, is_listed=False) if own.would_be else None


def _would_be(board: Board, result: Result) -> WouldBe:
    rank = board.rank_of(*result)
    return WouldBe(*result, rank, max(board.total + 1, rank))


def _practice_result(game: Game) -> Result:
    """What a practice game's result would have been: only an entry stores one."""
    assert game.unaided_piles
    log = list(game.log.values_list("cursor", "at"))
    cursors = [cursor for cursor, _ in log]
    best = cursors.index(game.deal.size - game.unaided_piles)
    takebacks = sum(max(before - after, 0) for before, after in pairwise(cursors[: best + 1]))
    return Result(game.unaided_piles, takebacks, int((log[best][1] - log[0][1]).total_seconds()))
