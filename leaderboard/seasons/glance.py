"""Today at a glance: how far a player has got with each daily, and their streak."""

from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple

from django.db.models import BooleanField, ExpressionWrapper, QuerySet

from common.lookups import Query
from game.deals.days import today
from game.history.finishing import UNFINISHED
from game.play.models import Player
from game.rules import DAILY_LEVELS, Level
from leaderboard.boards.listing import daily_results
from leaderboard.seasons.streaks import Streak, streak_of_player


class Tick(NamedTuple):
    level: Level
    piles: int | None = None
    is_unfinished: bool = False


@dataclass(frozen=True)
class Glance:
    ticks: tuple[Tick, ...]
    streak: Streak


def glance_at_today(player: Player | None) -> Glance:
    todays = _results_on(today(), player.pk) if player else []
    ticks = {level: Tick(Level(level), piles, early) for level, piles, early in todays}
    shown = tuple(ticks.get(level, Tick(level)) for level in DAILY_LEVELS)
    return Glance(shown, streak_of_player(player))


@Query
def _results_on(day: date, player_id: int) -> QuerySet[Any, Any]:
    results = daily_results().filter(player=player_id, contest__daily__date=day)
    is_unfinished = ExpressionWrapper(UNFINISHED, BooleanField())
    return results.values_list("contest__daily__level", "piles", is_unfinished)
