"""One player's season, day by day: what each day earned, and which was dropped."""

from dataclasses import dataclass
from datetime import date, timedelta

from game.deals.days import last_closed_day
from game.play.models import Player
from game.rules import DECK, Level, Result
from leaderboard.boards.listing import daily_results
from leaderboard.moderation.models import Flag
from leaderboard.seasons.periods import ONE_DROPPED_IN, Season, points_for

_MISSED = Result(len(DECK), 0, 0)


@dataclass
class SeasonDay:
    date: date
    result: Result | None = None
    """Only one that counts on this board."""
    left_out: str = ""
    """Why a result does not: held, void or late."""
    is_dropped: bool = False

    @property
    def points(self) -> int:
        return points_for(self.result.piles) if self.result else 0

    @property
    def is_still_to_play(self) -> bool:
        return not self.result and not self.left_out and self.date > last_closed_day()


def days_of(player: Player, season: Season, level: Level, *, public: bool) -> list[SeasonDay]:
    """A season's days, marked as `standings` counts them. Of equally bad days the last goes."""
    days = [SeasonDay(season.first_day + timedelta(days=n)) for n in range(season.days_so_far)]
    results = daily_results().filter(
        player=player,
        contest__daily__level=level,
        contest__daily__date__range=(days[0].date, days[-1].date),
    )
    for played_on, late, state, *figures in results.values_list(
        "contest__daily__date", "late", "flag__state", "piles", "takebacks", "seconds"
    ):
        day = days[(played_on - season.first_day).days]
        if state == Flag.State.VOID or (state == Flag.State.HELD and public):
            day.left_out = state
        elif late:
            day.left_out = "late"
        else:
            day.result = Result._make(figures)
    for end in range(ONE_DROPPED_IN, len(days) + 1, ONE_DROPPED_IN):
        seven = days[end - ONE_DROPPED_IN : end]
        worst = max(
            seven, key=lambda day: (day.result or _MISSED, not day.is_still_to_play, day.date)
        )
        # Until it is played or has closed, nobody knows which day will be the worst.
        worst.is_dropped = not worst.is_still_to_play
    return days
