"""The calendar: each day's two slots, and what is in them."""

from dataclasses import dataclass
from datetime import date, timedelta

from game.curation import week
from game.curation.models import Candidate
from game.curation.outcomes import Outcome, outcomes
from game.curation.words import Words, words_by_day
from game.deals.dailies import DAYS_AHEAD
from game.deals.days import today
from game.deals.models import Daily
from game.rules import DAILY_LEVELS, Level


@dataclass(frozen=True)
class Slot:
    day: date
    level: Level
    daily: Daily | None
    outcome: Outcome | None
    awaits_upload: bool
    words: Words

    @property
    def is_gap(self) -> bool:
        """Whether the slot is empty although it should have a deal by now."""
        return self.daily is None and 0 <= (self.day - today()).days <= DAYS_AHEAD

    @property
    def has_begun(self) -> bool:
        return self.day <= today()

    @property
    def warning(self) -> str:
        daily = self.daily
        return week.warning(daily.deal, self.day) if daily and daily.curated else ""


def slots(first: date, days: int) -> dict[date, dict[Level, Slot]]:
    dates = [first + timedelta(days=offset) for offset in range(days)]
    stored = Daily.objects.filter(date__in=dates).select_related("deal")
    dailies = {(daily.date, daily.level): daily for daily in stored}
    played = outcomes(dailies.values())
    wanted = Candidate.objects.filter(wanted_on__in=dates).values_list("wanted_on", "deal__level")
    awaited = set(wanted)
    words = words_by_day(dates)

    def slot(day: date, level: Level) -> Slot:
        daily = dailies.get((day, level))
        outcome = played.get(daily.pk) if daily else None
        return Slot(
            day, level, daily, outcome, (day, level) in awaited, words.get((day, level), Words())
        )

    return {day: {level: slot(day, level) for level in DAILY_LEVELS} for day in dates}
