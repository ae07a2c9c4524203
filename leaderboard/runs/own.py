"""Where a player's own best Run stands on a board."""

from typing import NamedTuple

from game.play.models import Player
from game.runs.runs import best_score, runs_of
from leaderboard.runs.listing import RunBoard


class OwnRank(NamedTuple):
    score: int
    rank: int
    is_listed: bool
    """If not, the rank is the one that it would have."""
    is_too_fast: bool


def own_rank(board: RunBoard, player: Player | None) -> OwnRank | None:
    own = board.within(runs_of(player))
    listed = player and player.user_id and best_score(board.listed_runs().filter(player=player))
    if not player or not (score := listed or best_score(own)):
        return None
    is_too_fast = not listed and own.filter(score=score, is_too_fast=True).exists()
    return OwnRank(score, board.rank_for(score, player.pk), bool(listed), is_too_fast)
