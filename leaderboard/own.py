"""Where a visitor stands on a daily: their place, or the rank that they would have."""

from dataclasses import dataclass
from itertools import pairwise

from game.deals.models import Daily
from game.play.games import find_daily_game
from game.play.models import Game, Player, Result
from game.rules import DECK
from leaderboard.models import Flag
from leaderboard.ranking import Board, Place, percentile


@dataclass(frozen=True)
class WouldBe:
    piles: int
    takebacks: int
    seconds: int
    rank: int
    total: int
    """The board with them on it."""

    @property
    def percentile(self) -> int:
        return percentile(self.rank, self.total)


@dataclass
class Own:
    result: Result | None = None
    place: Place | None = None
    would_be: WouldBe | None = None
    """For a result that is not listed."""
    practice: WouldBe | None = None
    """For their latest game from the archive."""

    @property
    def flag(self) -> Flag | None:
        return getattr(self.result, "flag", None)

    @property
    def piles(self) -> int | None:
        shown = self.result or self.practice
        return shown.piles if shown else None


def own_standing(player: Player | None, daily: Daily, board: Board) -> Own:
    own = Own()
    if player is None:
        return own
    if result := getattr(find_daily_game(player, daily), "result", None):
        own.result = result
        own.place = board.place_of(player.user_id) if player.user_id else None
        if own.place is None:
            own.would_be = _would_be(board, result.piles, result.takebacks, result.seconds)
    if daily.is_closed:
        games = player.games.filter(daily=daily, ranked=False, unaided_piles__lt=len(DECK))
        if game := games.order_by("-updated_at").first():
            own.practice = _would_be(board, *_figures(game))
    return own


def _would_be(board: Board, piles: int, takebacks: int, seconds: int) -> WouldBe:
    rank = board.rank_of(piles, takebacks, seconds)
    return WouldBe(piles, takebacks, seconds, rank, max(board.total + 1, rank))


def _figures(game: Game) -> tuple[int, int, int]:
    """What a practice game's result would have been: only ranked games store one."""
    log = list(game.log.values_list("cursor", "at"))
    cursors = [cursor for cursor, _ in log]
    best = cursors.index(len(DECK) - game.unaided_piles)
    takebacks = sum(max(before - after, 0) for before, after in pairwise(cursors[: best + 1]))
    return game.unaided_piles, takebacks, int((log[best][1] - log[0][1]).total_seconds())
