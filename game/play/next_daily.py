"""Which daily suits a player now: at the front door, left from yesterday, and after an ending."""

from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from common.lookups import Query
from game.deals.dailies import find_daily
from game.deals.days import today
from game.deals.models import Daily
from game.play.models import Entry, Game, Player
from game.rules import DAILY_LEVELS, Level, Status
from game.rules.levels import ENDGAME

DAY = timedelta(days=1)


class Begun(NamedTuple):
    """A daily on which the player has made a move."""

    day: date
    level: str
    status: str
    best_piles: int
    closes_at: datetime

    @property
    def is_finished(self) -> bool:
        return self.status != Status.PLAYING or self.best_piles <= ENDGAME


class Yesterday(NamedTuple):
    day: date
    level: Level
    is_begun: bool


def front_levels(player: Player | None) -> list[Level]:
    """The levels of today's dailies, starting with the one that `/` should open."""
    if player is None or not _relaxed_win(player.pk):
        return [Level.RELAXED, Level.CLASSIC]
    begun = _begun_since(player, today())
    under_way = [each.level for each in begun if each.status == Status.PLAYING]
    played = [each.level for each in begun]
    untouched = [level for level in DAILY_LEVELS if level not in played]
    return [Level(level) for level in dict.fromkeys([*under_way, *untouched, *played])]


def latest_level(player: Player | None) -> Level:
    """The level of the daily that the player last moved in today, or else Classic."""
    begun = _begun_since(player, today()) if player else []
    return Level(begun[0].level) if begun else Level.CLASSIC


def open_yesterday(player: Player | None, level: Level) -> Yesterday | None:
    """Yesterday's open daily, for a player who has yet to win it, or has skipped only that day."""
    day, now = today() - DAY, timezone.now()
    recent = _begun_since(player, day - DAY) if player else []
    begun = [each for each in recent if each.day == day]
    for each in sorted(begun, key=lambda each: each.level != level):
        if each.status != Status.WON and now < each.closes_at:
            return Yesterday(day, Level(each.level), is_begun=True)
    if begun or not any(each.day < day for each in recent):
        return None
    daily = find_daily(day, level)
    return Yesterday(day, level, is_begun=False) if daily and daily.is_open else None


def daily_to_play(player: Player) -> Daily | None:
    """An open daily that the player has not finished: yesterday's if begun, or else today's."""
    day, now = today(), timezone.now()
    begun = _begun_since(player, day - DAY)
    left = [
        (each.day, Level(each.level))
        for each in begun
        if each.day < day and now < each.closes_at and not each.is_finished
    ]
    finished = {each.level for each in begun if each.day == day and each.is_finished}
    left += [(day, level) for level in DAILY_LEVELS if level not in finished]
    return next(filter(None, (find_daily(*each) for each in left)), None)


def _begun_since(player: Player, day: date) -> list[Begun]:
    """The one that was played last comes first."""
    return [Begun(*row) for row in _entries_since(player.pk, day)]


@Query
def _entries_since(player_id: int, day: date) -> QuerySet[Any, Any]:
    entries = Entry.objects.filter(
        player=player_id, contest__daily__date__gte=day, game__best_piles__isnull=False
    )
    return entries.order_by("-game__updated_at").values_list(
        "contest__daily__date",
        "contest__daily__level",
        "game__status",
        "game__best_piles",
        "contest__closes_at",
    )


@Query
def _relaxed_win(player_id: int) -> QuerySet[Any, Any]:
    won = Game.objects.filter(player=player_id, status=Status.WON.value)
    return won.filter(deal__level=Level.RELAXED.value).values_list("pk")[:1]
