"""What a profile shows of a player getting better."""

from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean

from django.contrib.auth.base_user import AbstractBaseUser
from django.db.models import QuerySet

from common.charts import Chart, Line
from game.deals.days import today
from game.history.finishing import UNFINISHED
from game.play.models import Entry, Player
from game.ratings.models import Pool, Rating
from game.ratings.ratings import rating_of
from game.rules import DAILY_LEVELS, Level

DAYS = 30


@dataclass(frozen=True)
class Trend:
    """The mean piles in a level's dailies, in each half of the period."""

    level: Level
    earlier: float | None
    lately: float | None


@dataclass(frozen=True)
class Progress:
    puzzles: Rating
    races: Rating
    piles: Chart | None
    first_day: date
    last_day: date
    trends: list[Trend]
    days: int = DAYS
    half: int = DAYS // 2


def progress_of(account: AbstractBaseUser, results: QuerySet[Entry]) -> Progress:
    """`results` are the account's daily results that the visitor may see."""
    first_day = today() - timedelta(days=DAYS - 1)
    piles = _piles_by_level(results, first_day)
    high = max((left for days in piles.values() for left in days.values()), default=1) + 1
    lines = [Line(level, list(days.items()), dotted=DAYS) for level, days in piles.items()]
    player = Player.objects.filter(user=account.pk).first()
    return Progress(
        puzzles=rating_of(player, Pool.PUZZLES),
        races=rating_of(player, Pool.RACES),
        piles=Chart(lines=lines, right=DAYS - 1, bottom=1, top=high) if lines else None,
        first_day=first_day,
        last_day=today(),
        trends=[_trend(level, days) for level, days in piles.items()],
    )


def _piles_by_level(results: QuerySet[Entry], first_day: date) -> dict[Level, dict[int, int]]:
    """For each level that was played, the piles of each finished game by its day's number."""
    piles: dict[Level, dict[int, int]] = {level: {} for level in DAILY_LEVELS}
    recent = results.filter(contest__daily__date__gte=first_day).exclude(UNFINISHED)
    for entry in recent.order_by("contest__daily__date"):
        if entry.piles:
            piles[Level(entry.daily.level)][(entry.daily.date - first_day).days] = entry.piles
    return {level: days for level, days in piles.items() if days}


def _trend(level: Level, days: dict[int, int]) -> Trend:
    earlier = [left for day, left in days.items() if day < DAYS // 2]
    lately = [left for day, left in days.items() if day >= DAYS // 2]
    return Trend(level, fmean(earlier) if earlier else None, fmean(lately) if lately else None)
