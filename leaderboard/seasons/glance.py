"""Today at a glance: how far a player has got with each daily, and their streak."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import BooleanField, ExpressionWrapper

from game.deals.days import today
from game.history.finishing import UNFINISHED
from game.play.models import Player
from game.rules import DAILY_LEVELS, Level
from leaderboard.boards.listing import daily_results
from leaderboard.seasons.streaks import Streak, streak_in


class Tick(NamedTuple):
    level: Level
    piles: int | None = None
    is_unfinished: bool = False


@dataclass(frozen=True)
class Glance:
    ticks: list[Tick]
    streak: Streak


def glance_at_today(player: Player | None) -> Glance:
    results = daily_results().filter(player=player) if player else daily_results().none()
    todays = results.filter(contest__daily__date=today()).values_list(
        "contest__daily__level", "piles", ExpressionWrapper(UNFINISHED, BooleanField())
    )
    ticks = {level: Tick(Level(level), piles, early) for level, piles, early in todays}
    return Glance([ticks.get(level, Tick(level)) for level in DAILY_LEVELS], streak_in(results))
